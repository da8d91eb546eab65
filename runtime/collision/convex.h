// A convex shape at a place, as the searches for closest points and contact patches see it.
#pragma once

#include <array>

#include "matrix.h"
#include "shape_data.h"

namespace supple {

/// The corners of a face, the ends of an edge, or one point.
struct Outline {
  /// Room for one face cut by the sides of another.
  static constexpr std::size_t capacity = 2 * Polyhedron::most_corners;

  // NOLINTNEXTLINE(modernize-use-equals-default): that would clear the whole array, which costs more than using it.
  Outline() {}
  void add(DVec3 point) {
    if (count < capacity) points[count++] = point;
  }
  std::span<const DVec3> all() const { return {points.data(), count}; }

  union {
    std::array<DVec3, capacity> points;
  };
  std::size_t count = 0;
  DVec3 normal;  ///< Of a face, about which its corners run anticlockwise.
};

/// A core, grown by a radius.
struct Convex {
  enum class Core { point, segment, box, cylinder, hull, triangle, half_space };

  /// The part must be convex.
  static Convex of(const Part& part, const Placement& placement);
  static Convex of(const std::array<DVec3, 3>& triangle);

  /// The furthest point of the core. Not for a half space.
  DVec3 furthest(DVec3 direction) const;
  /// The face or edge of the core that looks most nearly along `direction`, which has unit length.
  void outline_towards(DVec3 direction, Outline& out) const;

  Core core = Core::point;
  double radius = 0;
  /// A cylinder's radius is in `x`. Segments and cylinders lie along Y.
  DVec3 half;
  const Polyhedron* hull = nullptr;
  /// The columns of a triangle's axes are its corners.
  Placement place;
};

}  // namespace supple
