// What a body needs in order to stand for one of the host's.
#pragma once

#include <optional>

#include "screw.h"
#include "supple/body.h"

namespace supple {

struct Body;
struct StepContext;

/// The host moves its own body through a frame in one long step, at one velocity. So it is given the impulse that
/// brings it to the copy's mean velocity, and the two end in the same place; the rest is owed until the next frame.
/// Given all at once, the gap between them would feed any vibration above a quarter of the frame rate.
///
/// Between frames the body has the velocity that is expected of the host's. Between the steps of one frame it has its
/// own.
class Mirror {
 public:
  /// Takes the host's state, with the spin in radians a second. Returns false if it has jumped, and must be teleported.
  bool follow(Body& body, const Pose& pose, const Screw& velocity, float step);
  /// The acceleration and torque that the host is expected to give it.
  Screw forces(const StepContext& context, const Body& body) const;
  /// The velocity at which the copy starts a step.
  Screw start(const StepContext& context, const Body& body) const;
  /// Takes how the copy ended a step and how far it moved, and returns the velocity that the body should have.
  Screw finish(const StepContext& context, const Body& body, Quat axes, const Screw& velocity, const Screw& moved);
  /// For a frame that is too short for a substep, through which the host moves alone.
  void wait(const StepContext& context, Body& body);
  /// The copy has been carried so far through time that was dropped, and the host's body must go with it.
  void note_carried(const Screw& move) { ahead_ = ahead_ - move; }
  void note_teleport() { ahead_ = {}; }
  /// The host has said the same thing twice, with no velocity.
  bool is_still() const { return still_; }

  /// Would make up, over one whole step, for what the host did that the copy did not expect.
  Screw drift;
  BodyImpulse received;

 private:
  friend struct Saved;
  // What the steps of this frame have done so far.
  struct Tally {
    float seconds = 0;
    Screw moved;
    Screw change;  // Of velocity and angular momentum, by Supple.
  };

  Screw drift_in(const StepContext& context) const;
  float lead_at_start(const StepContext& context) const;
  Screw settle(const StepContext& context, const Body& body, Quat axes, const Screw& velocity, const Tally& tally);

  Screw acceleration_;  // From the host's own contacts, joints and forces, besides gravity.
  Screw last_seen_;     // That acceleration, as it was over the frame before.
  Screw owed_;          // A velocity and an angular momentum.
  // With what is owed, the copy's velocity is ahead of the host's by this many seconds of its forces.
  std::optional<float> lead_;
  Screw ahead_;        // How far the host's body has gone in the time that is not simulated yet.
  float mending_ = 0;  // A gap that opened in a long frame is closed over as many seconds.
  float elapsed_ = 0;  // Since the host last spoke, s.
  Pose last_pose_;
  bool still_ = false;
  Tally tally_;
};

}  // namespace supple
