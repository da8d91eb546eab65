// The mesh to draw for an actor.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "supple/cooking.h"
#include "supple/positions.h"

namespace supple {

/// The blueprint's mesh as triangles, with its UV seams and hard edges, following the particles. It starts in the
/// rest shape. Different surfaces may be updated on different threads at once.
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

  /// Recomputes positions, normals and tangents. Fails if `particles` come from an actor of another size.
  Status update(const ParticlePositions& particles);

  DVec3 origin() const { return origin_; }
  std::span<const Vertex> vertices() const { return vertices_; }
  /// Three for each triangle. They never change.
  std::span<const std::uint32_t> indices() const;
  /// The vertex that stands for one of `Mesh::corners`, or `no_index` if its face was dropped.
  std::uint32_t vertex_at_corner(std::uint32_t corner) const;

 private:
  Cooked cooked_;
  DVec3 origin_;
  std::vector<Vertex> vertices_;
  std::vector<Vec3> normal_sums_;
};

}  // namespace supple
