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

// Under a steady force, the last substep's velocity is this many seconds ahead of the mean.
float lead_time(const StepContext& context) { return (context.step - context.substep) / 2; }

}  // namespace

bool Mirror::follow(Body& body, const Pose& pose, const Screw& velocity, float step) {
  still_ = std::exchange(last_pose_, pose) == pose && velocity == Screw{};
  if (still_ && body.asleep) return true;
  const Pose target = pose * body.mass_frame;
  const DVec3 gap = target.position - body.frame.position;
  const Screw error = {narrow(gap), turn_between(body.frame.rotation, target.rotation)};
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
  const bool near = length(gap) <= double{body.reach + 2 * speed * std::max(elapsed_, step)};
  drift = error * (1 / step);
  if (!near) drift = acceleration_ = last_seen_ = owed_ = {};
  body.velocity = velocity;
  elapsed_ = 0;
  return near;
}

Screw Mirror::forces(const StepContext& context, const Body& body) const {
  return {context.settings.gravity * body.properties.gravity_scale + acceleration_.linear,
          body.momentum_of(acceleration_.angular)};
}

Screw Mirror::start(const StepContext& context, const Body& body) const {
  const Screw ahead = owed_ + forces(context, body) * lead_time(context);
  return body.velocity + drift + Screw{ahead.linear, body.inverse_inertia(body.frame.rotation) * ahead.angular};
}

Screw Mirror::finish(const StepContext& context, const Body& body, Quat axes, const Screw& velocity,
                     const Screw& moved) {
  const auto momentum_now = [&](Vec3 spin) { return narrow(body.inertia(axes) * widen(spin)); };
  const Screw own = forces(context, body);
  const Screw before = start(context, body);
  const Screw expected = Screw{before.linear, body.momentum_of(before.angular)} + own * context.step;
  const Screw now = {velocity.linear, momentum_now(velocity.angular)};
  // Whatever its own forces do not account for came from Supple.
  const Screw change = {unless_rounding(now.linear - expected.linear, length(now.linear) + length(before.linear)),
                        unless_rounding(now.angular - expected.angular,
                                        10 * (length(expected.angular) + length(body.momentum_of(before.angular))))};
  const Screw late = velocity - moved * (1 / context.step);
  const Screw lead = own * lead_time(context);
  const Screw was_owed =
      std::exchange(owed_, change == Screw{} ? Screw{} : Screw{late.linear, momentum_now(late.angular)} - lead);
  const Screw given = change + was_owed - owed_;
  received.linear += given.linear / body.inverse_mass;
  received.angular += given.angular;
  elapsed_ += context.step;
  const Screw ahead = owed_ + lead;
  return velocity - std::exchange(drift, {}) - Screw{ahead.linear, body.inverse_inertia(axes) * ahead.angular};
}

}  // namespace supple
