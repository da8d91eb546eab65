#include "body_slots.h"

#include "pose.h"
#include "step_context.h"

namespace supple {
namespace {

Float4 packed(Quat q) { return {q.x, q.y, q.z, q.w}; }

}  // namespace

void BodySlots::clear() {
  motions.clear();
  traits.clear();
  watches.clear();
  thicknesses.clear();
  locked.clear();
  body_count = 0;
  any_kinematic_ = false;
}

void BodySlots::add(Body& body, const Screw& velocity, const Screw& force, float substep) {
  body.slot = body_count++;
  thicknesses.push_back(body.thickness);
  BodyMotion& motion = motions.emplace_back();
  motion.velocity = with_w(velocity.linear, body.inverse_mass);
  motion.spin = with_w(velocity.angular, body.inverse_moments.y);
  BodyTraits& own = traits.emplace_back();
  own.rotation = packed(body.frame.rotation);
  own.inverse_inertia = with_w(body.inverse_moments, body.ball_radius > 0 ? 0 : body.reach);
  own.acceleration = with_w(force.linear, decay(body.properties.damping * substep));
  own.torque = with_w(force.angular, decay(body.properties.spin_damping * substep));
  watches.emplace_back();
  if (!body.has_locks()) return;
  locked.push_back(&body);
  // With at most one axis to turn about, an even inertia is exact, and spares it the gyroscopic term.
  const Vec3 free = unless_locked({1, 1, 1}, body.properties.lock_rotation);
  if (free.x + free.y + free.z > 1) return;
  const float inverse = std::max(body.inverse_inertia(body.frame.rotation).trace(), 1e-6F * body.inverse_moments.y);
  motion.spin.w = inverse;
  own.inverse_inertia.set_xyz({inverse, inverse, inverse});
}

void BodySlots::apply_locks() {
  for (const Body* body : locked) {
    const Screw allowed = body->unlocked(velocity(body->slot));
    motions[body->slot].velocity.set_xyz(allowed.linear);
    motions[body->slot].spin.set_xyz(allowed.angular);
  }
}

std::uint32_t BodySlots::add_fixed(const Screw& velocity, Quat rotation) {
  motions.emplace_back();
  traits.push_back({packed(rotation), {}, {0, 0, 0, 1}, {0, 0, 0, 1}});
  watches.emplace_back();
  const auto slot = static_cast<std::uint32_t>(motions.size() - 1);
  set_fixed(slot, velocity);
  return slot;
}

void BodySlots::set_fixed(std::uint32_t slot, const Screw& velocity) {
  motions[slot].velocity = watches[slot].start_velocity = with_w(velocity.linear, 0);
  motions[slot].spin = watches[slot].start_spin = with_w(velocity.angular, 0);
  any_kinematic_ = any_kinematic_ || velocity != Screw{};
}

void BodySlots::add_velocity(std::uint32_t slot, const Screw& change) {
  motions[slot].velocity = motions[slot].velocity + with_w(change.linear, 0);
  motions[slot].spin = motions[slot].spin + with_w(change.angular, 0);
}

void BodySlots::displace(std::uint32_t slot, const Screw& by) {
  motions[slot].move = motions[slot].move + with_w(by.linear, 0);
  motions[slot].turn = motions[slot].turn + with_w(by.angular, 0);
  traits[slot].rotation = packed(turned_by(rotation(slot), by.angular));
}

void BodySlots::shove(Body& body, const Screw& wanted, float substep) {
  const Screw move = body.unlocked(wanted);
  const Screw velocity = move * (1 / substep);
  displace(body.slot, move);
  add_velocity(body.slot, velocity);
  body.load = body.load + velocity;
}

}  // namespace supple
