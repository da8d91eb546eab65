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
      group(definition.selection.group),
      exact(definition.compliance == 0 && !definition.breaking_force && carrier == nullptr),
      compliance(definition.compliance),
      slides(definition.slides),
      collider(definition.collider),
      body(carrier),
      pose(normalized(definition.pose)),
      target(pose),
      breaking_force_(definition.breaking_force) {
  reselect(std::move(pinned));
}

void Attachment::reselect(std::vector<std::uint32_t> pinned) {
  const Pose frame = left_at.value_or(pose);
  slots = std::move(pinned);
  centre_ = frame.rotation.inverse() * (actor->origin - frame.position);
  offsets_.clear();
  turns_.clear();
  for (const std::uint32_t slot : slots) {
    offsets_.push_back(frame.rotation.inverse() * actor->positions[slot].xyz());
    if (actor->data().is_oriented())
      turns_.push_back(frame.rotation.inverse() * as_quat(actor->strand->orientations[slot]));
  }
  still_at_.reset();
  pack_pins();
}

void Attachment::resize(float scale, DVec3 about) {
  const DVec3 pivot = relative_to({about}, left_at.value_or(pose)).position;
  centre_ = pivot + (centre_ - pivot) * double{scale};
  for (Vec3& offset : offsets_) offset = offset * scale;
  pack_pins();
}

void Attachment::rebase(const Pose& frame) {
  centre_ += pose.rotation.inverse() * (pose.position - frame.position);
  if (left_at) left_at = carried(*left_at, pose, frame);
  next_ = target = pose = frame;
  still_at_.reset();
}

void Attachment::pack_pins() {
  if (exact) return;
  blocks_.clear();
  // No two pins share a particle, so they need no colouring.
  for (std::size_t first = 0; first < slots.size(); first += block_lanes) {
    fill_block<Pin>(blocks_.emplace_back(), slots.size() - first, [&](std::size_t i) {
      const Vec3 offset = offsets_[first + i];
      return Constraint<Pin>{{slots[first + i]}, {offset.x, offset.y, offset.z}};
    });
  }

  multipliers_.resize(blocks_.size() * Pin::multiplier_count * block_lanes);
}

void Attachment::renumber(const Buckets<>& heirs) {
  const std::vector<std::uint32_t> old = std::exchange(slots, {});
  const std::vector<Vec3> offsets = std::exchange(offsets_, {});
  const std::vector<Quat> turns = std::exchange(turns_, {});
  for (std::size_t i = 0; i < old.size(); ++i) {
    for (const std::uint32_t slot : heirs[old[i]]) {
      slots.push_back(slot);
      offsets_.push_back(offsets[i]);
      if (!turns.empty()) turns_.push_back(turns[i]);
    }
  }
  pack_pins();
}

void Attachment::grip() {
  gripping_ = true;
  actor->attachments.push_back(this);
  for (std::size_t i = 0; exact && i < slots.size(); ++i) actor->hold(slots[i], true);
  if (body != nullptr) body->attachments.push_back(this);
  actor->exemptions_stale = actor->exemptions_stale || !exempt.empty();
  actor->wake();
}

