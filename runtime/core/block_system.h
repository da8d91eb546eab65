// A sparse, symmetric, positive definite system of 3 × 3 blocks, solved by Cholesky's method.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "matrix.h"

namespace supple {

/// Nodes are eliminated by least degree, so a chain or a tree costs a fixed amount for each node.
class BlockSystem {
 public:
  using Pair = std::array<std::uint32_t, 2>;

  /// Says which nodes may be coupled. It costs only a comparison if they are those of the last call.
  void set_pattern(std::size_t node_count, std::span<const Pair> pairs);

  /// Starts a new system. Every node must then be `reset` before anything is added.
  void clear_couplings();
  void reset(std::uint32_t node, double diagonal, DVec3 right) {
    rows_[rank_[node]] = {{diagonal, 0, 0, diagonal, 0, diagonal}, right};
  }
  /// The matrix must be symmetric.
  void add(std::uint32_t node, const DMat3& matrix, DVec3 right) {
    Row& row = rows_[rank_[node]];
    const auto& [x, y, z] = matrix.columns;
    Symmetric& d = row.diagonal;
    d = {d.xx + x.x, d.xy + x.y, d.xz + x.z, d.yy + y.y, d.yz + y.z, d.zz + z.z};
    row.right += right;
  }
  /// Adds to the block in the rows of `a` and the columns of `b`, and to its mirror image.
  void couple(std::uint32_t a, std::uint32_t b, const DMat3& matrix) {
    DMat3& block = blocks_[entry(std::min(rank_[a], rank_[b]), std::max(rank_[a], rank_[b]))];
    block = block + (rank_[a] < rank_[b] ? matrix : matrix.transposed());
  }

  void solve();
  DVec3 solution(std::uint32_t node) const { return rows_[rank_[node]].right; }

 private:
  struct Symmetric {
    double xx, xy, xz, yy, yz, zz;
  };
  struct Row {
    Symmetric diagonal;  // Once factored, L below the diagonal and 1 / D on it.
    DVec3 right;
  };

  std::uint32_t entry(std::uint32_t earlier, std::uint32_t later) const {
    std::uint32_t index = starts_[earlier];
    while (later_[index] != later) ++index;
    return index;
  }
  void order_by_degree();
  void join_neighbours_of(std::uint32_t node);
  void eliminate(std::uint32_t rank);

  std::vector<Pair> pairs_;
  std::vector<std::uint32_t> rank_;  // By node: when it is eliminated. The rest is by rank.
  std::vector<Row> rows_;
  // For each rank, the later ones that it is coupled to by then, in rising order, and their blocks.
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> later_;
  std::vector<DMat3> blocks_;

  std::vector<std::vector<std::uint32_t>> neighbours_;
  std::vector<std::vector<std::uint32_t>> queues_;  // By degree.
  std::vector<std::size_t> fronts_;
};

}  // namespace supple
