#include "attachment.h"

#include <algorithm>

#include "coupling.h"
#include "loaded_body.h"
#include "packing.h"
#include "pose.h"

namespace supple {

Attachment::Attachment(Actor& owner, std::vector<std::uint32_t> pinned, const AttachmentDefinition& definition,
                       Body* carrier)
    : actor(&owner),
      slots(std::move(pinned)),
      exact(definition.compliance == 0 && !definition.breaking_force && carrier == nullptr),
      collider(definition.collider),
      body(carrier),
      pose(normalized(definition.pose)),
      target(pose),
      compliance_(definition.compliance),
      breaking_force_(definition.breaking_force),
      centre_(pose.rotation.inverse() * (owner.origin - pose.position)) {
  std::vector<Constraint<Pin>> pins;
  for (const std::uint32_t slot : slots) {
    const Vec3 offset = offsets_.emplace_back(pose.rotation.inverse() * owner.positions[slot].xyz());
    if (!exact) pins.push_back({{slot}, {offset.x, offset.y, offset.z}});
  }
  if (exact) return;
  BlockPacker(owner.positions.size()).pack<Pin, Constraint<Pin>>(pins, blocks_);
  multipliers_.resize(blocks_.size() * Pin::multiplier_count * block_lanes);
}

void Attachment::grip() {
  actor->attachments.push_back(this);
  for (std::size_t i = 0; exact && i < slots.size(); ++i) actor->hold(slots[i], true);
  if (body != nullptr) body->attachments.push_back(this);
  actor->exemptions_stale = actor->exemptions_stale || !exempt.empty();
  actor->wake();
}

void Attachment::release() {
  std::erase(actor->attachments, this);
  for (std::size_t i = 0; exact && i < slots.size(); ++i) actor->hold(slots[i], false);
  snap();
}

void Attachment::snap() {
  state.broken = true;
  if (body != nullptr) std::erase(std::exchange(body, nullptr)->attachments, this);
  if (!exempt.empty()) actor->leaving.emplace_back(collider, std::exchange(exempt, {}));
  actor->wake();
}

Vec3 Attachment::place_centre(const Pose& frame) const {
  return narrow(frame.position - actor->origin + frame.rotation * centre_);
}

Vec3 Attachment::place(std::size_t index, const Pose& frame) const {
  return place_centre(frame) + frame.rotation * offsets_[index];
}

void Attachment::aim_at(const Pose& frame) {
  if (frame != target && !state.broken) actor->wake();
  target = frame;
}

float Attachment::travel() const {
  float furthest = 0;
  for (std::size_t i = 0; pose != target && !state.broken && i < slots.size(); ++i) {
    furthest = std::max(furthest, length(place(i, target) - place(i, pose)));
  }
  return furthest;
}

void Attachment::begin_step(const StepContext& context) {
  next_ = blend(pose, target, collider ? 1 : context.progress);
  pull_ = {};
  const Vec3 centre = place_centre(next_);
  for (std::size_t i = 0; exact && i < slots.size(); ++i) {
    actor->velocities[slots[i]].set_xyz((centre + next_.rotation * offsets_[i] - actor->positions[slots[i]].xyz()) /
                                        context.step);
  }
}

Vec3 Attachment::multiplier(std::size_t index) const {
  const float* row = &multipliers_[index / block_lanes * block_lanes * Pin::multiplier_count + index % block_lanes];
  return {row[0], row[block_lanes], row[std::size_t{2} * block_lanes]};
}

void Attachment::project(const StepContext& context, int substep, Iteration iteration) {
  if (!exact && !state.broken) project(context, blend(pose, next_, context.share_at(substep + 1)), iteration);
}

// The body goes where it must for the pins to give it the opposite of what they then give the particles.
void Attachment::pull_body(const StepContext& context, BodySlots& bodies, Iteration iteration) {
  const float compliance = context.per_substep(compliance_);
  const float relaxation = context.settings[ConstraintType::pin].relaxation;
  const DVec3 centre = bodies.frame(*body).position - actor->origin;
  const Vec3 middle = place_centre(body->next);
  LoadedBody loaded(*body, bodies);
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const Vec3 point = middle + body->next.rotation * offsets_[i];
    const Float4 particle = actor->positions[slots[i]];
    // A particle that cannot move is taken as far heavier than the body.
    const float weight = particle.w == 0 || actor->state.paused ? body->inverse_mass * 1e-4F : particle.w;
    const Vec3 gap = particle.xyz() - point + (iteration.first ? Vec3{} : multiplier(i) * compliance);
    loaded.add(double{relaxation / (weight + compliance)}, widen(point) - centre, widen(gap));
  }
  const Screw move = loaded.move();
  if (is_finite(move.linear) && is_finite(move.angular)) shove(context, bodies, *body, move);
  if (!actor->state.paused) project(context, body->next, iteration);
}

void Attachment::project(const StepContext& context, const Pose& frame, Iteration iteration) {
  const Quat& turn = frame.rotation;
  // Pins share no particle, so the two modes are the same.
  const Sweep sweep = {{actor->positions.data()},
                       {},
                       multipliers_.data(),
                       iteration.first,
                       context.settings[ConstraintType::pin].relaxation};
  context.kernels.project<Pin>(blocks_, sweep,
                               {place_centre(frame),
                                {turn * Vec3{1, 0, 0}, turn * Vec3{0, 1, 0}, turn * Vec3{0, 0, 1}},
                                context.per_substep(compliance_)});
  for (std::size_t i = 0; iteration.last && i < slots.size(); ++i) pull_ -= widen(multiplier(i));
}

void Attachment::finish_step(const StepContext& context) {
  pose = next_;
  if (body != nullptr) target = pose = body->collider->pose;
  const Vec3 centre = place_centre(pose);
  for (std::size_t i = 0; exact && i < slots.size(); ++i)
    actor->positions[slots[i]].set_xyz(centre + pose.rotation * offsets_[i]);
  state.force = narrow(pull_ / double{context.substep * context.step});  // f = λ / h², averaged over the substeps.
  if (!is_finite(state.force)) state.force = {};
  if (breaking_force_ && !state.broken && length(state.force) > *breaking_force_) snap();
}

}  // namespace supple
