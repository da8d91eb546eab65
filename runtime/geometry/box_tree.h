// A bounding volume hierarchy over anything that has a box.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "bounds.h"

namespace supple {

/// Split at medians, so it is balanced for any input and the same on every platform.
class BoxTree {
 public:
  BoxTree() = default;
  explicit BoxTree(std::span<const Box> boxes);

  /// Visits items, nearer ones first. `visit(item)` returns the squared distance within which to keep looking.
  template <class Visit>
  void nearest(Vec3 point, float squared_reach, Visit&& visit) const {
    if (nodes_.empty()) return;
    std::array<std::uint32_t, max_depth> stack;
    stack[0] = 0;
    for (std::size_t size = 1; size > 0;) {
      const Node& node = nodes_[stack[--size]];
      if (squared_distance(node.box, point) > squared_reach) continue;
      for (std::uint32_t i = 0; i < node.count; ++i) squared_reach = visit(items_[node.first + i]);
      if (node.count != 0) continue;
      const bool left_nearer =
          squared_distance(nodes_[node.first].box, point) <= squared_distance(nodes_[node.first + 1].box, point);
      stack[size++] = node.first + (left_nearer ? 1 : 0);
      stack[size++] = node.first + (left_nearer ? 0 : 1);
    }
  }

 private:
  static constexpr std::size_t max_depth = 40;
  static constexpr std::uint32_t leaf_size = 4;

  struct Node {
    Box box;
    std::uint32_t first = 0;  // The first item of a leaf, or the first of two children.
    std::uint32_t count = 0;  // Zero unless a leaf.
  };

  void build(std::uint32_t node, std::span<std::uint32_t> items, std::span<const Box> boxes,
             std::span<const Vec3> centres);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> items_;
};

/// Puts the `count` items that lie lowest along the longest side of their bounds first. Ties go by item number, so
/// the two parts are the same with any standard library.
void split_along_longest_side(std::span<std::uint32_t> items, std::size_t count, std::span<const Vec3> points);

}  // namespace supple
