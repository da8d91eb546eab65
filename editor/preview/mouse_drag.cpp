#include "mouse_drag.h"

#include <algorithm>

#include "supple/geometry/bounds.h"

namespace supple::editor {

bool MouseDrag::close_on(Solver& solver, ActorId actor, DVec3 at) {
  open(solver);
  ParticlePositions positions;
  if (!solver.read_positions(actor, positions, Moment::latest) || positions.size() == 0 ||
      positions.type == ActorType::fluid)
    return false;
  const auto away = [&](Vec3 offset) { return length(offset - narrow(at - positions.origin)); };
  const float pinch = positions.strand.empty() ? 0.03F * longest_side(bounds_of(positions.offsets)) : 0;
  const float reach = away(std::ranges::min(positions.offsets, {}, away)) + pinch;
  Selection held = {actor};
  float mass = 0;
  for (std::uint32_t number = 0; number < positions.size(); ++number) {
    const float inverse_mass = solver.particle(actor, number)->inverse_mass;
    if (inverse_mass == 0) continue;
    mass += 1 / inverse_mass;
    if (away(positions.offsets[number]) <= reach) held.particles.push_back(number);
  }
  if (held.particles.empty()) return false;
  // A spring from which the whole actor would hang a centimetre low: firm, but too weak to stretch a pinned cloth far.
  const float compliance = static_cast<float>(held.particles.size()) / (mass * 1000);
  const Result<AttachmentId> pins = solver.attach({held, {at}, std::min(compliance, 1e9F)});
  if (pins) pins_ = *pins;
  target = at_ = at;
  return is_closed();
}

bool MouseDrag::close_on(Solver& solver, ColliderId body, DVec3 at) {
  open(solver);
  const Result<BodyState> state = solver.body_state(body);
  if (!state) return false;
  body_ = body;
  grip_ = state->pose.to_local(at);
  target = at_ = at;
  return true;
}

void MouseDrag::pull(Solver& solver) {
  // The mouse moves once in a frame, which may be many steps.
  at_ += (target - at_) * 0.35;
  if (pins_) static_cast<void>(solver.move_attachment(pins_, {at_}));
  const Result<BodyState> state = solver.body_state(body_);
  if (!state) return;
  constexpr float most_speed = 15;
  const Vec3 wanted = narrow(at_ - state->pose.to_world(grip_)) * std::min(solver.settings().rate / 3, 20.0F);
  static_cast<void>(solver.set_collider_velocity(body_, normalized(wanted) * std::min(length(wanted), most_speed),
                                                 state->spin * 0.9F));
}

void MouseDrag::open(Solver& solver) {
  if (pins_) static_cast<void>(solver.detach(pins_));
  *this = {};
}

}  // namespace supple::editor
