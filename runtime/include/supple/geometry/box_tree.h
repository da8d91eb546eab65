// A bounding volume hierarchy over anything that has a box.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "supple/geometry/bounds.h"

namespace supple {

/// Split at medians, so it is balanced for any input and the same on every platform.
class BoxTree {
 public:
  BoxTree() = default;
  explicit BoxTree(std::span<const Box> boxes);

  /// Reuses its memory, and that of `centres`.
  void rebuild(std::span<const Box> boxes, std::vector<Vec3>& centres);

  /// Visits the items of every leaf whose box overlaps, so a few that do not overlap too.
  template <class Visit>
  void for_each_near(const Box& box, Visit&& visit) const {
    std::array<std::uint32_t, max_depth> stack;
    stack[0] = 0;
    for (std::size_t size = nodes_.empty() ? 0 : 1; size > 0;) {
      const Node& node = nodes_[stack[--size]];
      if (!overlap(node.box, box)) continue;
      for (std::uint32_t i = 0; i < node.count; ++i) visit(items_[node.first + i]);
      if (node.count != 0) continue;
      stack[size++] = node.first + 1;
      stack[size++] = node.first;
    }
  }

  /// Branch and bound. `least_cost(box)` is the least that anything in a box can cost. `visit(item)` returns the
  /// cost within which to keep looking.
  template <class LeastCost, class Visit>
  void search(LeastCost&& least_cost, float bound, Visit&& visit) const {
    if (nodes_.empty()) return;
    struct Entry {
      float cost;
      std::uint32_t node;
    };
    std::array<Entry, max_depth> stack;
    stack[0] = {least_cost(nodes_[0].box), 0};
    for (std::size_t size = 1; size > 0;) {
      const Entry entry = stack[--size];
      if (entry.cost > bound) continue;
      const Node& node = nodes_[entry.node];
      for (std::uint32_t i = 0; i < node.count; ++i) bound = visit(items_[node.first + i]);
      if (node.count != 0) continue;
      const Entry left = {least_cost(nodes_[node.first].box), node.first};
      const Entry right = {least_cost(nodes_[node.first + 1].box), node.first + 1};
      stack[size++] = left.cost <= right.cost ? right : left;
      stack[size++] = left.cost <= right.cost ? left : right;
    }
  }

  /// A search in which the cost is the squared distance.
  template <class Visit>
  void nearest(Vec3 point, float squared_reach, Visit&& visit) const {
    search([&](const Box& box) { return squared_distance(box, point); }, squared_reach, visit);
  }

  bool empty() const { return nodes_.empty(); }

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
