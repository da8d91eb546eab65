#include "moving_tree.h"

#include <tuple>

namespace supple {
namespace {

// The chance that a search meets a box grows with its area.
double surface_area(const WorldBox& box) {
  const DVec3 size = box.max - box.min;
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

}  // namespace

std::uint32_t MovingTree::allocate() {
  if (free_.empty()) {
    nodes_.emplace_back();
    return static_cast<std::uint32_t>(nodes_.size() - 1);
  }
  const std::uint32_t index = free_.back();
  free_.pop_back();
  return index;
}

// Goes down the side that grows less (Goldsmith and Salmon 1987).
std::uint32_t MovingTree::best_sibling(const WorldBox& box) const {
  std::uint32_t index = root_;
  while (nodes_[index].height != 0) {
    const auto cost = [&](std::uint32_t child) {
      const WorldBox& own = nodes_[child].box;
      const DVec3 apart = own.min + own.max - box.min - box.max;
      return surface_area(merged(own, box)) - (nodes_[child].height != 0 ? surface_area(own) : 0) +
             0.01 * dot(apart, apart);
    };
    const auto [left, right] = nodes_[index].children;
    index = cost(left) <= cost(right) ? left : right;
  }
  return index;
}

void MovingTree::replace(std::uint32_t old_node, std::uint32_t new_node, std::uint32_t parent) {
  nodes_[new_node].parent = parent;
  (parent == no_index ? root_ : nodes_[parent].children[nodes_[parent].children[0] == old_node ? 0 : 1]) = new_node;
}

void MovingTree::refit(std::uint32_t index) {
  Node& node = nodes_[index];
  const Node& left = nodes_[node.children[0]];
  const Node& right = nodes_[node.children[1]];
  node.box = merged(left.box, right.box);
  node.height = std::max(left.height, right.height) + 1;
}

// Swaps a child with a grandchild on the other side where that rights the tree, or else shrinks it (Kensler 2008).
void MovingTree::improve(std::uint32_t index) {
  const auto height = [&](std::uint32_t node) { return nodes_[node].height; };
  const auto excess = [](std::uint32_t a, std::uint32_t b) {
    return std::max(std::max(a, b) - std::min(a, b), lean) - lean;
  };
  const auto children = nodes_[index].children;
  std::pair<std::uint32_t, double> best = {excess(height(children[0]), height(children[1])), 0};
  std::array<std::uint32_t, 2> chosen = {no_index, no_index};
  for (std::size_t side = 0; side < 2; ++side) {
    const std::uint32_t lowered = children[side];
    const Node& other = nodes_[children[1 - side]];
    for (std::size_t i = 0; other.height != 0 && i < 2; ++i) {
      const std::uint32_t raised = other.children[i];
      const std::uint32_t kept = other.children[1 - i];
      const std::pair cost = {
          excess(height(lowered), height(kept)) + excess(height(raised), std::max(height(lowered), height(kept)) + 1),
          surface_area(merged(nodes_[lowered].box, nodes_[kept].box)) - surface_area(other.box)};
      if (cost < best) std::tie(best, chosen) = std::pair(cost, std::array{lowered, raised});
    }
  }
  const auto [lowered, raised] = chosen;
  if (lowered == no_index) return;
  const std::uint32_t middle = nodes_[raised].parent;
  replace(raised, lowered, middle);
  replace(lowered, raised, index);
  refit(middle);
}

void MovingTree::repair_from(std::uint32_t index) {
  for (; index != no_index; index = nodes_[index].parent) {
    improve(index);
    refit(index);
  }
}

std::uint32_t MovingTree::insert(const WorldBox& box) {
  const std::uint32_t leaf = allocate();
  nodes_[leaf] = {box};
  if (root_ == no_index) return root_ = leaf;
  const std::uint32_t sibling = best_sibling(box);
  const std::uint32_t joint = allocate();
  replace(sibling, joint, nodes_[sibling].parent);
  nodes_[joint].children = {sibling, leaf};
  nodes_[sibling].parent = nodes_[leaf].parent = joint;
  repair_from(joint);
  return leaf;
}

void MovingTree::remove(std::uint32_t leaf) {
  free_.push_back(leaf);
  const std::uint32_t joint = nodes_[leaf].parent;
  if (joint == no_index) {
    root_ = no_index;
    return;
  }
  free_.push_back(joint);
  const auto [left, right] = nodes_[joint].children;
  replace(joint, left == leaf ? right : left, nodes_[joint].parent);
  repair_from(nodes_[joint].parent);
}

}  // namespace supple
