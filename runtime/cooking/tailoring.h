// The shape that each of a cloth's triangles has when it is slack, and which way its threads run.
#pragma once

#include "cooked_data.h"
#include "supple/geometry/welding.h"

namespace supple {

/// A triangle laid flat, with its warp along x.
struct FlatTriangle {
  std::array<Vec2, 2> sides;  ///< From its first corner to the others.

  /// From that corner to the next.
  Vec2 side(std::size_t corner) const {
    const auto [b, c] = sides;
    return corner == 0 ? b : corner == 1 ? Vec2{c.x - b.x, c.y - b.y} : Vec2{-c.x, -c.y};
  }
  float length_of(std::size_t corner) const { return length(Vec3{side(corner).x, side(corner).y, 0}); }
  float area() const { return std::abs(sides[0].x * sides[1].y - sides[0].y * sides[1].x) / 2; }
};

/// With its sides of these lengths, as nearly as a triangle can have them, and its warp where it was.
FlatTriangle with_lengths(const FlatTriangle& flat, const std::array<float, 3>& lengths);

/// One for each of `data`'s triangles, or none if nothing needs them. Gives a tailored cloth its `rest_scales`.
/// `welded` is null for a proxy, and `lengths` is the `rest_length` map by slot.
Result<std::vector<FlatTriangle>> tailor(const Mesh& mesh, const WeldedMesh* welded, std::span<const float> lengths,
                                         CookedData& data);

}  // namespace supple
