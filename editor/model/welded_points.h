// The points that an artist selects and paints: a mesh's distinct positions, or a strand's particles.
#pragma once

#include <memory>

#include "supple/cooking.h"
#include "supple/geometry/topology.h"

namespace supple::editor {

/// One for each point: whether it is selected.
using Mask = std::vector<std::uint8_t>;

struct WeldedPoints {
  /// Empty if the mesh has no faces.
  static WeldedPoints of(const Mesh& mesh);
  static WeldedPoints of(const Cooked& strand);

  std::size_t size() const { return first_vertex.size(); }

  std::vector<std::uint32_t> point_at_vertex;  ///< `no_index` for one that no face uses.
  std::vector<std::uint32_t> first_vertex;
  std::vector<std::uint32_t> corner;  ///< For each point, one of the mesh's corners that is at it.
  std::vector<Triangle> triangles;
  std::vector<Edge> edges;
  Buckets<> neighbours;
  Buckets<> border_neighbours;  ///< Along edges that have one triangle.
};

std::size_t count_selected(const Mask& mask);
/// The first vertex at each selected point, in rising order.
std::vector<std::uint32_t> vertices_of(const WeldedPoints& welded, const Mask& mask);
Mask grown(const WeldedPoints& welded, const Mask& mask);
Mask shrunk(const WeldedPoints& welded, const Mask& mask);
Mask inverted(Mask mask);
/// Every open border that the selection touches, or with none selected all of them.
Mask whole_borders(const WeldedPoints& welded, const Mask& mask);

/// For each point, the one nearest to its reflection through the middle of the bounds.
std::vector<std::uint32_t> mirror_map(std::span<const Vec3> rest, int axis);
/// The selection and its reflection.
Mask mirrored(std::span<const std::uint32_t> mirror, const Mask& mask);

}  // namespace supple::editor