void Attachment::release() {
  if (!std::exchange(gripping_, false)) return;
  std::erase(actor->attachments, this);
  for (std::size_t i = 0; exact && i < slots.size(); ++i) actor->hold(slots[i], false);
  slots.clear();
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

Vec3 Attachment::twist_of(std::size_t index, const Pose& frame) const {
  return turn_between(frame.rotation * turns_[index], normalized(as_quat(actor->strand->orientations[slots[index]])));
}

Pose Attachment::frame_after(const StepContext& context, int substep) const {
  return body != nullptr ? body->next : blend(pose, next_, context.share_at(substep + 1));
}

void Attachment::aim_at(const Pose& frame) {
  if (frame == target) return;
  if (!state.broken) actor->wake();
  target = frame;
  late = false;
}

WorldBox Attachment::bounds() const {
  Box box = empty_box;
  for (const std::uint32_t slot : slots) box = merged(box, actor->positions[slot].xyz());
  return WorldBox::of(box, actor->origin);
}

void Attachment::coast(const StepContext& context) {
  next_ = pose = blend(pose, target, context.progress_to(late || collider));
  late = context.frame.ends;
  still_at_.reset();
}

float Attachment::travel() const {
  float furthest = 0;
  for (std::size_t i = 0; pose != target && !state.broken && i < slots.size(); ++i) {
    furthest = std::max(furthest, length(place(i, target) - place(i, pose)));
  }
  return furthest;
}

Vec3 Attachment::velocity(const StepContext& context) const {
  if (pose == target || offsets_.empty()) return {};
  const Pose next = blend(pose, target, context.progress_to(late || collider));
  return (place(0, next) - place(0, pose)) / context.step;
}

void Attachment::begin_step(const StepContext& context) {
  flow = 0;
  forget_pull();
  if (stands_still()) return;
  still_at_.reset();
  next_ = blend(pose, target, context.progress_to(late || collider));
  const Vec3 centre = place_centre(next_);
  for (std::size_t i = 0; exact && i < slots.size(); ++i) {
    actor->velocities[slots[i]].set_xyz((centre + next_.rotation * offsets_[i] - actor->positions[slots[i]].xyz()) /
                                        context.step);
    if (!turns_.empty()) actor->strand->spins[slots[i]].set_xyz(twist_of(i, next_) / -context.step);
  }
}

Vec3 Attachment::multiplier(std::size_t index) const {
  const float* row = &multipliers_[index / block_lanes * block_lanes * Pin::multiplier_count + index % block_lanes];
  return {row[0], row[block_lanes], row[std::size_t{2} * block_lanes]};
}

void Attachment::project(const StepContext& context, int substep, Iteration iteration) {
  if (exact || state.broken) return;
  const Pose frame = frame_after(context, substep);
  project(context, frame, uniforms_at(context, frame), iteration);
}

// The body goes where it must for the pins to give it the opposite of what they then give the particles.
void Attachment::pull_body(const StepContext& context, BodySlots& bodies, Iteration iteration) {
  if (actor->is_chained()) return;
  const float give = context.per_substep(compliance);
  const float relaxation = context.settings[ConstraintType::pin].relaxation;
  const DVec3 centre = bodies.frame(*body).position - actor->origin;
  const Vec3 middle = place_centre(body->next);
  LoadedBody loaded(*body, bodies);
  const auto pin_at = [&](std::size_t i) {
    const Vec3 point = middle + body->next.rotation * offsets_[i];
    const Float4 particle = actor->positions[slots[i]];
    // A particle that cannot move is taken as far heavier than the body.
    const float weight = particle.w == 0 || actor->state.paused ? body->inverse_mass * 1e-4F : particle.w;
    const Vec3 gap = particle.xyz() - point + (iteration.first ? Vec3{} : multiplier(i) * give);
    return std::tuple(double{relaxation / (weight + give)}, widen(point) - centre, widen(gap));
  };
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const auto [mass, arm, gap] = pin_at(i);
    loaded.add(mass, arm, gap);
    if (!turns_.empty())
      loaded.add_turn(mass / double{actor->data().inverse_gyrations[slots[i]]}, widen(twist_of(i, body->next)));
  }
  // A force on an arm resists turning as a pendulum does, and would otherwise shake a light body.
  const Screw first = loaded.move();
  double steadying = 0;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const auto [mass, arm, gap] = pin_at(i);
    const DVec3 left = gap - widen(first.linear) - cross(widen(first.angular), arm);
    steadying += mass * std::sqrt(dot(left, left) * dot(arm, arm));
  }
  loaded.add_turn(steadying, {});
  const Screw move = loaded.move();
  if (!is_finite(move.linear) || !is_finite(move.angular)) return;
  // The pins go where the move was solved to put them, to first order in its turn, which keeps the momentum.
  const Screw allowed = body->unlocked(move);
  Pin::Uniforms placing = uniforms_at(context, body->next);
  placing.origin += allowed.at(narrow(widen(placing.origin) - centre));
  for (Vec3& axis : placing.axes) axis += cross(allowed.angular, axis);
  shove(context, bodies, *body, move);
  if (!actor->state.paused) project(context, body->next, placing, iteration);
}

Pin::Uniforms Attachment::uniforms_at(const StepContext& context, const Pose& frame) const {
  const Quat& turn = frame.rotation;
  return {place_centre(frame),
          {turn * Vec3{1, 0, 0}, turn * Vec3{0, 1, 0}, turn * Vec3{0, 0, 1}},
          context.per_substep(compliance)};
}

void Attachment::project(const StepContext& context, const Pose& frame, const Pin::Uniforms& placing,
                         Iteration iteration) {
  // Pins share no particle, so the two modes are the same.
  const Sweep sweep = {{actor->positions.data()},
                       {},
                       multipliers_.data(),
                       iteration.first,
                       context.settings[ConstraintType::pin].relaxation};
  context.kernels.project<Pin>(blocks_, sweep, placing);
  clamp_rod(context, frame);
  for (std::size_t i = 0; iteration.last && i < slots.size(); ++i) pull_ -= widen(multiplier(i));
}

// As soft as the pin, at an arm of the particle's radius of gyration.
void Attachment::clamp_rod(const StepContext& context, const Pose& frame) {
  const float relaxation = context.settings[ConstraintType::pin].relaxation;
  for (std::size_t i = 0; i < turns_.size(); ++i) {
    const float weight = actor->positions[slots[i]].w;
    if (weight == 0) continue;
    Float4& orientation = actor->strand->orientations[slots[i]];
    const float share = relaxation * weight / (weight + context.per_substep(compliance));
    orientation = as_float4(turned_by(as_quat(orientation), twist_of(i, frame) * -share));
  }
}

void Attachment::finish_step(const StepContext& context) {
  if (stands_still()) return;
  const auto is_still = [&](std::uint32_t slot) { return actor->velocities[slot].xyz() == Vec3{}; };
  if (exact && turns_.empty() && pose == next_ && std::ranges::all_of(slots, is_still))
    still_at_ = {actor->origin, actor->revision};
  late = context.frame.ends;
  pose = next_;
  if (body != nullptr) target = pose = body->collider->pose;
  const Vec3 centre = place_centre(pose);
  for (std::size_t i = 0; exact && i < slots.size(); ++i)
    actor->positions[slots[i]].set_xyz(centre + pose.rotation * offsets_[i]);
  for (std::size_t i = 0; exact && i < turns_.size(); ++i) {
    // Of the two quaternions for a turn, a rod needs the one that is near its neighbour's.
    Float4& orientation = actor->strand->orientations[slots[i]];
    const Quat wanted = pose.rotation * turns_[i];
    const float side = (wanted * as_quat(orientation).inverse()).w < 0 ? -1 : 1;
    orientation = as_float4(wanted) * Float4{side, side, side, side};
  }
  state.force = narrow(pull_ / double{context.substep * context.step});  // f = λ / h², averaged over the substeps.
  if (!is_finite(state.force)) state.force = {};
  if (breaking_force_ && !state.broken && length(state.force) > *breaking_force_) snap();
}

}  // namespace supple
