// Plasticity of a softbody: each cluster's rest shape follows what it has been forced into. Runs once a step.
#ifndef SUPPLE_DENT_H
#define SUPPLE_DENT_H

#include "shape_matching.h"

namespace supple {

struct DentSweep {
  const Float4* positions;
  const Float4* orientations;
  const Block<ShapeCluster>* cooked;
  float yield;
  float creep;     ///< The share of the excess that is taken up in a step.
  float recovery;  ///< The share of a dent that fades in a step.
  float limit;
  float swelling;  ///< The share of the volume that a dent has lost which it regains in a step.
};

/// A cluster whose determinant is less than this, over its spread cubed, is flat. That of a ball is 1 / 27.
inline constexpr float least_bulk = 4e-3F;

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <class R>
struct ClusterShape {
  V3<R> offsets[ShapeCluster::arity];
};

// The root mean square of the distances between two shapes.
template <class R>
HWY_INLINE R distance_between(const ClusterShape<R>& a, const ClusterShape<R>& b, const R* weights) {
  R sum(0);
  for (std::size_t i = 0; i < ShapeCluster::arity; ++i)
    sum = sum + dot(a.offsets[i] - b.offsets[i], a.offsets[i] - b.offsets[i]) * weights[i];
  return sqrt(sum);
}

template <class R>
HWY_INLINE void draw_towards(ClusterShape<R>& shape, const ClusterShape<R>& goal, R share) {
  for (std::size_t i = 0; i < ShapeCluster::arity; ++i)
    shape.offsets[i] = shape.offsets[i] + (goal.offsets[i] - shape.offsets[i]) * share;
}

// q += creep × (1 − yield / strain) × (Rᵀ (x − c) − q), after Müller et al. 2005. Each member has its own offset, where
// the paper has one matrix, so that a shell can keep a bend. Returns the strain that is kept.
template <class R>
HWY_INLINE R dent_lanes(Block<ShapeCluster>& block, const Block<ShapeCluster>& cooked, std::uint32_t lane,
                        const DentSweep& sweep) {
  using L = Lanes<R>;
  using C = ShapeCluster;
  ClusterShape<R> now;
  ClusterShape<R> rest;
  ClusterShape<R> first;
  R weights[C::arity];
  const V3<R> near = L::gather(sweep.positions, &block.offsets[0][lane]).xyz;
  const Axes<R> back = axes_of(inverse(L::gather(sweep.orientations, &block.offsets[0][lane])));
  V3<R> centre = splat<R>({});
  V3<R> drift = centre;
  for (std::size_t i = 0; i < C::arity; ++i) {
    weights[i] = load_row<R>(block.fields[C::weights + i], lane);
    now.offsets[i] = back * (L::gather(sweep.positions, &block.offsets[i][lane]).xyz - near);
    rest.offsets[i] = load_rows<R>(block.fields, lane, C::rest + 3 * i);
    first.offsets[i] = load_rows<R>(cooked.fields, lane, C::rest + 3 * i);
    centre = centre + now.offsets[i] * weights[i];
    drift = drift + rest.offsets[i] * weights[i];
  }
  for (V3<R>& offset : now.offsets) offset = offset - centre;
  const R spread = R(1) / load_row<R>(block.fields[C::per_spread], lane);
  const R size = sqrt(spread);
  const R strain = distance_between(now, rest, weights) / size + R(1e-20F);
  const R flow = max(R(1) - R(sweep.yield) / strain, R(0)) * R(sweep.creep);
  const R dent = distance_between(rest, first, weights) / size;
  const auto changes = flow + dent * R(sweep.recovery) > R(0);
  if (!any(changes)) return dent;

  for (V3<R>& offset : rest.offsets) offset = offset - drift;  // Rounding must not add up to a force.
  draw_towards(rest, now, flow);
  const R kept = distance_between(rest, first, weights) / size + R(1e-20F);
  draw_towards(rest, first, max(R(1) - R(sweep.limit) / kept, R(sweep.recovery)));
  Tensor<R> q = {splat<R>({}), splat<R>({})};
  for (std::size_t i = 0; i < C::arity; ++i) {
    const V3<R> offset = rest.offsets[i];
    const V3<R> part = offset * (weights[i] / spread);
    q = {q.diagonal + each_times(part, offset),
         q.across + V3<R>{part.y * offset.z, part.z * offset.x, part.x * offset.y}};
  }
  const Tensor<R> adjugated = adjugate(q);
  const R bulk = max(determinant(q, adjugated), R(1e-9F));
  const R first_bulk = load_row<R>(block.fields[C::bulk], lane);
  // The determinant goes as the sixth power of the size.
  const R growth =
      select(first_bulk > R(0), (first_bulk - bulk) / (first_bulk + bulk) * R(sweep.swelling / 3), R(0)) + R(1);
  const R scale = select(min(first_bulk, bulk) > R(least_bulk / 4), R(1) / (bulk * spread * growth * growth), R(0));
  const auto put = [&](const V3<R>& value, std::size_t row) {
    store_rows(select(changes, value, load_rows<R>(block.fields, lane, row)), block.fields, lane, row);
  };
  for (std::size_t i = 0; i < C::arity; ++i) put(rest.offsets[i] * growth, C::rest + 3 * i);
  put(adjugated.diagonal * scale, C::inverse_spread);
  put(adjugated.across * scale, C::inverse_spread + 3);
  return dent;
}

/// Returns whether any cluster has a dent that would show.
template <class R>
bool dent_clusters(std::span<Block<ShapeCluster>> blocks, const DentSweep& sweep) {
  bool dented = false;
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    // Spare lanes too, since they must stay copies of the last.
    for (std::uint32_t lane = 0; lane < block_lanes; lane += Lanes<R>::count)
      dented = any(dent_lanes<R>(blocks[index], sweep.cooked[index], lane, sweep) > R(1e-3F)) || dented;
  }
  return dented;
}

}  // namespace supple::HWY_NAMESPACE
#endif
