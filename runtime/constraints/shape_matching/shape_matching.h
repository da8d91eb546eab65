// The shape-matching constraint: a particle and its neighbours keep their rest shape, however it is turned.
#ifndef SUPPLE_SHAPE_MATCHING_H
#define SUPPLE_SHAPE_MATCHING_H

#include "block.h"

namespace supple {

/// The first slot is the particle whose cluster it is, and whose orientation is the cluster's. One with too few
/// neighbours repeats a slot, with no weight.
struct ShapeCluster {
  static constexpr std::size_t arity = 9;
  enum Field : std::size_t {
    rest = 0,                    ///< q: each member's offset from the centre of mass.
    weights = rest + 3 * arity,  ///< w: each member's share of the mass.
    /// Q⁻¹ as a `Tensor`, where Q = Σ w q qᵀ. Zero for a flat cluster, which has no volume to keep.
    inverse_spread = weights + arity,
    per_spread = inverse_spread + 6,  ///< One over the trace of Q when it was cooked.
    bulk,                             ///< Its determinant, over that trace cubed. Zero if flat.
    share,                            ///< The volume that it stands for, over its mass at a density of one.
    guide,     ///< How much its neighbours' orientations count. Only a line of particles needs them.
    crowding,  ///< The most clusters that one of its members is in.
    field_count
  };

