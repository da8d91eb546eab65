#include "moving_frame.h"

#include "actor.h"
#include "pose.h"

namespace supple {

namespace {

// For the first step in which an actor's frame moves. An actor that is already going along with it gains nothing.
void board_frame(Actor& actor) {
  MovingFrame& frame = *actor.frame;
  frame.boarded = true;
  const Vec3 own = actor.mean_velocity();
  const Vec3 flow = frame.drift.leaving(centre(actor.bounds) - narrow(frame.from.position - actor.origin));
  if (length(own - flow) >= length(own)) return;
  frame.last_drift = frame.drift;
  if (actor.skin) actor.skin->rebased = true;
}

}  // namespace

void MovingFrame::advance(const FrameSpan& span, float progress, float seconds) {
  last_drift = drift;
  if (std::exchange(early, false)) pose = extrapolated(target, pose, 1 + span.lag_before / span.seconds);

  if (std::exchange(restarts, false)) {
    pose = target;
    last_drift = {};
    boarded = false;
  }
  // If it has been teleported with its actor, it goes on at the velocity that it had.
  constexpr double least_jump = 1;  // m
  const DVec3 expected = widen(drift.velocity * (seconds / progress));
  if (std::exchange(jumped, false) && length(target.position - pose.position - expected) > least_jump)
    pose = {target.position - expected, target.rotation};
  from = pose;
  pose = blend(from, target, progress);
  drift = {narrow(pose.position - from.position) / seconds, {}, seconds};
  if (pose.rotation != from.rotation) drift.turn = normalized(pose.rotation * from.rotation.inverse());
}

void advance_frame(const StepContext& context, Actor& actor, float progress, float seconds) {
  if (!actor.frame) return;
  MovingFrame& frame = *actor.frame;
  frame.late = context.frame.ends;
  frame.advance(context.frame, progress, seconds);
  if (!frame.drift.is_still() || !frame.last_drift.is_still()) actor.wake();
  if (!frame.boarded && !frame.drift.is_still() && !actor.is_halted()) board_frame(actor);
}

void remove_frame_velocity(Actor& actor, SlotRange range) {
  const Drift& last = actor.frame->last_drift;
  if (last.is_still()) return;
  const Vec3 pivot = narrow(actor.frame->from.position - actor.origin);
  for (std::uint32_t slot = range.first; slot < range.end; ++slot) {
    if (actor.positions[slot].w == 0) continue;
    const Vec3 own = actor.velocities[slot].xyz() - last.arriving(actor.positions[slot].xyz() - pivot);
    actor.velocities[slot].set_xyz(last.turn * own);
  }
}

// The actor lives in a frame that takes the drift, with its air. It keeps its velocity in that frame when the frame's
// own changes, and damping acts on that alone.
void apply_drift(Actor& actor, SlotRange range) {
  const Skin& skin = *actor.skin;
  const Drift& now = skin.drift;
  const Drift& last = skin.last_drift;
  if (now.is_still() && last.is_still()) return;
  const Vec3 pivot = narrow(skin.from.root.position - actor.origin);
  const float gain = undamped(now, actor.properties.material.damping);
  const float last_gain = undamped(last, actor.properties.material.damping);
  for (std::uint32_t slot = range.first; slot < range.end; ++slot) {
    const Vec3 arm = actor.positions[slot].xyz() - pivot;
    const Vec3 flow = now.leaving(arm);
    if (!actor.air.empty()) actor.air[slot] = actor.air[slot] + with_w(flow, 0);
    if (actor.positions[slot].w == 0) continue;
    const Vec3 own = actor.velocities[slot].xyz() - last.arriving(arm) / last_gain;
    actor.velocities[slot].set_xyz(last.turn * own + flow * gain);
  }
}

// A vehicle is far faster than anything in it, so what damping takes of its velocity is given back in every substep.
void add_frame_velocity(const StepContext& context, Actor& actor, SlotRange range) {
  const Drift& now = actor.frame->drift;
  if (now.is_still()) return;
  const Vec3 pivot = narrow(actor.frame->from.position - actor.origin);
  const float damping = (1 - actor.uniforms.decay) / context.substep;
  for (std::uint32_t slot = range.first; slot < range.end; ++slot) {
    const Float4 flow = with_w(now.leaving(actor.positions[slot].xyz() - pivot), 0);
    if (!actor.air.empty()) actor.air[slot] = actor.air[slot] + with_w(flow.xyz() * (1 - actor.frame->exposure), 0);
    if (actor.positions[slot].w == 0) continue;
    actor.velocities[slot] = actor.velocities[slot] + flow;
    actor.accelerations[slot] = actor.accelerations[slot] + with_w(flow.xyz() * damping, 0);
  }
}

}  // namespace supple
