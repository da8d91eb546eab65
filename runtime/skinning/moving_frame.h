// The motion that an actor is not to feel: that of a vehicle it stands in, or a share of its wearer's.
#pragma once

#include <optional>

#include "step_context.h"

namespace supple {

struct Actor;

/// A rigid motion over one step, about a pivot.
struct Drift {
  Vec3 velocity;
  Quat turn;
  float seconds = 1;

  bool is_still() const { return velocity == Vec3{} && turn == Quat{}; }
  /// The mean velocity of a point that starts the step at `arm` from the pivot, and of one that ends it there.
  Vec3 leaving(Vec3 arm) const { return velocity + (turn * arm - arm) / seconds; }
  Vec3 arriving(Vec3 arm) const { return velocity + (arm - turn.inverse() * arm) / seconds; }
  Drift turned(Quat by) const { return {by * velocity, by * turn * by.inverse(), seconds}; }
};

/// A velocity that starts the step this much too high is right on average, after damping.
inline float undamped(const Drift& drift, float damping) { return 1 / decay(damping * drift.seconds / 2); }

/// A vehicle, as an actor that stands in it knows it.
struct MovingFrame {
  /// Moves `pose` that share of the way to the target, in a step of so many seconds.
  void advance(const FrameSpan& span, float progress, float seconds);

  Pose from;    ///< At the start of the last step.
  Pose pose;    ///< At its end.
  Pose target;  ///< The last that the game gave.
  bool late = false;
  float exposure = 0;
  Drift drift;
  Drift last_drift;
  /// The actor's velocities have the frame's in them.
  bool boarded = false;
  /// Its actor has been put where it belongs at the target, or has been teleported.
  bool restarts = true;
  bool jumped = false;
  /// `pose` is that of the last frame's own time, which steps had stopped just short of.
  bool early = false;
  /// Where it was when its actor was paused, until the actor has been carried after it.
  std::optional<Pose> left_at;
};

/// Once before each of the actor's steps, if it stands in a frame.
void advance_frame(const StepContext& context, Actor& actor, float progress, float seconds);

// At the start of a step, after the weather has been sampled, and in this order.

void remove_frame_velocity(Actor& actor, SlotRange range);
/// For an actor with a skin.
void apply_drift(Actor& actor, SlotRange range);
void add_frame_velocity(const StepContext& context, Actor& actor, SlotRange range);

}  // namespace supple
