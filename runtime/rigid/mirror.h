// What a body needs in order to stand for one of the host's.
#pragma once

#include "screw.h"
#include "supple/body.h"

namespace supple {

struct Body;
struct StepContext;

/// The host moves its own body in one long step, at one velocity. So it is given the impulse that brings it to the
/// copy's mean velocity, and the two end in the same place; the rest is owed until the next step. Given all at once,
/// the gap between them would feed any vibration above a quarter of the step rate.
class Mirror {
 public:
  /// Takes the host's state, with the spin in radians a second. Returns false if it has jumped, and must be teleported.
  bool follow(Body& body, const Pose& pose, const Screw& velocity, float step);
  /// The acceleration and torque that the host is expected to give it.
  Screw forces(const StepContext& context, const Body& body) const;
  /// The velocity at which the copy starts a step.
  Screw start(const StepContext& context, const Body& body) const;
  /// Takes how the copy ended a step and how far it moved, and returns the velocity that the host's body should have.
  Screw finish(const StepContext& context, const Body& body, Quat axes, const Screw& velocity, const Screw& moved);
  /// The host has said the same thing twice, with no velocity.
  bool is_still() const { return still_; }

  /// Makes up, over one step, for what the host did that the copy did not expect.
  Screw drift;
  BodyImpulse received;

 private:
  friend struct Saved;
  Screw acceleration_;  // From the host's own contacts, joints and forces, besides gravity.
  Screw last_seen_;     // That acceleration, as it was over the frame before.
  Screw owed_;          // A velocity and an angular momentum.
  float elapsed_ = 0;   // Seconds simulated since the host last spoke.
  Pose last_pose_;
  bool still_ = false;
};

}  // namespace supple
