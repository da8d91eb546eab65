// Builds a sparse, symmetric, positive definite system of 3 × 3 blocks, in a good order to solve it in.
#pragma once

#include <hwy/base.h>

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels.h"
#include "matrix.h"

namespace supple {

/// Nodes are eliminated by least degree, so a chain or a tree costs a fixed amount for each node.
class BlockSystem {
 public:
  using Pair = std::array<std::uint32_t, 2>;

  /// Says which nodes may be coupled. It costs only a comparison if they are those of the last call, as the first
  /// `unchanged` are known to be.
  void set_pattern(std::size_t node_count, std::span<const Pair> pairs, std::size_t unchanged);

  /// Starts a new system. Every node must then be `reset` before anything is added.
  void clear_couplings();
  void reset(std::uint32_t node, double diagonal, DVec3 right) {
    diagonal_[rank_[node]] = {{{{diagonal, 0, 0, right.x}, {0, diagonal, 0, right.y}, {0, 0, diagonal, right.z}}}};
  }
  /// The matrix must be symmetric.
  void add(std::uint32_t node, const DMat3& matrix, DVec3 right) { add_upper(matrix, right, diagonal_[rank_[node]]); }
  /// Adds to the block in the rows of `a` and the columns of `b`, and to its mirror image.
  HWY_INLINE void couple(std::uint32_t a, std::uint32_t b, const DMat3& matrix, double sign = 1) {
    Panel& panel = coupling(rank_[a], rank_[b]);
    if (rank_[a] < rank_[b]) return add_rows(matrix.transposed(), sign, panel);
    add_rows(matrix, sign, panel);
  }
  /// A symmetric stiffness between two nodes, with `pull` on the first and its opposite on the second.
  HWY_INLINE void add_spring(std::uint32_t a, std::uint32_t b, const DMat3& stiffness, DVec3 pull) {
    const std::uint32_t first = rank_[a];
    const std::uint32_t second = rank_[b];
    add_upper(stiffness, pull, diagonal_[first]);
    add_upper(stiffness, -pull, diagonal_[second]);
    add_rows(stiffness, -1, coupling(first, second));
  }

  void solve(const Kernels& kernels) { kernels.solve_blocks(blocks()); }
  DVec3 solution(std::uint32_t node) const {
    const auto& [x, y, z] = diagonal_[rank_[node]].rows;
    return {x[3], y[3], z[3]};
  }

 private:
  static void add_upper(const DMat3& matrix, DVec3 right, Panel& panel) {
    const auto& [a, b, c] = matrix.columns;
    auto& [x, y, z] = panel.rows;
    x = {x[0] + a.x, x[1] + a.y, x[2] + a.z, x[3] + right.x};
    y[1] += b.y;
    y[2] += b.z;
    y[3] += right.y;
    z[2] += c.z;
    z[3] += right.z;
  }
  // The matrix's columns go to the panel's rows.
  HWY_INLINE static void add_rows(const DMat3& matrix, double sign, Panel& panel) {
    for (std::size_t i = 0; i < 3; ++i) {
      panel.rows[i][0] += sign * matrix.columns[i].x;
      panel.rows[i][1] += sign * matrix.columns[i].y;
      panel.rows[i][2] += sign * matrix.columns[i].z;
    }
  }
  SparseBlocks blocks() { return {diagonal_, starts_.data(), later_.data(), couplings_.data()}; }
  Panel& coupling(std::uint32_t a, std::uint32_t b) { return blocks().coupling(std::min(a, b), std::max(a, b)); }
  std::size_t cost_of(std::uint32_t node) const;
  void order_by_degree();
  void join_neighbours_of(std::uint32_t node);

  std::vector<Pair> pairs_;
  std::vector<std::uint32_t> rank_;  // By node: when it is eliminated.
  // As in `SparseBlocks`.
  std::vector<Panel> diagonal_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> later_;
  std::vector<Panel> couplings_;

  std::vector<std::vector<std::uint32_t>> neighbours_;
  std::vector<std::vector<std::uint32_t>> queues_;  // By cost.
  std::vector<std::size_t> costs_;
  std::vector<std::size_t> fronts_;
};

}  // namespace supple
