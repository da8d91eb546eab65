// What to draw for an actor. Different objects of these classes may be updated on different threads at once.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "supple/cooking.h"
#include "supple/positions.h"

namespace supple {

/// Triangles that follow the particles. They are the blueprint's mesh, with its UV seams and hard edges, or for a
/// strand with no mesh its tube. One that has a mesh becomes a tube once it is cut or winched. It starts in the rest
/// shape. A fluid's is a closed mesh that each update makes anew.
class Surface {
 public:
  struct Vertex {
    Vec3 position;  ///< From `origin()`.
    Vec3 normal;
    Vec3 tangent;          ///< Towards rising U, square to the normal.
    float handedness = 1;  ///< `cross(normal, tangent) * handedness` points towards rising V.
    Vec2 uv;
  };

  explicit Surface(Cooked cooked);
  Surface(const Surface& other);
  Surface(Surface&& other) noexcept;
  Surface& operator=(const Surface& other);
  Surface& operator=(Surface&& other) noexcept;
  ~Surface();

  /// Recomputes positions, normals and tangents, and follows any tear or winch. Fails if `particles` plainly come from
  /// another blueprint.
  Status update(const ParticlePositions& particles);

  DVec3 origin() const;
  std::span<const Vertex> vertices() const;
  /// One for each vertex for a fluid, or a path or a mesh with colours, and otherwise empty.
  std::span<const Vec3> colors() const;
  /// Three for each triangle.
  std::span<const std::uint32_t> indices() const;
  /// Rises whenever the indices or the number of vertices change, which takes a tear, a cut, a winch, an eyelet or a
  /// fluid.
  std::uint32_t revision() const;

  // For a host that skins on its own GPU, where `Cooked::drives_mesh`. Upload the vertices of a new surface with their
  // `influences` once, and then only the `transforms`. Otherwise both are empty.

  /// One for each vertex, into `transforms`.
  std::span<const Influences> influences() const;
  /// From the blueprint's space to offsets from `origin()`. They stretch, so normals need the inverse transpose.
  std::span<const Transform> transforms() const;
  /// As `update`, but it leaves the vertices alone.
  Status update_transforms(const ParticlePositions& particles);

  // For a mesh. Each gives `no_index` for a number that it does not have.

  /// The vertex that stands for one of `Mesh::corners`, unless its face was dropped.
  std::uint32_t vertex_at_corner(std::uint32_t corner) const;
  /// The one of `Mesh::corners` that a place in `indices()` comes from.
  std::uint32_t corner_at_index(std::size_t index) const;
  std::uint32_t particle_at_vertex(std::uint32_t vertex) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// A fluid's particles as ellipsoids, for a host that draws its own surface. They flatten along sheets and stretch
/// along threads, and each has its particle's volume.
class Ellipsoids {
 public:
  struct Item {
    Vec3 centre;               ///< From `origin()`.
    std::array<Vec3, 3> axes;  ///< Square to each other, and each as long as its radius.
  };

  float smoothing = 0.5F;  ///< The share of the way to the middle of its neighbours that each is moved.

  Status update(const ParticlePositions& particles);

  DVec3 origin() const { return origin_; }
  std::span<const Item> items() const { return items_; }

 private:
  struct Scratch;
  DVec3 origin_;
  std::vector<Item> items_;
  std::shared_ptr<Scratch> scratch_;
};

/// A strand as a flat strip that faces the camera: two vertices for each ring of a tube.
class Ribbon {
 public:
  float width = 1;  ///< In thicknesses of the strand.
  int smoothing = 2;
  float uv_length = 1;  ///< Metres for each unit of U. V goes across.

  Status update(const ParticlePositions& particles, DVec3 eye);

  DVec3 origin() const { return origin_; }
  std::span<const Surface::Vertex> vertices() const { return vertices_; }
  std::span<const std::uint32_t> indices() const { return indices_; }

 private:
  struct Scratch;
  DVec3 origin_;
  std::vector<Surface::Vertex> vertices_;
  std::vector<std::uint32_t> indices_;
  std::shared_ptr<Scratch> scratch_;
};

/// A strand as instances of one link, modelled about its middle and along Z.
class ChainLinks {
 public:
  float pitch = 0.05F;  ///< From one link to the next, m.
  float twist = 90;     ///< From one link to the next, degrees.

  Status update(const ParticlePositions& particles);

  /// In the world.
  std::span<const Pose> poses() const { return poses_; }

 private:
  struct Scratch;
  std::vector<Pose> poses_;
  std::shared_ptr<Scratch> scratch_;
};

}  // namespace supple
