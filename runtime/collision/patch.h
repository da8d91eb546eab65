// Where two parts touch, or soon may: a normal, and up to four points that span the area of contact.
#pragma once

#include <vector>

#include "separation.h"

namespace supple {

struct Patch {
  static constexpr std::size_t most_points = 4;
  struct Point {
    DVec3 position;  ///< On the first part.
    double gap;      ///< Along the normal; negative where they overlap.
  };

  double least_gap() const;
  /// Keeps the deepest of the points, and those that span the most area with it.
  void choose(std::span<const Point> candidates);

  DVec3 normal;  ///< From the second part to the first.
  std::array<Point, most_points> points;
  std::size_t count = 0;
  /// How far the first part moves before it touches at these points. The points themselves are where it starts.
  DVec3 lead;
};

/// What is known of how the first part moves, relative to the second, until patches are next found.
struct Approach {
  DVec3 travel;
  /// Points that stay further apart than this are left out.
  double margin = 0;
  /// The smaller part's least half thickness.
  double size = 0;
};

/// A shape that will strike gets its patch from where it strikes, and one that will pass by gets none.
Patch patch_between(const Convex& a, const Convex& b, const Approach& approach);

/// Takes `a` along its travel to where it strikes, and gives the separation there. Nothing if it stays clear.
std::optional<Separation> advance_to_contact(Convex& a, const Convex& b, const Approach& approach);
/// The patch of two shapes where they are, with the points whose gaps are under `margin`.
Patch patch_at(const Convex& a, const Convex& b, const Separation& separation, double margin);
/// Takes a patch that was found with the first shape moved on by `lead` back to the start.
void take_back(Patch& patch, DVec3 lead);

/// Appends the patches of a convex shape, whose bounds are `region`, on a part that is not convex, in the part's space.
void add_mesh_patches(const Convex& a, const Box& region, const Part& part, const Approach& approach,
                      std::vector<Patch>& patches);

}  // namespace supple
