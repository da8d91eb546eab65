// A convex hull as flat faces, with what it takes to find its furthest point quickly.
#pragma once

#include <array>
#include <vector>

#include "supple/geometry/triangle_mesh.h"

namespace supple {

struct Polyhedron {
  /// A face with more corners than this is stood in for by this many of them.
  static constexpr std::size_t most_corners = 24;

  Polyhedron() = default;
  /// The hull must be wound outwards.
  explicit Polyhedron(const TriangleMesh& hull);

  std::uint32_t furthest(DVec3 direction) const;
  /// Of the faces at a point, the one that looks most nearly along `direction`.
  std::uint32_t face_towards(std::uint32_t point, DVec3 direction) const;

  std::vector<DVec3> points;
  DVec3 centre;                ///< The mean of the points.
  std::vector<DVec3> normals;  ///< By face.
  Buckets<> corners;           ///< By face, anticlockwise.
  Buckets<> faces_at;          ///< By point.

 private:
  Buckets<> neighbours_;
  std::vector<std::uint32_t> seeds_;  // Where a climb may start.
};

}  // namespace supple
