#include "block_system.h"

#include <algorithm>

namespace supple {
namespace {

constexpr std::uint32_t unranked = 0xffffffff;

void add_once(std::vector<std::uint32_t>& list, std::uint32_t item) {
  if (std::ranges::find(list, item) == list.end()) list.push_back(item);
}

}  // namespace

void BlockSystem::set_pattern(std::size_t node_count, std::span<const Pair> pairs) {
  if (node_count == rank_.size() && std::ranges::equal(pairs, pairs_)) return;
  pairs_.assign(pairs.begin(), pairs.end());
  rank_.assign(node_count, unranked);
  rows_.resize(node_count);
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
  blocks_.resize(later_.size());
}

void BlockSystem::join_neighbours_of(std::uint32_t node) {
  for (const std::uint32_t neighbour : neighbours_[node]) {
    std::erase(neighbours_[neighbour], node);
    for (const std::uint32_t other : neighbours_[node]) {
      if (other != neighbour) add_once(neighbours_[neighbour], other);
    }
  }
}

// Each degree is a queue, so a rope is taken from both ends in turn, and the CPU can work on two nodes at once.
void BlockSystem::order_by_degree() {
  for (auto& queue : queues_) queue.clear();
  std::ranges::fill(fronts_, 0U);
  std::size_t lowest = 0;
  const auto enqueue = [&](std::uint32_t node) {
    const std::size_t degree = neighbours_[node].size();
    queues_.resize(std::max(queues_.size(), degree + 1));
    fronts_.resize(queues_.size());
    queues_[degree].push_back(node);
    lowest = std::min(lowest, degree);
  };
  for (std::uint32_t node = 0; node < rank_.size(); ++node) enqueue(node);
  starts_.assign(1, 0);
  later_.clear();
  for (std::uint32_t rank = 0; rank < rank_.size();) {
    while (fronts_[lowest] == queues_[lowest].size()) ++lowest;
    const std::uint32_t node = queues_[lowest][fronts_[lowest]++];
    if (rank_[node] != unranked || neighbours_[node].size() != lowest) continue;
    rank_[node] = rank++;
    later_.insert(later_.end(), neighbours_[node].begin(), neighbours_[node].end());
    starts_.push_back(static_cast<std::uint32_t>(later_.size()));
    join_neighbours_of(node);
    for (const std::uint32_t neighbour : neighbours_[node]) enqueue(neighbour);
  }
}

void BlockSystem::clear_couplings() { std::ranges::fill(blocks_, DMat3{}); }

// The diagonal block is factored, never inverted: a stiff segment makes its eigenvalues differ by eight powers of ten.
inline void BlockSystem::eliminate(std::uint32_t rank) {
  Row& row = rows_[rank];
  const Symmetric a = row.diagonal;
  const auto inverse = [](double pivot, double before) {
    return 1 / std::max(pivot, std::abs(before) * 1e-15 + 1e-60);
  };
  Symmetric f;
  f.xx = inverse(a.xx, a.xx);
  f.xy = a.xy * f.xx;
  f.xz = a.xz * f.xx;
  f.yy = inverse(a.yy - f.xy * a.xy, a.yy);
  const double across = a.yz - f.xy * a.xz;
  f.yz = across * f.yy;
  f.zz = inverse(a.zz - f.xz * a.xz - f.yz * across, a.zz);
  const auto forward = [&](DVec3 v) {
    const double y = v.y - f.xy * v.x;
    return DVec3{v.x, y, v.z - f.xz * v.x - f.yz * y};
  };
  const auto scaled = [&](DVec3 v) { return DVec3{v.x * f.xx, v.y * f.yy, v.z * f.zz}; };
  const DVec3 right = forward(row.right);
  row = {f, scaled(right)};

  for (std::uint32_t i = starts_[rank]; i < starts_[rank + 1]; ++i) {
    const auto& [x, y, z] = blocks_[i].columns;
    const DMat3 w = {{forward(x), forward(y), forward(z)}};
    const DMat3 v = blocks_[i] = {{scaled(w.columns[0]), scaled(w.columns[1]), scaled(w.columns[2])}};
    Row& other = rows_[later_[i]];
    const auto product = [&](std::size_t p, std::size_t q) { return dot(v.columns[p], w.columns[q]); };
    Symmetric& d = other.diagonal;
    d = {d.xx - product(0, 0), d.xy - product(0, 1), d.xz - product(0, 2),
         d.yy - product(1, 1), d.yz - product(1, 2), d.zz - product(2, 2)};
    other.right -= v.back(right);
    for (std::uint32_t j = starts_[rank]; j < i; ++j) {
      DMat3& fill = blocks_[entry(later_[j], later_[i])];
      for (std::size_t column = 0; column < 3; ++column) fill.columns[column] -= blocks_[j].back(w.columns[column]);
    }
  }
}

void BlockSystem::solve() {
  const auto count = static_cast<std::uint32_t>(rows_.size());
  for (std::uint32_t rank = 0; rank < count; ++rank) eliminate(rank);
  for (std::uint32_t rank = count; rank-- > 0;) {
    Row& row = rows_[rank];
    DVec3 x = row.right;
    for (std::uint32_t i = starts_[rank]; i < starts_[rank + 1]; ++i) x -= blocks_[i] * rows_[later_[i]].right;
    x.y -= row.diagonal.yz * x.z;
    x.x -= row.diagonal.xy * x.y + row.diagonal.xz * x.z;
    row.right = x;
  }
}

}  // namespace supple
