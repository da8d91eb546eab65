// One joint, as it is kept from step to step.
#pragma once

#include <array>

#include "body.h"
#include "supple/joint.h"

namespace supple {

/// A limit or a force that is never reached.
inline constexpr float unlimited = 1e12F;

struct Joint {
  Joint() = default;
  /// `poses` are those of the two ends' shapes. The settings must have passed `validate_joint`.
  Joint(const JointDefinition& definition, std::array<Body*, 2> dynamic, const std::array<Pose, 2>& poses);

  bool is_linear() const { return type == JointType::slider || is_distance(); }
  bool is_distance() const { return type <= JointType::distance_range; }
  /// The end that is not a dynamic body, where there is one.
  ColliderId fixed_end() const { return ends[bodies[0] == nullptr ? 0 : 1]; }
  /// Moves the limits in force towards those of the settings. Returns whether they had any way to go.
  bool ease(float metres, float radians);
  /// All but its frames.
  void resize(float scale);
  /// Whether a motor keeps it from sleeping.
  bool is_driven() const;
  void add_to(Hasher& hasher) const;

  JointType type;
  JointSettings settings;
  std::uint32_t index = 0;  ///< Of its handle.
  std::array<ColliderId, 2> ends;
  std::array<Body*, 2> bodies;  ///< Null for an end that cannot be pushed.
  /// In each end's shape, or in the world. X is the axis.
  std::array<Pose, 2> frames;
  /// Of the end that is a collider, when it was last looked at.
  Pose fixed_pose;
  float first_length = 0;

  /// The limits in force, in metres and radians: of the position that a motor drives, and of a ball's swing.
  Range limits;
  float swing_limit = 0;

  JointState state;
  /// In metres or radians.
  float position = 0;
  float swing = 0;
  /// The impulses of the last substep, and the directions of the swing's rows, as `JointRows` has them.
  std::array<std::array<float, 6>, 3> impulses{};
  std::array<Vec3, 2> swing_directions{};
  /// What a chain has had it give `a` in this step, besides.
  Screw chain_impulse;
};

}  // namespace supple
