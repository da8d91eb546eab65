#include "cluster_tree.h"

namespace supple {

void ClusterTree::reset(std::uint32_t leaf_count) {
  starts_.clear();
  std::uint32_t total = 0;
  for (std::uint32_t count = leaf_count; count > 1 || (count == 1 && starts_.empty());) {
    starts_.push_back(total);
    count = (count + block_lanes - 1) / block_lanes;
    total += count;
  }
  SweptBoxes nowhere;
  for (Rows<6>* rows : {&nowhere.from, &nowhere.to}) {
    for (Row& row : *rows) row.fill(1e37F);
  }
  nodes_.assign(total, nowhere);
}

void ClusterTree::set(std::uint32_t leaf, const SweptBox& box, float halo) {
  SweptBoxes& node = nodes_[leaf / block_lanes];
  for (std::size_t side = 0; side < 6; ++side) {
    node.from[side][leaf % block_lanes] = box.from[side] - halo;
    node.to[side][leaf % block_lanes] = box.to[side] - halo;
  }
}

void ClusterTree::refit(std::uint32_t first, std::uint32_t end) {
  for (std::size_t level = 1; level < starts_.size() && first < end; ++level) {
    first /= block_lanes;
    end = (end + block_lanes - 1) / block_lanes;
    for (std::uint32_t child = first; child < end; ++child) {
      const SweptBoxes& below = nodes_[starts_[level - 1] + child];
      SweptBoxes& node = nodes_[starts_[level] + child / block_lanes];
      for (std::size_t side = 0; side < 6; ++side) {
        node.from[side][child % block_lanes] = std::ranges::min(below.from[side]);
        node.to[side][child % block_lanes] = std::ranges::min(below.to[side]);
      }
    }
  }
}

}  // namespace supple
