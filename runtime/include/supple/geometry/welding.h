// Any polygon mesh becomes clean triangles on distinct points.
#pragma once

#include <string>
#include <vector>

#include "supple/geometry/topology.h"
#include "supple/mesh.h"
#include "supple/result.h"

namespace supple {

struct WeldedMesh {
  /// Each distinct position that a face uses, in the order of the vertex list and in the mesh's own unit.
  std::vector<Vec3> points;
  std::vector<std::uint32_t> point_at_vertex;
  /// No two on the same three points, and wound consistently.
  std::vector<Triangle> triangles;
  /// Every triangle with three distinct points, as indices into `Mesh::corners`, wound as in the mesh.
  std::vector<Triangle> drawn;
  std::vector<std::string> repairs;
};

/// Fails if the mesh has an index out of range, a number that is not finite, or no face with three distinct points.
Result<WeldedMesh> weld(const Mesh& mesh);

}  // namespace supple
