#include "joint.h"

#include <algorithm>

#include "pose.h"
#include "resized_settings.h"

namespace supple {
namespace {

// Limits that are missed by less than this take hold at once, m or rad.
constexpr float near_enough = 0.02F;

}  // namespace

Joint::Joint(const JointDefinition& definition, std::array<Body*, 2> dynamic, const std::array<Pose, 2>& poses)
    : type(definition.type), settings(definition.settings), ends{definition.a, definition.b}, bodies(dynamic) {
  const DVec3 far_end = definition.anchor_b.value_or(definition.anchor);
  const DVec3 axis = normalized(is_distance() ? definition.anchor - far_end : widen(definition.axis), {0, 1, 0});
  const DVec3 across = perpendicular(axis);
  const Quat rotation = rotation_of({{axis, across, cross(axis, across)}});
  frames = {normalized(relative_to({definition.anchor, rotation}, poses[0])),
            normalized(relative_to({far_end, rotation}, poses[1]))};
  fixed_pose = poses[bodies[0] == nullptr ? 0 : 1];
  state.position = position = first_length = static_cast<float>(length(definition.anchor - far_end));
  limits = {position, position};
}

JointLimits Joint::limits_in(const StepContext& context) const {
  const float radians = easing_spin * context.step;
  const float unit = is_linear() ? 1 : radians_per_degree;
  Range wanted = {-unlimited, unlimited};
  if (const std::optional<Range>& given = type == JointType::ball ? settings.twist : settings.range) {
    wanted = {given->min * unit, given->max * unit};
  } else if (type == JointType::fixed || is_distance()) {
    const float length = settings.length.value_or(first_length);
    wanted = {type == JointType::distance_range ? 0 : length, length};
  }
  // A range moves whole towards the wanted one, from where it was or from where the joint is, whichever is nearer.
  const float most = is_linear() ? context.settings.depenetration_speed * context.step : radians;
  const float from = std::clamp(position, limits.min, limits.max);
  const float missed = from - std::clamp(from, wanted.min, wanted.max);
  const float left = missed - std::clamp(missed, -most, most);

  const float cone = settings.swing ? *settings.swing * radians_per_degree : unlimited;
  const float leaning = std::min(swing, swing_limit);
  const float allowed = leaning > cone + near_enough ? leaning - radians : cone;
  return {{wanted.min + left, wanted.max + left}, allowed, left != 0 || allowed != cone};
}

std::array<Range, Joint::row_count> Joint::row_ranges(const JointLimits& in_force) const {
  std::array<Range, row_count> ranges{};
  if (is_distance()) ranges.fill({-unlimited, unlimited});
  ranges[driven_row()] = in_force.range;
  if (!is_cone(in_force)) return ranges;
  ranges[4] = {-unlimited, in_force.swing};
  ranges[5] = {-unlimited, unlimited};
  return ranges;
}

bool Joint::conclude(const StepContext& context, const JointLimits& in_force, const Screw& impulse, float reached) {
  const Vec3 force = impulse.linear / context.step;
  const Vec3 torque = impulse.angular / context.step;
  impulses = {};
  if (!is_finite(force) || !is_finite(torque) || !std::isfinite(reached)) return false;
  limits = in_force.range;
  swing_limit = in_force.swing;
  position = reached;
  const bool broken = length(force) > settings.breaking_force.value_or(3e38F) ||
                      length(torque) > settings.breaking_torque.value_or(3e38F);
  state = {broken, force, torque, is_linear() ? position : position / radians_per_degree};
  for (Body* body : bodies) {
    if (body != nullptr && (broken || in_force.easing || is_driven())) body->calm_time = 0;
  }
  return true;
}

void Joint::resize(float scale) {
  settings = resized(settings, type, scale);
  first_length *= scale;
  impulses = {};
  if (!is_linear()) return;
  state.position = position *= scale;
  limits = {std::max(limits.min * scale, -unlimited), std::min(limits.max * scale, unlimited)};
}

bool Joint::is_driven() const {
  const std::optional<Motor>& motor = settings.motor;
  if (!motor || motor->speed == 0 || motor->max_force == 0) return false;
  return !motor->target ||
         (motor->compliance == 0 && std::abs(*motor->target - state.position) > std::abs(motor->speed) * 0.1F);
}

void Joint::add_to(Hasher& hasher) const {
  hasher.add(with_w(state.force, state.broken ? 1.0F : 0.0F));
  hasher.add(with_w(state.torque, position));
  hasher.add(Float4{limits.min, limits.max, swing_limit, swing});
  for (const auto& row : impulses) {
    for (const float impulse : row) hasher.add(impulse);
  }
}

}  // namespace supple
