// How triangles meet.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "supple/geometry/buckets.h"
#include "supple/math.h"

namespace supple {

using Triangle = std::array<std::uint32_t, 3>;
using Edge = std::array<std::uint32_t, 2>;

/// Twice the triangle's area, along its normal.
inline Vec3 area_normal(const Triangle& t, std::span<const Vec3> points) {
  return cross(points[t[1]] - points[t[0]], points[t[2]] - points[t[0]]);
}

/// One triangle's use of an edge: the side that runs from `corner` to the next.
struct Side {
  std::uint32_t triangle = 0;
  std::uint32_t corner = 0;

  std::uint32_t from(std::span<const Triangle> triangles) const { return triangles[triangle][corner]; }
  std::uint32_t to(std::span<const Triangle> triangles) const { return triangles[triangle][(corner + 1) % 3]; }
  std::uint32_t opposite(std::span<const Triangle> triangles) const { return triangles[triangle][(corner + 2) % 3]; }
};

/// Each edge once, lower vertex first, in rising order, with the triangles that use it.
struct EdgeTable {
  EdgeTable(std::span<const Triangle> triangles, std::size_t vertex_count);

  std::vector<Edge> edges;
  Buckets<Side> sides;
};

/// The triangles at each vertex.
Buckets<> triangles_at_vertices(std::span<const Triangle> triangles, std::size_t vertex_count);

/// Numbers the connected pieces from zero, in the order of their lowest vertices. Returns each vertex's piece.
std::vector<std::uint32_t> find_pieces(std::span<const Triangle> triangles, std::size_t vertex_count);

/// Turns triangles over until each agrees with its neighbours, keeping the winding of the majority. Returns how
/// many were turned.
std::size_t orient_consistently(std::span<Triangle> triangles, std::size_t vertex_count);

}  // namespace supple
