// A tree of swept boxes, with eight children to a node. Leaves that are near in number must be near in space, as
// clusters are, so it is only ever refitted.
#pragma once

#include <bit>
#include <vector>

#include "swept_boxes.h"

namespace supple {

class ClusterTree {
 public:
  void reset(std::uint32_t leaf_count);
  /// Any thread may set a leaf of its own.
  void set(std::uint32_t leaf, const SweptBox& box, float halo);
  /// After leaves from `first` to `end` have been set.
  void refit(std::uint32_t first, std::uint32_t end);

  /// Visits the leaves, in order from `first` on, that come within `margin` of the box.
  template <class Visit>
  void for_each_near(const BoxKernels& kernels, const SweptBox& box, float margin, std::uint32_t first,
                     const Visit& visit) const {
    if (!nodes_.empty()) descend({kernels, box, margin, first}, starts_.size() - 1, 0, visit);
  }

 private:
  struct Query {
    const BoxKernels& kernels;
    const SweptBox& box;
    float margin;
    std::uint32_t first;
  };

  template <class Visit>
  void descend(const Query& query, std::size_t level, std::uint32_t node, const Visit& visit) const {
    const std::uint32_t met = query.kernels.meet(nodes_[starts_[level] + node], query.box, query.margin);
    for (std::uint32_t lanes = met; lanes != 0; lanes &= lanes - 1) {
      const std::uint32_t child = node * block_lanes + static_cast<std::uint32_t>(std::countr_zero(lanes));
      if (child < query.first >> 3 * level) continue;
      level == 0 ? visit(child) : descend(query, level - 1, child, visit);
    }
  }

  std::vector<SweptBoxes> nodes_;
  std::vector<std::uint32_t> starts_;  // Of each level's nodes, from those that hold the leaves up.
};

}  // namespace supple
