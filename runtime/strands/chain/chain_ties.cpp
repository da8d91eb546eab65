#include "chain_ties.h"

#include "attachment.h"
#include "island.h"
#include "pose.h"

namespace supple {
namespace {

DMat3 evenly(double compliance, double inertia) {
  return DMat3::diagonal(DVec3{1, 1, 1} * stiffness_of(compliance, inertia));
}

double own_mass(const Actor& actor, std::uint32_t slot) {
  return actor.properties.material.density * actor.data().masses[slot];
}

// As it last was, N.
float tension_at(const Attachment& attachment, std::uint32_t slot) {
  if (!attachment.actor->is_chained())
    return length(attachment.state.force) / static_cast<float>(attachment.slots.size());
  const std::vector<float>& tensions = attachment.actor->strand->tensions;
  return std::max(tensions[slot], slot + 1 < tensions.size() ? tensions[slot + 1] : 0);
}

}  // namespace

void ChainTies::add(const Spring& spring, ChainNodes& nodes) {
  springs_.push_back(spring);
  nodes.join(spring.tie);
}

void ChainTies::load_pins(const StepContext& context, Attachment& attachment, int substep, ChainNodes& nodes) {
  const Actor& actor = *attachment.actor;
  const Pose frame = attachment.frame_after(context, substep);
  const double compliance = context.per_substep(attachment.compliance);
  for (std::size_t i = 0; i < attachment.slots.size(); ++i) {
    const std::uint32_t slot = attachment.slots[i];
    const DVec3 target = widen(attachment.place(i, frame));
    const float tension = tension_at(attachment, slot);
    Spring pin = {{widen(actor.positions[slot].xyz()) - target},
                  evenly(compliance, own_mass(actor, slot)),
                  double{std::max(tension, 0.0F) * context.substep * context.substep},
                  &attachment};
    pin.tie.add(nodes.of_particle(actor, slot), 1);
    nodes.add_point(pin.tie, attachment.body, target + (actor.origin - nodes.origin), -1);
    add(pin, nodes);
    if (!actor.data().is_oriented()) continue;
    const double per_area = actor.data().inverse_gyrations[slot];
    Spring clamp = {{widen(attachment.twist_of(i, frame))},
                    evenly(compliance * per_area, own_mass(actor, slot) / per_area)};
    clamp.tie.add(ChainNodes::of_frame(actor, slot), 1);
    if (attachment.body != nullptr) clamp.tie.add(nodes.of_body(*attachment.body) + 1, -1);
    add(clamp, nodes);
  }
}

void ChainTies::load_stitches(const StepContext& context, const StitchBatch& stitch_batch, int substep,
                              ChainNodes& nodes) {
  const Actor& first = *stitch_batch.actors[0];
  const Actor& second = *stitch_batch.actors[1];
  stitch_batch.for_each_stitch(context, substep, [&](std::uint32_t a, std::uint32_t b, float slack) {
    const DVec3 apart = first.world_position(a) - second.world_position(b);
    const double stiffness =
        stiffness_of(context.per_substep(stitch_batch.compliance), std::min(own_mass(first, a), own_mass(second, b)));
    Tie tie = {slack > 0 ? DVec3{} : apart};
    tie.add(nodes.of_particle(first, a), 1);
    tie.add(nodes.of_particle(second, b), -1);
    if (!(slack > 0)) return add({tie, DMat3::diagonal({stiffness, stiffness, stiffness})}, nodes);
    const double excess = length(apart) - double{slack};
    threads_.push_back({tie, normalized(apart), std::max(length(apart), double{slack}), excess, stiffness, excess > 0});
    nodes.join(tie);
  });
}

void ChainTies::load(const StepContext& context, const Island& island, std::span<Attachment* const> guests, int substep,
                     ChainNodes& nodes) {
  springs_.clear();
  threads_.clear();
  for (const Actor* actor : island.actors) {
    if (!actor->is_chained() || !context.settings[ConstraintType::pin].enabled) continue;
    for (Attachment* attachment : actor->attachments) {
      if (!attachment->exact && !attachment->state.broken) load_pins(context, *attachment, substep, nodes);
    }
  }
  for (Attachment* guest : guests) {
    if (context.settings[ConstraintType::pin].enabled) load_pins(context, *guest, substep, nodes);
  }
  for (const StitchBatch* stitch_batch : island.stitch_batches) {
    if (stitch_batch->is_chained() && context.settings[ConstraintType::stitch].enabled)
      load_stitches(context, *stitch_batch, substep, nodes);
  }
}

void ChainTies::add_to(ChainNodes& nodes) const {
  for (const Spring& spring : springs_) {
    nodes.add(spring.tie, spring.stiffness, spring.stiffness * nodes.now(spring.tie));
    nodes.steady(spring.tie, spring.load);
  }
  for (const Thread& thread : threads_) {
    if (!thread.taut) continue;
    const DMat3 stiffness = stiffness_about(thread.direction, thread.stiffness, thread.tension / thread.length);
    nodes.add(thread.tie, stiffness,
              stiffness * nodes.now(thread.tie) + thread.direction * (thread.stiffness * thread.excess));
  }
}

void ChainTies::review(const ChainNodes& nodes, Verdict& verdict) {
  for (Spring& spring : springs_) {
    spring.force = spring.stiffness * nodes.next(spring.tie);
    spring.load = length(spring.force);
  }
  for (Thread& thread : threads_) {
    const DVec3 move = nodes.next(thread.tie);
    const double excess = thread.excess + dot(move, thread.direction);
    const bool taut = excess > 0 && (thread.taut || !verdict.letting_go);
    const double tension = thread.taut && taut ? excess * thread.stiffness : 0;
    const DVec3 turn = cross(move - nodes.now(thread.tie), thread.direction) / thread.length;
    if (taut) verdict.turn_squared = std::max(verdict.turn_squared, dot(turn, turn));
    verdict.mistaken = verdict.mistaken || taut != thread.taut;
    std::tie(thread.taut, thread.tension) = std::pair(taut, tension);
  }
}

void ChainTies::store() const {
  for (const Spring& spring : springs_) {
    if (spring.attachment != nullptr) spring.attachment->add_pull(spring.force);
  }
}

}  // namespace supple
