// One joint, as it is kept from step to step.
#pragma once

#include <array>

#include "body.h"
#include "step_context.h"
#include "supple/joint.h"

namespace supple {

/// A limit or a force that is never reached.
inline constexpr float unlimited = 1e12F;
/// How fast a joint is turned into a range that it is outside, rad/s.
inline constexpr float easing_spin = 3;

/// The limits in force through a step, as `Joint` has them.
struct JointLimits {
  Range range;
  float swing;
  bool easing;  ///< They have yet to reach those of the settings.
};

/// Every type is six rows. The first three are the first anchor's place in the second's frame, or a distance and two
/// that are idle. Then come the twist about that frame's X, and two for the swing of it.
struct Joint {
  static constexpr std::size_t row_count = 6;
  static constexpr std::size_t twist_row = 3;

  Joint() = default;
  /// `poses` are those of the two ends' shapes. The settings must have passed `validate_joint`.
  Joint(const JointDefinition& definition, std::array<Body*, 2> dynamic, const std::array<Pose, 2>& poses);

  bool is_linear() const { return type == JointType::slider || is_distance(); }
  bool is_distance() const { return type <= JointType::distance_range; }
  /// The end that is not a dynamic body, where there is one.
  ColliderId fixed_end() const { return ends[bodies[0] == nullptr ? 0 : 1]; }
  std::size_t driven_row() const { return is_linear() ? 0 : twist_row; }
  bool has_motor_on(std::size_t row) const {
    return settings.motor && (row == driven_row() || (type == JointType::ball && row > twist_row));
  }
  /// Then its fifth row is the whole swing.
  bool is_cone(const JointLimits& in_force) const { return type == JointType::ball && in_force.swing > 0; }
  /// Those in force, moved one step towards those of the settings.
  JointLimits limits_in(const StepContext& context) const;
  /// A row is locked where the two ends are equal.
  std::array<Range, row_count> row_ranges(const JointLimits& in_force) const;
  /// Ends a step in which it gave `a` that impulse, and breaks if that was too much. Returns whether all was finite.
  bool conclude(const StepContext& context, const JointLimits& in_force, const Screw& impulse, float reached);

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
};

}  // namespace supple
