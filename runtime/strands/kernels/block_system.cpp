#include "block_system.h"

#include <algorithm>

namespace supple {
namespace {

constexpr std::uint32_t unranked = 0xffffffff;

void add_once(std::vector<std::uint32_t>& list, std::uint32_t item) {
  if (std::ranges::find(list, item) == list.end()) list.push_back(item);
}

}  // namespace

void BlockSystem::set_pattern(std::size_t node_count, std::span<const Pair> pairs, std::size_t unchanged) {
  if (node_count == rank_.size() && std::ranges::equal(pairs.subspan(unchanged), std::span(pairs_).subspan(unchanged)))
    return;
  pairs_.assign(pairs.begin(), pairs.end());
  rank_.assign(node_count, unranked);
  diagonal_.resize(node_count);
  neighbours_.resize(std::max(neighbours_.size(), node_count));
  for (auto& list : neighbours_) list.clear();
  for (const auto [a, b] : pairs) {
    if (a == b) continue;
    neighbours_[a].push_back(b);
    neighbours_[b].push_back(a);
  }
  for (auto& list : neighbours_) {
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
  }
  order_by_degree();
  for (std::uint32_t& node : later_) node = rank_[node];
  for (std::size_t rank = 0; rank < node_count; ++rank)
    std::sort(later_.begin() + starts_[rank], later_.begin() + starts_[rank + 1]);
  couplings_.resize(later_.size());
}

void BlockSystem::join_neighbours_of(std::uint32_t node) {
  for (const std::uint32_t neighbour : neighbours_[node]) {
    std::erase(neighbours_[neighbour], node);
    for (const std::uint32_t other : neighbours_[node]) {
      if (other != neighbour) add_once(neighbours_[neighbour], other);
    }
  }
}

// Its degree, or nothing if its neighbours are few and coupled already, as at the end of a rod.
std::size_t BlockSystem::cost_of(std::uint32_t node) const {
  const std::vector<std::uint32_t>& around = neighbours_[node];
  if (around.size() > 3) return around.size();
  for (std::size_t i = 0; i < around.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (std::ranges::find(neighbours_[around[i]], around[j]) == neighbours_[around[i]].end()) return around.size();
    }
  }
  return 0;
}

// Each cost is a queue, so a rope is taken from both ends in turn, and the CPU can work on two nodes at once.
void BlockSystem::order_by_degree() {
  for (auto& queue : queues_) queue.clear();
  std::ranges::fill(fronts_, 0U);
  std::size_t lowest = 0;
  const auto enqueue = [&](std::uint32_t node) {
    const std::size_t cost = costs_[node] = cost_of(node);
    queues_.resize(std::max(queues_.size(), cost + 1));
    fronts_.resize(queues_.size());
    queues_[cost].push_back(node);
    lowest = std::min(lowest, cost);
  };
  costs_.resize(rank_.size());
  for (std::uint32_t node = 0; node < rank_.size(); ++node) enqueue(node);
  starts_.assign(1, 0);
  later_.clear();
  for (std::uint32_t rank = 0; rank < rank_.size();) {
    while (fronts_[lowest] == queues_[lowest].size()) ++lowest;
    const std::uint32_t node = queues_[lowest][fronts_[lowest]++];
    if (rank_[node] != unranked || costs_[node] != lowest) continue;
    rank_[node] = rank++;
    later_.insert(later_.end(), neighbours_[node].begin(), neighbours_[node].end());
    starts_.push_back(static_cast<std::uint32_t>(later_.size()));
    join_neighbours_of(node);
    for (const std::uint32_t neighbour : neighbours_[node]) enqueue(neighbour);
  }
}

void BlockSystem::clear_couplings() { std::ranges::fill(couplings_, Panel{}); }

}  // namespace supple
