#include "drift.h"

#include "actor.h"
#include "pose.h"

namespace supple {

void MovingFrame::advance(const StepContext& context) {
  const float progress = context.progress_to(late);
  late = context.frame.ends;
  last_drift = drift;
  if (std::exchange(restarts, false)) {
    pose = target;
    last_drift = {};
    boarded = false;
  }
  // If it has been teleported with its actor, it goes on at the velocity that it had.
  constexpr double least_jump = 1;  // m
  const DVec3 expected = widen(drift.velocity * (context.step / progress));
  if (std::exchange(jumped, false) && length(target.position - pose.position - expected) > least_jump)
    pose = {target.position - expected, target.rotation};
  from = pose;
  pose = blend(from, target, progress);
  drift = {narrow(pose.position - from.position) / context.step, {}, context.step};
  if (pose.rotation != from.rotation) drift.turn = normalized(pose.rotation * from.rotation.inverse());
}

void board_frame(Actor& actor) {
  MovingFrame& frame = *actor.frame;
  frame.boarded = true;
  const Vec3 own = actor.mean_velocity();
  const Vec3 flow = frame.drift.leaving(centre(actor.bounds) - narrow(frame.from.position - actor.origin));
  if (length(own - flow) >= length(own)) return;
  frame.last_drift = frame.drift;
  if (actor.skin) actor.skin->rebased = true;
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
