// Joints between rigid bodies. Angles are in degrees.
#pragma once

#include <optional>

#include "supple/handle.h"
#include "supple/math.h"

namespace supple {

enum class JointType {
  distance,        ///< A rod between two anchors.
  distance_range,  ///< The same, free between two lengths, as a rope or a strut is.
  ball,            ///< Turns any way about the anchor.
  hinge,           ///< Turns about the axis.
  slider,          ///< Moves along the axis, and does not turn.
  fixed,
};

struct Range {
  float min = 0;
  float max = 0;
};

/// Drives a hinge's angle, a slider's travel, a distance range's length or a ball's twist. On a ball it also holds the
/// swing still, or with a target straight. With no speed and no target it is friction.
struct Motor {
  /// Degrees or metres a second. With a target it is the most, and zero sets no limit.
  float speed = 0;
  std::optional<float> target;
  float max_force = 1e12F;  ///< N, or N·m.
  /// With a target, this makes it a spring of this many m/N or rad/(N·m), and `speed` is not used.
  float compliance = 0;
};

/// The part of a joint that can change while it runs. A joint that is outside a new length or range is eased into it.
struct JointSettings {
  /// Of a distance joint, m. Unset, it keeps the one that it was made with.
  std::optional<float> length;
  /// A distance range's length or a slider's travel, m, or a hinge's angle. Travel and angle start at zero. Unset, a
  /// distance range is a rope as long as it was made.
  std::optional<Range> range;
  /// How far a ball joint's axis may lean.
  std::optional<float> swing;
  /// How far a ball joint may turn about its axis.
  std::optional<Range> twist;
  std::optional<Motor> motor;
  /// Softens what the joint holds, and its limits: m/N and rad/(N·m).
  float compliance = 0;
  float angular_compliance = 0;
  /// Resists whatever motion the joint allows: N·s/m and N·m·s/rad.
  float damping = 0;
  float angular_damping = 0;
  /// It lets go once its force or torque, averaged over a step, passes this: N and N·m.
  std::optional<float> breaking_force;
  std::optional<float> breaking_torque;
  /// Whether the two that it joins still collide.
  bool collide = false;
};

/// Joins two things as they are now. Each is a body, a static or kinematic collider, or with an empty handle the world.
/// At least one must be a body. Travel and angles are those of `a` relative to `b`.
struct JointDefinition {
  JointType type = JointType::ball;
  ColliderId a;
  ColliderId b;
  DVec3 anchor;  ///< In the world.
  Vec3 axis = {0, 1, 0};
  /// A distance joint's end on `b`; `anchor` is then its end on `a`. Other types take none.
  std::optional<DVec3> anchor_b;
  JointSettings settings;
};

struct JointState {
  bool broken = false;
  /// What it gave `a`, averaged over the last step in which it was awake: N, and N·m about the anchor.
  Vec3 force;
  Vec3 torque;
  /// The length, travel, angle or twist that a motor would drive. An angle counts whole turns.
  float position = 0;
};

}  // namespace supple
