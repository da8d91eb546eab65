// What an artist authors: a plain value that describes an actor. docs/files.md gives its YAML form.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "supple/math.h"
#include "supple/mesh.h"

namespace supple {

enum class ActorType { cloth };

/// How a surface behaves in contact. Two surfaces' friction and restitution combine by the geometric mean.
struct ContactMaterial {
  float friction = 0.5F;  ///< Coulomb's coefficient while sliding.
  /// The coefficient at rest. Unset, or below `friction`, it equals `friction`.
  std::optional<float> static_friction;
  float restitution = 0;
  /// The pull that it takes to lift cloth off a collider, Pa. Of two surfaces, the stickier counts.
  float stickiness = 0;
  /// Between rigid bodies: the torque that resists rolling and spinning for each newton of load, m. The greater counts.
  float rolling_friction = 0;
};

enum class ContactForm {
  surface,    ///< Particles, edges and triangles.
  particles,  ///< Cheaper, but what is thinner than the gaps between them slips through.
};

struct Material {
  float density = 0.2F;   ///< kg/m²
  float radius = 0.005F;  ///< Half the thickness, m.
  float damping = 0.1F;   ///< Velocity decays at this rate, 1/s.
  ContactMaterial contact;
  bool self_collision = false;
  ContactForm collision = ContactForm::surface;
};

/// Keeps each edge of the triangulated mesh at its length.
struct DistanceSettings {
  /// The fabric's tension for each unit of strain, N/m. It means the same at any mesh resolution.
  float stiffness = 1e9F;
  /// If set, takes the place of `stiffness`: each edge is a spring of this compliance, m/N.
  std::optional<float> compliance;
  /// The share of its length by which an edge may shorten freely.
  float compression = 0;
};

/// Keeps the angle between neighbouring triangles as it is in the mesh.
struct BendSettings {
  /// Flexural rigidity, N·m. It means the same at any mesh resolution.
  float stiffness = 1e-5F;
  /// If set, takes the place of `stiffness`: each hinge has this compliance, rad/(N·m).
  std::optional<float> compliance;
};

/// Keeps each particle within its distance, along the cloth, of the nearest held ones. A tether acts only while a
/// rigid, unbreakable attachment holds its anchor.
struct TetherSettings {
  /// The anchors, measured when cooking. Empty: whatever holds the actor, measured when that changes.
  std::string group;
  float stretch = 0.005F;  ///< The strain that a tether allows before it pulls.
  float compliance = 0;    ///< m/N
};

/// Keeps the volume inside each piece of a closed mesh.
struct VolumeSettings {
  float pressure = 1;    ///< Target volume over rest volume.
  float compliance = 0;  ///< m³/Pa
};

/// Drag and lift on a flat plate.
struct AerodynamicSettings {
  float drag = 1.2F;
  float lift = 0.5F;
};

/// The constraints of an actor. The default is the usual set for cloth.
struct Constraints {
  std::optional<DistanceSettings> distance = DistanceSettings{};
  std::optional<BendSettings> bend = BendSettings{};
  std::optional<TetherSettings> tether = TetherSettings{};
  std::optional<VolumeSettings> volume;
  std::optional<AerodynamicSettings> aerodynamic = AerodynamicSettings{};

  static Constraints none() { return {{}, {}, {}, {}, {}}; }
};

/// The part of a blueprint that can change while an actor runs.
struct ActorProperties {
  Material material;
  Constraints constraints;
};

struct Box {
  Vec3 min;
  Vec3 max;
};

/// Named particles: those in the box, and those at the listed vertices.
struct Group {
  std::string name;
  std::optional<Box> box;  ///< In the blueprint's space, after `fit` or `scale`.
  std::vector<std::uint32_t> vertices;
};

/// A factor for each particle: the product of every part that is given.
struct ParticleMap {
  struct Gradient {
    Vec3 from;
    Vec3 to;
    float start = 1;  ///< The factor at `from` and before it.
    float end = 1;    ///< The factor at `to` and past it.
  };
  struct GroupFactor {
    std::string group;
    float factor = 1;
  };

  std::vector<float> vertices;  ///< Empty, or one for each of the mesh's vertices.
  std::optional<Gradient> gradient;
  std::vector<GroupFactor> groups;
};

struct ParticleMaps {
  ParticleMap mass;
  ParticleMap radius;
  ParticleMap distance_compliance;
  ParticleMap bend_compliance;
};

struct Blueprint {
  ActorType type = ActorType::cloth;
  Mesh mesh;
  float scale = 1;  ///< Metres for each unit of the mesh.
  /// If set, takes the place of `scale`: scales the mesh about its origin until its longest side is this long, m.
  std::optional<float> fit;
  ActorProperties properties;
  std::vector<Group> groups;
  ParticleMaps maps;
};

enum class Fabric { silk, cotton, denim, leather, rubber };

/// The material and the usual constraints of a real fabric.
ActorProperties preset(Fabric fabric);

}  // namespace supple
