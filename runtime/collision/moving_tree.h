// The broad phase for dynamic bodies, which crowd together as kinematic colliders do not.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "supple/mesh.h"
#include "world_box.h"

namespace supple {

/// A bounding volume hierarchy that takes and gives up one box at a time, and keeps its height near the least.
class MovingTree {
 public:
  /// Returns its leaf, a small number by which searches name it.
  std::uint32_t insert(const WorldBox& box);
  void remove(std::uint32_t leaf);

  template <class Visit>
  void for_each_in(const WorldBox& box, Visit&& visit) const {
    if (root_ == no_index || !overlap(nodes_[root_].box, box)) return;
    std::array<std::uint32_t, greatest_height> stack;
    stack[0] = root_;
    for (std::size_t size = 1; size > 0;) {
      const Node& node = nodes_[stack[--size]];
      if (node.height == 0) {
        visit(stack[size]);
        continue;
      }
      for (const std::uint32_t child : node.children) {
        stack[size] = child;
        size += overlap(nodes_[child].box, box) ? 1U : 0U;
      }
    }
  }

 private:
  // Siblings differ in height by at most `lean`, which bounds the height for any number of items.
  static constexpr std::uint32_t lean = 3;
  static constexpr std::size_t greatest_height = 128;

  struct Node {
    WorldBox box;
    std::uint32_t parent = no_index;
    std::array<std::uint32_t, 2> children{};
    std::uint32_t height = 0;
  };

  std::uint32_t allocate();
  std::uint32_t best_sibling(const WorldBox& box) const;
  void replace(std::uint32_t old_node, std::uint32_t new_node, std::uint32_t parent);
  void refit(std::uint32_t index);
  void improve(std::uint32_t index);
  void repair_from(std::uint32_t index);

  std::vector<Node> nodes_;
  std::vector<std::uint32_t> free_;
  std::uint32_t root_ = no_index;
};

}  // namespace supple
