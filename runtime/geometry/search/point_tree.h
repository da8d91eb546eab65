// Points to search.
#pragma once

#include <span>
#include <vector>

#include "supple/geometry/box_tree.h"
#include "supple/mesh.h"

namespace supple {

class PointTree {
 public:
  explicit PointTree(std::vector<Vec3> points) : points_(std::move(points)) {
    std::vector<Box> boxes;
    boxes.reserve(points_.size());
    for (const Vec3 point : points_) boxes.push_back({point, point});
    tree_ = BoxTree(boxes);
  }

  /// Of those for which `wanted(index)`; the first of equals. `no_index` if none is within reach.
  template <class Wanted>
  std::uint32_t nearest(Vec3 point, float reach, Wanted&& wanted) const {
    std::pair<float, std::uint32_t> best = {reach * reach, no_index};
    tree_.nearest(point, best.first, [&](std::uint32_t i) {
      if (wanted(i)) best = std::min(best, {dot(points_[i] - point, points_[i] - point), i});
      return best.first;
    });
    return best.second;
  }
  std::uint32_t nearest(Vec3 point, float reach = 1e18F) const {
    return nearest(point, reach, [](std::uint32_t /*index*/) { return true; });
  }

  /// In no set order.
  template <class Visit>
  void for_each_within(Vec3 point, float reach, Visit&& visit) const {
    tree_.for_each_near(grown({point, point}, reach), [&](std::uint32_t i) {
      if (length(points_[i] - point) <= reach) visit(i);
    });
  }

 private:
  std::vector<Vec3> points_;
  BoxTree tree_;
};

}  // namespace supple
