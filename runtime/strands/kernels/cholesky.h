// Factors and solves the chain's sparse system of 3 × 3 blocks.
#ifndef SUPPLE_CHOLESKY_H
#define SUPPLE_CHOLESKY_H

#include "block.h"

namespace supple {

/// A block by rows. On the diagonal, the fourth column is the right-hand side, and only the upper triangle counts.
struct alignas(32) Panel {
  std::array<std::array<double, 4>, 3> rows;
};

/// Nodes are in the order in which they are eliminated.
struct SparseBlocks {
  std::span<Panel> diagonal;  ///< Receives the solution, in its fourth column.
  /// For each node, the later ones that it is coupled to by then, in rising order, and their blocks.
  const std::uint32_t* starts;
  const std::uint32_t* later;
  Panel* couplings;

  Panel& coupling(std::uint32_t earlier, std::uint32_t other) const {
    std::uint32_t index = starts[earlier];
    while (later[index] != other) ++index;
    return couplings[index];
  }
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

/// L below the diagonal of a block, and 1 / D on it.
struct BlockFactors {
  double xx, xy, xz, yy, yz, zz;
};

// A block is factored, never inverted: a stiff segment makes its eigenvalues differ by eight powers of ten. It is free
// of fractions until the end (Bareiss 1968), so that the three divisions need not wait for each other.
HWY_INLINE BlockFactors factor(const Panel& panel) {
  const auto& [x, y, z] = panel.rows;
  const auto positive = [](double whole, double less) { return max(whole - less, whole * 1e-15 + 1e-200); };
  const double first = x[0];
  const double second = positive(first * y[1], x[1] * x[1]);
  const double across = first * y[2] - x[1] * x[2];
  const double third = positive(second * (first * z[2] - x[2] * x[2]), across * across);
  const double per_first = 1 / first;
  const double per_second = 1 / second;
  return {per_first,          x[1] * per_first,    x[2] * per_first,
          first * per_second, across * per_second, first * second / third};
}

/// target −= Vᵀ W
template <class D>
HWY_INLINE void subtract_product(D d, const Panel& v, const Panel& w, Panel& target) {
  namespace h = hwy::HWY_NAMESPACE;
  for (std::size_t lane = 0; lane < 4; lane += h::MaxLanes(d)) {
    const auto x = h::Load(d, &w.rows[0][lane]);
    const auto y = h::Load(d, &w.rows[1][lane]);
    const auto z = h::Load(d, &w.rows[2][lane]);
    HWY_UNROLL(3)
    for (std::size_t row = 0; row < 3; ++row) {
      const auto sum = h::Add(h::Add(h::Mul(h::Set(d, v.rows[0][row]), x), h::Mul(h::Set(d, v.rows[1][row]), y)),
                              h::Mul(h::Set(d, v.rows[2][row]), z));
      h::Store(h::Sub(h::Load(d, &target.rows[row][lane]), sum), d, &target.rows[row][lane]);
    }
  }
}

// W = L⁻¹ [B | b], and B becomes V = D⁻¹ W.
template <class D>
HWY_INLINE void reduce(D d, const BlockFactors& f, const Panel& own, Panel& coupling, Panel& w) {
  namespace h = hwy::HWY_NAMESPACE;
  alignas(32) static constexpr double last_column[4] = {0, 0, 0, 1};
  for (std::size_t lane = 0; lane < 4; lane += h::MaxLanes(d)) {
    const auto is_right = h::Gt(h::Load(d, &last_column[lane]), h::Zero(d));
    const auto x = h::IfThenElse(is_right, h::Load(d, &own.rows[0][lane]), h::Load(d, &coupling.rows[0][lane]));
    auto y = h::IfThenElse(is_right, h::Load(d, &own.rows[1][lane]), h::Load(d, &coupling.rows[1][lane]));
    auto z = h::IfThenElse(is_right, h::Load(d, &own.rows[2][lane]), h::Load(d, &coupling.rows[2][lane]));
    y = h::Sub(y, h::Mul(h::Set(d, f.xy), x));
    z = h::Sub(h::Sub(z, h::Mul(h::Set(d, f.xz), x)), h::Mul(h::Set(d, f.yz), y));
    h::Store(x, d, &w.rows[0][lane]);
    h::Store(y, d, &w.rows[1][lane]);
    h::Store(z, d, &w.rows[2][lane]);
    h::Store(h::Mul(x, h::Set(d, f.xx)), d, &coupling.rows[0][lane]);
    h::Store(h::Mul(y, h::Set(d, f.yy)), d, &coupling.rows[1][lane]);
    h::Store(h::Mul(z, h::Set(d, f.zz)), d, &coupling.rows[2][lane]);
  }
}

/// A row of a block is one vector of four doubles, or as much of it as `R`'s instruction set takes.
template <class R>
void solve_blocks(const SparseBlocks& shared) {
  const hwy::HWY_NAMESPACE::CappedTag<double, std::is_same_v<R, float> ? 1 : 4> d;
  const SparseBlocks system = shared;
  const auto count = static_cast<std::uint32_t>(system.diagonal.size());
  for (std::uint32_t node = 0; node < count; ++node) {
    Panel& own = system.diagonal[node];
    const BlockFactors f = factor(own);
    const std::uint32_t first = system.starts[node];
    const std::uint32_t end = system.starts[node + 1];
    for (std::uint32_t i = first; i < end; ++i) {
      Panel w;
      reduce(d, f, own, system.couplings[i], w);
      subtract_product(d, system.couplings[i], w, system.diagonal[system.later[i]]);
      for (std::uint32_t j = first; j < i; ++j)
        subtract_product(d, system.couplings[j], w, system.coupling(system.later[j], system.later[i]));
    }
    auto& [x, y, z] = own.rows;
    const double second = y[3] - f.xy * x[3];
    z[3] = (z[3] - f.xz * x[3] - f.yz * second) * f.zz;
    y[3] = second * f.yy;
    x[3] = x[3] * f.xx;
    x[1] = f.xy;
    x[2] = f.xz;
    y[2] = f.yz;
  }
  for (std::uint32_t node = count; node-- > 0;) {
    auto& rows = system.diagonal[node].rows;
    double x[3] = {rows[0][3], rows[1][3], rows[2][3]};
    for (std::uint32_t i = system.starts[node]; i < system.starts[node + 1]; ++i) {
      const auto& known = system.diagonal[system.later[i]].rows;
      HWY_UNROLL(3)
      for (std::size_t row = 0; row < 3; ++row) {
        const auto& v = system.couplings[i].rows[row];
        x[row] -= v[0] * known[0][3] + v[1] * known[1][3] + v[2] * known[2][3];
      }
    }
    rows[2][3] = x[2];
    rows[1][3] = x[1] -= rows[1][2] * x[2];
    rows[0][3] = x[0] - (rows[0][1] * x[1] + rows[0][2] * x[2]);
  }
}

}  // namespace supple::HWY_NAMESPACE
#endif
