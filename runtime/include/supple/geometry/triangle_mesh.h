// Triangles to search.
#pragma once

#include <optional>
#include <vector>

#include "supple/geometry/box_tree.h"
#include "supple/geometry/closest.h"
#include "supple/geometry/topology.h"
#include "supple/mesh.h"

namespace supple {

struct MeshPoint {
  std::uint32_t triangle = 0;
  Vec3 point;
  /// Towards the query.
  Vec3 normal;
  float distance = 0;
};

/// Until `index` is called, every search looks at every triangle.
struct TriangleMesh {
  void index();

  Corners corners(std::uint32_t triangle) const {
    const Triangle& t = triangles[triangle];
    return {points[t[0]], points[t[1]], points[t[2]]};
  }
  Box box(std::uint32_t triangle) const { return bounds_of(corners(triangle)); }
  Vec3 normal(std::uint32_t triangle) const { return normalized(area_normal(triangles[triangle], points), {0, 1, 0}); }

  /// As `BoxTree::search`.
  template <class LeastCost, class Visit>
  void search(LeastCost&& least_cost, float bound, Visit&& visit) const {
    const auto try_one = [&](std::uint32_t triangle) {
      if (least_cost(box(triangle)) <= bound) bound = visit(triangle);
      return bound;
    };
    tree.search(least_cost, bound, try_one);
    for (std::uint32_t triangle = 0; tree.empty() && triangle < triangles.size(); ++triangle) try_one(triangle);
  }

  /// Stops when `visit(triangle)` returns true, and says whether one did.
  template <class Visit>
  bool any_in(const Box& region, Visit&& visit) const {
    bool found = false;
    search([&](const Box& other) { return overlap(region, other) ? 0.0F : 1.0F; }, 0,
           [&](std::uint32_t triangle) { return (found = visit(triangle)) ? -1.0F : 0.0F; });
    return found;
  }

  /// The nearest point of a triangle for which `wanted(triangle)`, in a box for which `may_hold(box)`.
  template <class MayHold, class Wanted>
  std::optional<MeshPoint> nearest(Vec3 point, float reach, MayHold&& may_hold, Wanted&& wanted) const {
    std::pair<float, std::uint32_t> best = {reach * reach, no_index};
    const auto least_cost = [&](const Box& other) {
      const float squared = squared_distance(other, point);
      return squared <= best.first && may_hold(other) ? squared : 3.4e38F;
    };
    search(least_cost, best.first, [&](std::uint32_t triangle) {
      if (!wanted(triangle)) return best.first;
      const Vec3 away = point - closest_on_triangle(point, corners(triangle));
      best = std::min(best, {dot(away, away), triangle});
      return best.first;
    });
    return best.second == no_index ? std::nullopt : std::optional(closest_on(best.second, point));
  }

  std::optional<MeshPoint> nearest(Vec3 point, float reach) const;
  MeshPoint closest_on(std::uint32_t triangle, Vec3 point) const;
  /// `direction` has unit length.
  std::optional<MeshPoint> cast(Vec3 origin, Vec3 direction, float reach) const;

  std::vector<Vec3> points;
  std::vector<Triangle> triangles;
  BoxTree tree;
};

/// How far along the ray it enters the box; beyond any reach if it misses.
float entry_distance(const Box& box, Vec3 origin, Vec3 direction);

}  // namespace supple
