#include "supple/geometry/box_tree.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace supple {

void split_along_longest_side(std::span<std::uint32_t> items, std::size_t count, std::span<const Vec3> points) {
  Box box = empty_box;
  for (const std::uint32_t item : items) box = merged(box, points[item]);
  const auto along = std::array{&Vec3::x, &Vec3::y, &Vec3::z}[static_cast<std::size_t>(longest_axis(box))];
  std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(count), items.end(),
                   [&](std::uint32_t a, std::uint32_t b) {
                     return points[a].*along != points[b].*along ? points[a].*along < points[b].*along : a < b;
                   });
}

BoxTree::BoxTree(std::span<const Box> boxes) {
  std::vector<Vec3> centres;
  rebuild(boxes, centres);
}

void BoxTree::rebuild(std::span<const Box> boxes, std::vector<Vec3>& centres) {
  nodes_.clear();
  items_.resize(boxes.size());
  if (boxes.empty()) return;
  std::iota(items_.begin(), items_.end(), 0U);
  centres.resize(boxes.size());
  std::transform(boxes.begin(), boxes.end(), centres.begin(), centre);
  nodes_.reserve(2 * ((boxes.size() + leaf_size - 1) / leaf_size));
  nodes_.emplace_back();
  build(0, items_, boxes, centres);
}

void BoxTree::build(std::uint32_t node, std::span<std::uint32_t> items, std::span<const Box> boxes,
                    std::span<const Vec3> centres) {
  if (items.size() <= leaf_size) {
    std::sort(items.begin(), items.end());
    Box box = empty_box;
    for (const std::uint32_t item : items) box = merged(box, boxes[item]);
    nodes_[node] = {box, static_cast<std::uint32_t>(items.data() - items_.data()),
                    static_cast<std::uint32_t>(items.size())};
    return;
  }
  const std::size_t half = (items.size() + leaf_size - 1) / leaf_size / 2 * leaf_size;  // Leaves come out full.
  split_along_longest_side(items, half, centres);
  const auto left = static_cast<std::uint32_t>(nodes_.size());
  nodes_.resize(left + 2);
  build(left, items.first(half), boxes, centres);
  build(left + 1, items.subspan(half), boxes, centres);
  nodes_[node] = {merged(nodes_[left].box, nodes_[left + 1].box), left, 0};
}

}  // namespace supple
