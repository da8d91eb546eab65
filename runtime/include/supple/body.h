// Rigid bodies that forces move. A body is a collider with mass, and has a collider's handle.
#pragma once

#include <optional>

#include "supple/collider.h"

namespace supple {

struct BodyProperties {
  /// kg. Unset, it is `density` times the shape's volume, in which parts that overlap count twice.
  std::optional<float> mass;
  float density = 1000;  ///< kg/m³
  /// In the shape's space. Unset, it is the shape's centroid.
  std::optional<Vec3> centre_of_mass;
  /// The moments about the centre of mass and along `inertia_axes`, kg·m². Unset, they are those of the solid shape.
  std::optional<Vec3> inertia;
  float damping = 0;       ///< Velocity decays at this rate, 1/s.
  float spin_damping = 0;  ///< Spin does at this one.
  float gravity_scale = 1;
  Quat inertia_axes;  ///< In the shape's space.
  /// It cannot move along, or turn about, each of the world's axes that is not zero here.
  Vec3 lock_position;
  Vec3 lock_rotation;
  /// Its drag coefficient in the air and the wind, on the area that it turns to the flow: 0.47 for a ball.
  float drag = 0;
};

struct BodyDefinition {
  /// A sphere, capsule, box, cylinder or hull, or a compound of those. It cannot be a trigger.
  ColliderDefinition collider;
  BodyProperties properties;
  Vec3 velocity;  ///< Of the centre of mass.
  Vec3 spin;      ///< Degrees a second.
  /// Whether its contacts give events.
  bool report_contacts = false;
  /// It stands for a body of the host's own engine; see `Solver::mirror_body`. It meets actors and Supple's own
  /// bodies, and leaves colliders and other mirrors to the host.
  bool mirror = false;
};

struct MassProperties {
  float mass = 0;  ///< kg
  Vec3 centre;     ///< In the shape's space.
  Vec3 moments;    ///< kg·m², about `axes`.
  Quat axes;       ///< In the shape's space.
};

/// What a body of this shape would get. Fails for a shape that cannot be dynamic, or a property out of range.
Result<MassProperties> mass_properties(const Shape& shape, const BodyProperties& properties = {});

/// At the end of the last step, and after any change since.
struct BodyState {
  Pose pose;
  DVec3 centre_of_mass;
  Vec3 velocity;  ///< Of the centre of mass.
  Vec3 spin;      ///< Degrees a second.
  bool asleep = false;
  /// How often its state stopped being finite, and it was put back to the start of the step, at rest.
  std::uint32_t recoveries = 0;
};

struct BodyImpulse {
  Vec3 linear;   ///< N·s, through the centre of mass.
  Vec3 angular;  ///< N·m·s
};

}  // namespace supple
