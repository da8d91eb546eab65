// What a body needs in order to stand for one of the host's.
#pragma once

#include <array>

#include "supple/body.h"

namespace supple {

struct Body;

/// The host moves its own body in one long step, so it ends a little away from where Supple's substeps took the copy.
/// The copy makes that up over the next step, which gives what touches it no jolt and lets a pin draw the host's back.
class Mirror {
 public:
  /// Takes the host's state, with `spin` in radians a second. Returns false if it has jumped, and must be teleported.
  bool follow(Body& body, const Pose& pose, Vec3 velocity, Vec3 spin, float step);
  /// The host has said the same thing twice, with no velocity.
  bool is_still() const { return still_; }

  /// What the copy moves at in this step, besides its velocity.
  Vec3 drift;
  Vec3 turn_drift;
  /// What the host's own contacts, joints and forces are expected to do to it, besides gravity: m/s² and rad/s².
  Vec3 acceleration;
  Vec3 spin_acceleration;
  /// Seconds simulated since the host last spoke.
  float elapsed = 0;
  BodyImpulse received;

 private:
  Pose last_pose_;
  bool still_ = false;
  std::array<Vec3, 2> last_seen_{};  // The two accelerations, as they were over the frame before.
};

}  // namespace supple
