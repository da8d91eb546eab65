#include "energy_audit.h"

#include <algorithm>

#include "attachment.h"
#include "strand_layout.h"

namespace supple {
namespace {

// A gain of speed in one step that calls for an audit, m/s.
constexpr float sudden_gain = 1;
// What is stored in springs is only estimated, and so is given this factor. So is this share of the kinetic energy.
constexpr double stored_allowance = 4;
constexpr double kinetic_allowance = 0.1;

struct Ledger {
  double mass = 0;
  double kinetic = 0;  // At the start.
  double gain = 0;     // Of kinetic energy, less the work of gravity and of forces.
  double stored = 0;   // At the start.
};

double squared(Vec3 v) { return dot(widen(v), widen(v)); }

bool has_sped_up(const StepContext& context, const Island& island) {
  for (const Actor* actor : island.actors) {
    if (actor->motion()->travel() / context.step > actor->travel / context.last_step + actor->speed_given + sudden_gain)
      return true;
  }
  const BodySlots& slots = island.group.slots;
  return std::ranges::any_of(island.bodies, [&](const Body* body) {
    return squared(slots.velocity(body->slot).linear) > 1.1 * squared(body->velocity.linear) + double{sudden_gain};
  });
}

bool is_driven(const StepContext& context, const Actor& actor) {
  const auto is_moving = [](Float4 air) { return air.xyz() != Vec3{}; };
  const auto pulls = [](const Attachment* a) { return a->body == nullptr && a->pose != a->target; };
  const auto draws_in = [](const StitchBatch* stitch_batch) {
    return !stitch_batch->is_closed() || stitch_batch->compliance > 0;
  };
  const auto inflates = [](const Actor::Piece& piece) { return piece.target != piece.start_target; };
  const auto strikes = [](const NearPart& near) { return near.collider.body == nullptr && near.collider.start; };
  return actor.frame || actor.skin || actor.settling_time > 0 || (actor.types & rest_length_mask) != 0 ||
         !actor.accelerations.empty() || actor.acceleration(context) != context.settings.gravity ||
         std::ranges::any_of(actor.air, is_moving) || std::ranges::any_of(actor.attachments, pulls) ||
         std::ranges::any_of(actor.stitch_batches, draws_in) || std::ranges::any_of(actor.pieces, inflates) ||
         std::ranges::any_of(actor.contacts,
                             [&](const TileContacts& t) { return std::ranges::any_of(t.near, strikes); });
}

bool is_driven(const StepContext& context, const Island& island) {
  const auto has_motor = [](const Joint* joint) {
    return joint->settings.motor && (joint->settings.motor->speed != 0 || joint->settings.motor->target);
  };
  const auto is_pushed = [](const Body* body) { return body->mirror || body->properties.drag > 0; };
  const BodySlots& slots = island.group.slots;
  return !island.pools.empty() || (!island.bodies.empty() && slots.moving().end != slots.body_count) ||
         std::ranges::any_of(island.bodies, is_pushed) || std::ranges::any_of(island.joints, has_motor) ||
         std::ranges::any_of(island.joints,
                             [&](const Joint* joint) {
                               const auto end = context.colliders.find_single(joint->fixed_end());
                               return joint->limits_in(context).easing || (end && end->body == nullptr && end->start);
                             }) ||
         std::ranges::any_of(island.actors, [&](const Actor* actor) { return is_driven(context, *actor); });
}

// No iteration makes an edge stiffer than its mass over the substep squared.
double stored_in_edges(const StepContext& context, const Actor& actor) {
  const CookedData& data = actor.data();
  double sum = 0;
  for (const Triangle& corners : data.triangles) {
    for (std::size_t i = 0; i < (data.is_strand() ? 1 : 3); ++i) {
      const std::uint32_t a = corners[i];
      const std::uint32_t b = corners[(i + 1) % 3];
      const float rest = data.is_strand() ? data.links[b].length : data.slack_length(a, b);
      const double error = length((actor.starts[a] - actor.starts[b]).xyz()) - rest;
      sum += error * error * double{data.masses[a] + data.masses[b]};
    }
  }
  // Coarse levels let it store far more at the same strain.
  const ConstraintType type = actor.softbody         ? ConstraintType::shape_matching
                              : actor.uniforms.weave ? ConstraintType::weave
                                                     : ConstraintType::distance;
  const double iterations =
      context.settings[type].iterations * (actor.uses(ConstraintType::multilevel) ? data.size() / 16.0 + 1 : 1);
  return sum * iterations * double{context.per_substep(actor.properties.material.density)};
}

double stored_in_strand(const Actor& actor) {
  const CookedData& data = actor.data();
  const StrandMotion& start = actor.strand->start;
  double sum = 0;
  for (const auto [from, end, same] : data.triangles) {
    const Link& link = data.links[end];
    const float stretch = length((actor.starts[end] - actor.starts[from]).xyz()) - link.length;
    if (!start.tensions.empty()) sum += double{std::abs(start.tensions[end] * stretch)} / 2;
  }
  return sum;
}

double stored_in_bends(const StepContext& context, const Actor& rod) {
  const CookedData& data = rod.data();
  const std::vector<Float4>& frames = rod.strand->start.orientations;
  const double compliance =
      std::min(rod.uniforms.rod->bend, rod.uniforms.rod->twist) * context.substep * context.substep;
  double sum = 0;
  for (const auto [from, end, same] : data.triangles) {
    const Quat turn = as_quat(frames[from]).inverse() * as_quat(frames[end]);
    const Link& link = data.links[end];
    sum += squared(Vec3{turn.x, turn.y, turn.z} * 2 - link.rest_turn()) /
           (2 * compliance * double{bend_factor(data, link)} + 1e-30);
  }
  return sum;
}

void enter(const StepContext& context, const Actor& actor, Ledger& ledger) {
  for (std::size_t slot = 0; slot < actor.positions.size(); ++slot) {
    if (actor.positions[slot].w == 0) continue;
    const double mass = 1 / actor.positions[slot].w;
    const double before = mass * squared(actor.start_velocities[slot].xyz()) / 2;
    ledger.mass += mass;
    ledger.kinetic += before;
    ledger.gain += mass * squared(actor.velocities[slot].xyz()) / 2 - before -
                   mass * double{dot(context.settings.gravity, (actor.positions[slot] - actor.starts[slot]).xyz())};
  }
  ledger.stored += stored_in_edges(context, actor);
  if (actor.strand) ledger.stored += stored_in_strand(actor);
  if (actor.uniforms.rod) ledger.stored += stored_in_bends(context, actor);
  for (const Attachment* attachment : actor.attachments)
    ledger.stored += squared(attachment->state.force) * double{attachment->compliance};
}

void enter(const BodySlots& slots, const Body& body, Ledger& ledger) {
  const double mass = 1 / body.inverse_mass;
  const auto kinetic = [&](const Screw& velocity, Quat axes) {
    return (mass * squared(velocity.linear) + double{dot(velocity.angular, body.momentum_of(velocity.angular, axes))}) /
           2;
  };
  const double before = kinetic(body.velocity, body.frame.rotation);
  const Screw moved = slots.moved(body.slot);
  const BodyTraits& traits = slots.traits[body.slot];
  ledger.mass += mass;
  ledger.kinetic += before;
  ledger.gain += kinetic(slots.velocity(body.slot), slots.rotation(body.slot)) - before -
                 mass * double{dot(traits.acceleration.xyz(), moved.linear)} -
                 double{dot(traits.torque.xyz(), moved.angular)};
}

}  // namespace

bool has_gained_energy(const StepContext& context, const Island& island) {
  const bool is_plain_pile = island.actors.empty() && island.joints.empty() && !island.is_chained;
  if (is_plain_pile || !has_sped_up(context, island)) return false;
  Ledger ledger;
  for (const Actor* actor : island.actors) enter(context, *actor, ledger);
  for (const Body* body : island.bodies) enter(island.group.slots, *body, ledger);
  for (const Joint* joint : island.joints) {
    ledger.stored += squared(joint->state.force) * double{joint->settings.compliance} +
                     squared(joint->state.torque) * double{joint->settings.angular_compliance};
  }
  const double escape = std::max(context.settings.depenetration_speed, sudden_gain);
  return ledger.gain >
             stored_allowance * ledger.stored + kinetic_allowance * ledger.kinetic + ledger.mass * escape * escape &&
         !is_driven(context, island);
}

}  // namespace supple
