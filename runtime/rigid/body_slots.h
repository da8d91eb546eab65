// The working copy of some bodies during a step, in the arrays that kernels take.
#pragma once

#include <span>
#include <vector>

#include "body.h"
#include "body_motion.h"

namespace supple {

/// Dynamic bodies come first. Each constraint with something that cannot be pushed has a slot of its own for that,
/// so constraints that run side by side share nothing.
class BodySlots {
 public:
  void clear();
  /// `force` is an acceleration and a torque.
  void add(Body& body, const Screw& velocity, const Screw& force, float substep);
  /// For something that cannot be pushed. Returns its slot.
  std::uint32_t add_fixed(const Screw& velocity = {}, Quat rotation = {});
  void set_fixed(std::uint32_t slot, const Screw& velocity);

  /// Those that kernels must move.
  SlotRange moving() const { return {0, any_kinematic_ ? static_cast<std::uint32_t>(motions.size()) : body_count}; }
  BodyArrays arrays(float substep) { return {motions.data(), traits.data(), watches.data(), substep}; }

  Screw velocity(std::uint32_t slot) const { return {motions[slot].velocity.xyz(), motions[slot].spin.xyz()}; }
  /// At the end of the last substep.
  Screw last_velocity(std::uint32_t slot) const {
    return {watches[slot].start_velocity.xyz(), watches[slot].start_spin.xyz()};
  }
  /// Since the start of the step.
  Screw moved(std::uint32_t slot) const { return {motions[slot].move.xyz(), motions[slot].turn.xyz()}; }
  float swing(std::uint32_t slot) const { return traits[slot].inverse_inertia.w; }
  Quat rotation(std::uint32_t slot) const {
    const Float4& q = traits[slot].rotation;
    return {q.x, q.y, q.z, q.w};
  }
  /// Of its centre of mass and principal axes, as they are now.
  Pose frame(const Body& body) const {
    return {body.frame.position + widen(motions[body.slot].move.xyz()), rotation(body.slot)};
  }
  Mat3 inverse_inertia(std::uint32_t slot) const {
    return Mat3::of(rotation(slot)).with_principal(traits[slot].inverse_inertia.xyz());
  }

  /// Kernels know nothing of locks. This takes back the velocity that they have given along them.
  void apply_locks();
  void add_velocity(std::uint32_t slot, const Screw& change);
  /// Moves and turns it, and leaves its velocity alone.
  void displace(std::uint32_t slot, const Screw& by);
  /// Moves it for an actor during a substep, and gives it the velocity of that move.
  void shove(Body& body, const Screw& wanted, float substep);

  std::vector<BodyMotion> motions;
  std::vector<BodyTraits> traits;
  std::vector<BodyWatch> watches;
  std::vector<float> thicknesses;  ///< Of the dynamic ones.
  std::uint32_t body_count = 0;
  std::vector<const Body*> locked;  ///< Those that have a locked axis.

 private:
  bool any_kinematic_ = false;
};

}  // namespace supple
