#include "mirror.h"

#include "body.h"
#include "pose.h"

namespace supple {
namespace {

// The smaller of two where they agree in sign, so that one blow is not expected to come again.
Vec3 agreed(Vec3 a, Vec3 b) { return upper(lower(a, b), {}) + lower(upper(a, b), {}); }

}  // namespace

bool Mirror::follow(Body& body, const Pose& pose, Vec3 velocity, Vec3 spin, float step) {
  still_ = std::exchange(last_pose_, pose) == pose && velocity == Vec3{} && spin == Vec3{};
  if (still_ && body.asleep) return true;
  if (elapsed > 0) {
    const std::array seen = {acceleration + (velocity - body.velocity.linear) / elapsed,
                             spin_acceleration + (spin - body.velocity.angular) / elapsed};
    acceleration = agreed(seen[0], last_seen_[0]);
    spin_acceleration = agreed(seen[1], last_seen_[1]);
    last_seen_ = seen;
  }
  const Pose target = pose * body.mass_frame;
  const float speed = length(velocity) + length(body.velocity.linear);
  const bool near =
      length(target.position - body.frame.position) <= double{body.reach + 2 * speed * std::max(elapsed, step)};
  drift = near ? narrow(target.position - body.frame.position) / step : Vec3{};
  turn_drift = near ? turn_between(body.frame.rotation, target.rotation) / step : Vec3{};
  if (!near) acceleration = spin_acceleration = last_seen_[0] = last_seen_[1] = {};
  body.velocity = {velocity, spin};
  elapsed = 0;
  return near;
}

}  // namespace supple
