#include "mirror.h"

#include "body.h"
#include "pose.h"
#include "step_context.h"

namespace supple {
namespace {

constexpr float unheld = 1;              // m/s². Below this, it is Supple that bears the body.
constexpr float settling_room = 0.002F;  // m

// The smaller of two where they agree in sign, so that one blow is not expected to come again.
Vec3 agreed(Vec3 a, Vec3 b) { return upper(lower(a, b), {}) + lower(upper(a, b), {}); }

Vec3 unless_rounding(Vec3 change, float scale) { return length(change) > 1e-5F * scale ? change : Vec3{}; }

// Under a steady force, the last substep's velocity is this many seconds ahead of the frame's mean.
float lead_time(const StepContext& context) { return (context.frame.seconds - context.substep) / 2; }

}  // namespace

bool Mirror::follow(Body& body, const Pose& pose, const Screw& velocity, float step) {
  still_ = std::exchange(last_pose_, pose) == pose && velocity == Screw{};
  tally_ = {};
  if (still_ && body.asleep) return true;
  const Pose target = pose * body.mass_frame;
  const DVec3 gap = target.position - body.frame.position - widen(ahead_.linear);
  const Screw error = {narrow(gap), turn_between(body.frame.rotation, target.rotation) - ahead_.angular};
  const auto size_of = [&](const Screw& s) { return length(s.linear) + length(s.angular) * body.reach; };
  // The copy of a sleeping body is left to settle. Held in place, it would strain what it rests on, and wake the
  // host's.
  if (still_ && size_of(acceleration_) < unheld && size_of(error) < settling_room) {
    elapsed_ = 0;
    return true;
  }
  if (elapsed_ > 0) {
    const Screw seen = acceleration_ + (velocity - body.velocity) * (1 / elapsed_);
    acceleration_ = {agreed(seen.linear, last_seen_.linear), agreed(seen.angular, last_seen_.angular)};
    last_seen_ = seen;
  }
  const float speed = length(velocity.linear) + length(body.velocity.linear);
  // Along a locked axis it cannot drift back, so only a teleport can follow the host there.
  const bool near = length(gap) <= double{body.reach + 2 * speed * std::max(elapsed_, step)} &&
                    size_of(error - body.unlocked(error)) < settling_room;
  drift = body.unlocked(error * (1 / step));
  if (!near) drift = acceleration_ = last_seen_ = owed_ = {};
  body.velocity = body.unlocked(velocity);
  elapsed_ = 0;
  return near;
}

Screw Mirror::forces(const StepContext& context, const Body& body) const {
  return {unless_locked(context.settings.gravity * body.properties.gravity_scale + acceleration_.linear,
                        body.properties.lock_position),
          body.momentum_of(acceleration_.angular)};
}

Screw Mirror::drift_in(const StepContext& context) const {
  return drift * (1 / context.settings.rate / std::max(context.frame.simulated, mending_));
}

// A body that Supple holds goes on at its own velocity. One that is left alone keeps to its host's path.
float Mirror::lead_at_start(const StepContext& context) const {
  return owed_ != Screw{} && lead_ ? *lead_ : lead_time(context) - context.frame.lag_before;
}

Screw Mirror::start(const StepContext& context, const Body& body) const {
  if (tally_.seconds > 0) return body.velocity + drift_in(context);
  const Screw ahead = owed_ + forces(context, body) * lead_at_start(context);
  return body.velocity + drift_in(context) +
         Screw{ahead.linear, body.inverse_inertia(body.frame.rotation) * ahead.angular};
}

Screw Mirror::finish(const StepContext& context, const Body& body, Quat axes, const Screw& velocity,
                     const Screw& moved) {
  const Screw before = start(context, body);
  const Screw expected = Screw{before.linear, body.momentum_of(before.angular)} + forces(context, body) * context.step;
  const Screw now = {velocity.linear, body.momentum_of(velocity.angular, axes)};
  // Whatever its own forces do not account for came from Supple.
  const Screw change = {unless_rounding(now.linear - expected.linear, length(now.linear) + length(before.linear)),
                        unless_rounding(now.angular - expected.angular,
                                        10 * (length(expected.angular) + length(body.momentum_of(before.angular))))};
  tally_ = {tally_.seconds + context.step, tally_.moved + moved, tally_.change + change};
  if (!context.frame.ends) return velocity - drift_in(context);
  return settle(context, body, axes, velocity, std::exchange(tally_, {}));
}

Screw Mirror::settle(const StepContext& context, const Body& body, Quat axes, const Screw& velocity,
                     const Tally& tally) {
  const FrameSpan& frame = context.frame;
  const Screw own = forces(context, body);
  const Screw nudge = drift_in(context);
  const float unsimulated = frame.seconds - tally.seconds;
  const Screw was_ahead = std::exchange(ahead_, (velocity - nudge) * frame.lag_after);
  const Screw late = velocity - (tally.moved + ahead_ - was_ahead + nudge * unsimulated) * (1 / frame.seconds);
  const bool touched = tally.change != Screw{};
  const float lead_reached = lead_at_start(context) - unsimulated;
  lead_ = touched ? lead_time(context) : lead_reached;
  const Screw lead = own * *lead_;
  const Screw was_owed =
      std::exchange(owed_, touched ? Screw{late.linear, body.momentum_of(late.angular, axes)} - lead : Screw{});
  const Screw given = tally.change + was_owed - owed_ + own * (lead_reached - *lead_);
  received.linear += given.linear / body.inverse_mass;
  received.angular += given.angular;
  elapsed_ += frame.seconds;
  mending_ = std::max(mending_ - frame.seconds, frame.seconds);
  drift = {};
  const Screw ahead = owed_ + lead;
  return velocity - nudge - Screw{ahead.linear, body.inverse_inertia(axes) * ahead.angular};
}

void Mirror::wait(const StepContext& context, Body& body) {
  const float seconds = context.frame.seconds;
  const Screw gain = forces(context, body) * seconds;
  body.velocity = body.velocity + Screw{gain.linear, body.inverse_inertia(body.frame.rotation) * gain.angular};
  ahead_ = ahead_ + body.velocity * seconds;
  if (lead_) *lead_ -= seconds;
  elapsed_ += seconds;
}

}  // namespace supple
