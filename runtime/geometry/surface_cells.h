// Even samples on a surface, and the coarse triangles between them.
#pragma once

#include <span>
#include <vector>

#include "supple/geometry/triangle_mesh.h"

namespace supple {

double area_of(std::span<const Vec3> points, std::span<const Triangle> triangles);
/// Each point's sum of `area_normal`.
std::vector<Vec3> normal_sums(std::span<const Vec3> points, std::span<const Triangle> triangles);
/// Each point's neighbours along the edges, which may repeat, in rising order.
Buckets<> neighbours_along(std::vector<Edge> edges, std::size_t count);
std::vector<Edge> sides_of(std::span<const Triangle> triangles);

/// The same surface, with edges short enough to be cut into cells of this spacing. Its first points are those given.
TriangleMesh refined(std::span<const Vec3> points, std::span<const Triangle> triangles, float spacing);

/// A Voronoi diagram whose cells do not reach across gaps.
struct SurfaceCells {
  /// Sites go first to the mesh's extremes and corners, then along its borders and creases, and then wherever is
  /// furthest from one. Cells also spread along `links`.
  SurfaceCells(const TriangleMesh& fine, float spacing, std::span<const Edge> links = {});

  std::vector<std::uint32_t> sites;    ///< Points of the mesh.
  std::vector<std::uint32_t> cell_of;  ///< For each point, an index into `sites`.
};

/// The triangles whose corners are in three cells, on those cells. They may repeat, either way round.
std::vector<Triangle> dual_triangles(std::span<const Triangle> triangles, std::span<const std::uint32_t> cell_of);

}  // namespace supple