  /// Lamé's constants, times the substep squared, over the density.
  struct Uniforms {
    float shear;
    float volume;
    bool operator==(const Uniforms&) const = default;
  };
};

struct ShapeSweep {
  Float4* positions;
  const Float4* frozen;  ///< Null in sequential mode.
  Float4* orientations;
  float relaxation;
  ShapeCluster::Uniforms uniforms;
};

/// Several instances of one softbody, one in each lane, in sequential mode. Spare lanes repeat an instance.
struct ShapeBundle {
  std::array<Float4*, block_lanes> positions;
  std::array<Float4*, block_lanes> orientations;
  std::uint32_t particle_count;
  void* scratch;  ///< Room for both arrays of every lane.
  ShapeCluster::Uniforms uniforms;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <class R>
HWY_INLINE Axes<R> operator+(const Axes<R>& a, const Axes<R>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
template <class R>
HWY_INLINE Axes<R> operator*(const Axes<R>& m, R s) {
  return {m.x * s, m.y * s, m.z * s};
}
template <class R>
HWY_INLINE Axes<R> operator*(const Axes<R>& m, const Tensor<R>& t) {
  return {m * V3<R>{t.diagonal.x, t.across.z, t.across.y}, m * V3<R>{t.across.z, t.diagonal.y, t.across.x},
          m * V3<R>{t.across.y, t.across.x, t.diagonal.z}};
}
template <class R>
HWY_INLINE R sum_of(const V3<R>& v) {
  return v.x + v.y + v.z;
}

/// The inverse times the determinant.
template <class R>
HWY_INLINE Tensor<R> adjugate(const Tensor<R>& m) {
  const V3<R> d = m.diagonal;
  const V3<R> a = m.across;
  return {{d.y * d.z - a.x * a.x, d.z * d.x - a.y * a.y, d.x * d.y - a.z * a.z},
          {a.y * a.z - a.x * d.x, a.z * a.x - a.y * d.y, a.x * a.y - a.z * d.z}};
}
template <class R>
HWY_INLINE R determinant(const Tensor<R>& m, const Tensor<R>& adjugated) {
  return m.diagonal.x * adjugated.diagonal.x + m.across.z * adjugated.across.z + m.across.y * adjugated.across.y;
}

// One step of Newton's method towards the rotation that makes tr(Rᵀ A) greatest (Kugelstadt et al. 2018). Where that
// has no maximum nearby it goes uphill instead. `moment` is A over the cluster's spread.
template <class R>
HWY_INLINE V4<R> turn_to_fit(const V4<R>& orientation, const Axes<R>& moment) {
  const Axes<R> r = axes_of(orientation);
  const V3<R> x = moment * V3<R>{r.x.x, r.y.x, r.z.x};
  const V3<R> y = moment * V3<R>{r.x.y, r.y.y, r.z.y};
  const V3<R> z = moment * V3<R>{r.x.z, r.y.z, r.z.z};
  const V3<R> torque = {y.z - z.y, z.x - x.z, x.y - y.x};
  const Tensor<R> curvature = {{y.y + z.z, z.z + x.x, x.x + y.y}, V3<R>{y.z + z.y, z.x + x.z, x.y + y.x} * R(-0.5F)};
  const Tensor<R> adjugated = adjugate(curvature);
  const R size = determinant(curvature, adjugated);
  const auto peaks = min(size, min(sum_of(adjugated.diagonal), sum_of(curvature.diagonal))) > R(2e-3F);
  const V3<R> turn = select(peaks, adjugated * torque * (R(1) / max(size, R(2e-3F))), torque);
  // The step is the tangent of the angle, and a quaternion takes that of half of it.
  return unit(compose(V4<R>{turn, R(2) + dot(turn, turn) * R(0.5F)}, orientation));
}

// The share of its error that a spring undoes, for each unit of `weight`; `rate` is its stiffness times the substep
// squared. In one Gauss-Seidel pass a spring sees half of its neighbours' pushes, and taking its own at half too is
// what makes its stiffness the same on any number of substeps. It never undoes more than all.
template <class R, bool Parallel>
HWY_INLINE R spring_share(R rate, R weight, R crowding) {
  const R pull = rate * weight;
  return rate / (Parallel ? max(R(1), pull * crowding) : max(R(1) + pull * R(0.5F), pull));
}

// With c the centre of mass, A = Σ w (x − c) qᵀ and F = A Q⁻¹, the energy is μ Σ w |x − c − R q|² × 3 / tr Q for the
// shape (Müller and Chentanez 2011) and ½ λ (det F − 1)² for the volume. It is solved in four stages, in which
// `point(i)` is a member's position and `field(i)` one of the cluster's numbers.
template <class R>
struct ClusterFit {
  V3<R> first;
  V3<R> centre;     ///< From the first member.
  Axes<R> moment;   ///< A over its spread, with any help from its neighbours.
  Axes<R> stretch;  ///< F
  /// Each member moves by `pull × (c − x) + map × q`.
  R pull;
  Axes<R> map;
};

template <class R, class Field>
HWY_INLINE V3<R> vector_field(const Field& field, std::size_t i) {
  return {field(i), field(i + 1), field(i + 2)};
}
template <class R, class Field>
HWY_INLINE Tensor<R> inverse_spread_of(const Field& field) {
  return {vector_field<R>(field, ShapeCluster::inverse_spread),
          vector_field<R>(field, ShapeCluster::inverse_spread + 3)};
}

// `neighbours()` is the sum of two neighbours' rotations.
template <class R, class Point, class Field, class Neighbours>
HWY_INLINE void measure_cluster(const Point& point, const Field& field, const Neighbours& neighbours,
                                ClusterFit<R>& fit) {
  using C = ShapeCluster;
  // About the first member. Σ w q is zero, so the centre need not be known yet.
  const V3<R> first = point(0);
  V3<R> centre = splat<R>({});
  Axes<R> moment = {centre, centre, centre};
  HWY_UNROLL(8)
  for (std::size_t i = 1; i < C::arity; ++i) {
    const V3<R> part = (point(i) - first) * field(C::weights + i);
    const V3<R> q = vector_field<R>(field, C::rest + 3 * i);
    centre = centre + part;
    moment = moment + Axes<R>{part * q.x, part * q.y, part * q.z};
  }
  fit.first = first;
  fit.centre = centre;
  const Axes<R> stretch = moment * inverse_spread_of<R>(field);
  fit.stretch = stretch;
  fit.moment = moment * field(C::per_spread);
  // A cluster that is inside out cannot tell how it is turned. Left to choose, each would unfold its own way.
  const R guide = select(dot(stretch.x, cross(stretch.y, stretch.z)) < R(0), R(4), field(C::guide));
  if (const auto guided = guide > R(0); any(guided)) {
    const Axes<R> helped = fit.moment + neighbours() * guide;
    fit.moment = {select(guided, helped.x, fit.moment.x), select(guided, helped.y, fit.moment.y),
                  select(guided, helped.z, fit.moment.z)};
  }
}

template <class R, bool Parallel, class Field>
HWY_INLINE void plan_moves(const V4<R>& orientation, const Field& field, const auto& uniforms, R relaxation,
                           ClusterFit<R>& fit) {
  using C = ShapeCluster;
  const R share = field(C::share);
  const R crowding = field(C::crowding);
  const R pull =
      spring_share<R, Parallel>(share * field(C::per_spread) * R(6 * uniforms.shear), R(1), crowding) * relaxation;
  const Axes<R> towards = axes_of(orientation) * pull;

  const Tensor<R> inverse_spread = inverse_spread_of<R>(field);
  const Axes<R> f = fit.stretch * (R(1) - pull) + towards;
  const Axes<R> cofactors = {cross(f.y, f.z), cross(f.z, f.x), cross(f.x, f.y)};
  const Axes<R> gradient = cofactors * inverse_spread;
  const R error = dot(f.x, cofactors.x) - R(1);
  // The last term shortens the step where the gradient has all but vanished.
  const R weight = dot(gradient.x, cofactors.x) + dot(gradient.y, cofactors.y) + dot(gradient.z, cofactors.z) +
                   error * error * sum_of(inverse_spread.diagonal);
  const R size = spring_share<R, Parallel>(share * R(uniforms.volume), weight, crowding) * error * relaxation;
  fit.pull = pull;
  fit.map = towards + gradient * -size;
}

/// Member `i`, which was at `seen` and is at `now`, after its move.
template <class R, class Field>
HWY_INLINE V3<R> moved_member(const ClusterFit<R>& fit, const V3<R>& seen, const V4<R>& now, const Field& field,
                              std::size_t i) {
  const V3<R> move =
      (fit.centre - (seen - fit.first)) * fit.pull + fit.map * vector_field<R>(field, ShapeCluster::rest + 3 * i);
  return select(now.w > R(0), now.xyz + move, now.xyz);
}

template <class R, bool Parallel>
void match_shapes_as(std::span<const Block<ShapeCluster>> blocks, const ShapeSweep sweep) {
  using L = Lanes<R>;
  constexpr std::size_t arity = ShapeCluster::arity;
  for (const Block<ShapeCluster>& block : blocks) {
    for (std::uint32_t lane = 0; lane < block_lanes && !block.is_spare(lane); lane += L::count) {
      const auto field = [&](std::size_t i) { return L::load(&block.fields[i][lane]); };
      const auto orientation_of = [&](std::size_t i) { return L::gather(sweep.orientations, &block.offsets[i][lane]); };
      V4<R> seen[arity];
      V4<R> now[arity];
      for (std::size_t i = 0; i < arity; ++i) {
        seen[i] = L::gather(Parallel ? sweep.frozen : sweep.positions, &block.offsets[i][lane]);
        if constexpr (Parallel) now[i] = L::gather(sweep.positions, &block.offsets[i][lane]);
      }
      ClusterFit<R> fit;
      measure_cluster([&](std::size_t i) { return seen[i].xyz; }, field,
                      [&] { return axes_of(orientation_of(1)) + axes_of(orientation_of(2)); }, fit);
      const V4<R> orientation = turn_to_fit(orientation_of(0), fit.moment);
      L::scatter(orientation, sweep.orientations, &block.offsets[0][lane]);
      plan_moves<R, Parallel>(orientation, field, sweep.uniforms, R(sweep.relaxation), fit);
      for (std::size_t i = 0; i < arity; ++i) {
        const V4<R>& old = Parallel ? now[i] : seen[i];
        L::scatter({moved_member(fit, seen[i].xyz, old, field, i), old.w}, sweep.positions, &block.offsets[i][lane]);
      }
    }
  }
}

// The same bits, with no gathering. Each stage has a loop of its own, in which the work of several clusters overlaps.
template <class R>
void match_bundled(std::span<const Block<ShapeCluster>> blocks, const ShapeBundle& shared) {
  using L = Lanes<R>;
  const ShapeBundle bundle = shared;
  auto* const positions = static_cast<V4<R>*>(bundle.scratch);
  V4<R>* const orientations = positions + bundle.particle_count;
  for (std::uint32_t slot = 0; slot < bundle.particle_count; ++slot) {
    positions[slot] = L::gather(bundle.positions.data(), slot);
    orientations[slot] = L::gather(bundle.orientations.data(), slot);
  }
  for (const Block<ShapeCluster>& block : blocks) {
    const std::uint32_t count = block.used_lanes();
    std::uint32_t lane = 0;
    const auto slot = [&](std::size_t i) { return slot_at(block.offsets[i][lane]); };
    const auto field = [&](std::size_t i) { return R(block.fields[i][lane]); };
    ClusterFit<R> fits[block_lanes];
    for (lane = 0; lane < count; ++lane) {
      measure_cluster([&](std::size_t i) { return positions[slot(i)].xyz; }, field,
                      [&] { return axes_of(orientations[slot(1)]) + axes_of(orientations[slot(2)]); }, fits[lane]);
    }
    for (lane = 0; lane < count; ++lane) orientations[slot(0)] = turn_to_fit(orientations[slot(0)], fits[lane].moment);
    for (lane = 0; lane < count; ++lane)
      plan_moves<R, false>(orientations[slot(0)], field, bundle.uniforms, R(1), fits[lane]);
    for (lane = 0; lane < count; ++lane) {
      const ClusterFit<R> fit = fits[lane];
      for (std::size_t i = 0; i < ShapeCluster::arity && (i == 0 || slot(i) != slot(i - 1)); ++i) {
        V4<R>& member = positions[slot(i)];
        member.xyz = moved_member(fit, member.xyz, member, field, i);
      }
    }
  }
  for (std::uint32_t slot = 0; slot < bundle.particle_count; ++slot) {
    L::scatter(positions[slot], bundle.positions.data(), slot);
    L::scatter(orientations[slot], bundle.orientations.data(), slot);
  }
}

template <class R>
void match_shapes(std::span<const Block<ShapeCluster>> blocks, const ShapeSweep& sweep) {
  (sweep.frozen != nullptr ? match_shapes_as<R, true> : match_shapes_as<R, false>)(blocks, sweep);
}

}  // namespace supple::HWY_NAMESPACE
#endif
