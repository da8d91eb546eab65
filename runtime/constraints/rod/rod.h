// The stretch/shear and bend/twist constraints of a Cosserat rod, and the turning of its particles.
//
// The strains are those of Kugelstadt and Schömer (2016), but the frames sit on the particles and each segment takes
// the mean of its two. One element then holds both constraints, and a branch or a cut needs no special case.
#ifndef SUPPLE_ROD_H
#define SUPPLE_ROD_H

#include "block.h"

namespace supple {

struct RodElement {
  static constexpr std::size_t arity = 2;
  static constexpr std::size_t multiplier_count = 6;
  /// The edge and the turn are vectors at rest. An inverse gyration turns an inverse mass into an inverse inertia.
  enum Field : std::size_t {
    edge = 0,
    turn = 3,
    per_length_squared = 6,
    stretch_factor,
    bend_factor,
    inverse_gyration,
    field_count = inverse_gyration + 2
  };

  struct Uniforms {
    /// Compliances, over the substep squared.
    float stretch;
    float shear;
    float bend;
    float twist;
    /// The relaxation of each of the two constraints; zero leaves it out.
    float stretch_share;
    float bend_share;
    bool turned;  ///< Whether any rest turn may be other than zero. As cooked, none is.
    bool operator==(const Uniforms&) const = default;
  };
};

struct RodSweep {
  Sweep sweep;
  Float4* orientations;
  const Float4* frozen_orientations;
};

/// As `Integration`, for the frames. `Correct` ends a substep and `Predict` starts one.
template <bool Correct, bool Predict>
struct Spin {
  const Float4* positions;
  Float4* orientations;
  Float4* predicted;
  Float4* spins;
  float decay;
  float substep;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <class R>
HWY_INLINE V4<R> nudged(const V4<R>& q, const V3<R>& half_turn) {
  return {q.xyz + half_turn * q.w + cross(half_turn, q.xyz), q.w - dot(half_turn, q.xyz)};
}

/// The vector part of `to × from⁻¹`.
template <class R>
HWY_INLINE V3<R> half_turn_between(const V4<R>& from, const V4<R>& to) {
  return to.xyz * from.w - from.xyz * to.w + cross(from.xyz, to.xyz);
}

template <class R>
HWY_INLINE V3<R> corrected_spin(const V4<R>& orientation, const V4<R>& predicted, const V3<R>& spin, float substep) {
  // Past a radian in a substep, a turn no longer follows its spin, which could then grow without bound.
  const R most(1 / substep);
  return max(min(spin + half_turn_between(predicted, orientation) * R(2 / substep), V3<R>{most, most, most}),
             V3<R>{-most, -most, -most});
}

// The inertia is the same about every axis, so there is no gyroscopic term.
template <class R>
HWY_INLINE V4<R> predict_turn(const V4<R>& orientation, V3<R>& spin, R inverse_mass, float decay, float substep) {
  spin = spin * select(inverse_mass > R(0), R(decay), R(1));
  return nudged(orientation, spin * R(substep / 2));
}

template <bool Correct, bool Predict>
struct Kernel<Spin<Correct, Predict>> {
  template <class R>
  static HWY_INLINE void apply(const Spin<Correct, Predict>& job, std::uint32_t slot) {
    using L = Lanes<R>;
    V4<R> orientation = L::load(job.orientations + slot);
    V3<R> spin = L::load(job.spins + slot).xyz;
    if constexpr (Correct) spin = corrected_spin(orientation, L::load(job.predicted + slot), spin, job.substep);
    if constexpr (Predict) {
      orientation = unit(predict_turn(orientation, spin, L::load(job.positions + slot).w, job.decay, job.substep));
      L::store(orientation, job.predicted + slot);
    } else {
      orientation = unit(orientation);
    }
    L::store(orientation, job.orientations + slot);
    L::store({spin, R(0)}, job.spins + slot);
  }
};

template <class R>
struct RodEnds {
  V4<R> particles[2];
  V4<R> orientations[2];
};

/// Impulses on the first end. The second takes the opposite `pull` and `bending`, and the same `leverage`.
template <class R>
struct RodImpulse {
  V3<R> pull;
  V3<R> leverage;
  V3<R> bending;
};

/// A vector constraint with one weight and compliance along the rod, and another across it.
template <class R>
struct Anisotropy {
  R weight_along;
  R weight_across;
  R along;
  R across;
};

template <class R, std::size_t Count, bool Kept>
HWY_INLINE V3<R> resist(V3<R> error, const V3<R>& axis, R per_axis_squared, const Anisotropy<R>& c, float share,
                        Multipliers<R, Count, Kept>& multipliers, std::size_t first) {
  if constexpr (Kept) {
    const V3<R> kept = {multipliers.values[first], multipliers.values[first + 1], multipliers.values[first + 2]};
    error = error + kept * c.across + axis * (dot(kept, axis) * per_axis_squared * (c.along - c.across));
  }
  const R along = R(share) / (c.weight_along + c.along + R(1e-20F));
  const R across = R(share) / (c.weight_across + c.across + R(1e-20F));
  const V3<R> impulse = error * across + axis * (dot(error, axis) * per_axis_squared * (along - across));
  multipliers.subtract(impulse.x, first);
  multipliers.subtract(impulse.y, first + 1);
  multipliers.subtract(impulse.z, first + 2);
  return impulse;
}

/// An element's rest shape in the world, and its ends' turn less that at rest.
template <class R>
struct RodRest {
  V3<R> edge;
  V3<R> misturn;
};

// By a quaternion whose squared length is 2 / scale.
template <class R>
HWY_INLINE V3<R> turned_field(const V4<R>& q, R scale, const R* field) {
  const V3<R> v = {field[0], field[1], field[2]};
  const V3<R> swing = cross(q.xyz, v);
  return v + (swing * q.w + cross(q.xyz, swing)) * scale;
}

// With R the mean of the two frames: R edge, and 2 vec(q_b q_a⁻¹) − R turn.
template <class R>
HWY_INLINE RodRest<R> rest_of(const V4<R>& a, const V4<R>& b, const R* fields, bool turned) {
  const V4<R> sum = {a.xyz + b.xyz, a.w + b.w};
  const R scale = R(2) / (dot(sum.xyz, sum.xyz) + sum.w * sum.w + R(1e-6F));
  const V3<R> half = half_turn_between(a, b);
  RodRest<R> rest = {turned_field(sum, scale, fields + RodElement::edge), half + half};
  if (turned) rest.misturn = rest.misturn - turned_field(sum, scale, fields + RodElement::turn);
  return rest;
}

// C = (b − a) − edge, and then C = misturn.
template <class R, class M>
HWY_INLINE RodImpulse<R> solve_element(const RodEnds<R>& ends, const RodRest<R>& rest, const R* fields,
                                       const RodElement::Uniforms& u, M& multipliers) {
  using E = RodElement;
  const V4<R>* p = ends.particles;
  const V3<R>& edge = rest.edge;
  const R weight = p[0].w + p[1].w;
  const R first = p[0].w * fields[E::inverse_gyration];
  const R second = p[1].w * fields[E::inverse_gyration + 1];
  const R turning = first + second;
  const V3<R> arm = edge * R(0.5F);
  const R stretch = fields[E::stretch_factor];
  const V3<R> pull = resist(p[1].xyz - p[0].xyz - edge, edge, fields[E::per_length_squared],
                            {weight, weight + turning * dot(arm, arm), stretch * R(u.stretch), stretch * R(u.shear)},
                            u.stretch_share, multipliers, 0);
  const V3<R> leverage = cross(arm, pull);
  const R bend = fields[E::bend_factor];
  return {pull, leverage,
          resist(rest.misturn + leverage * (second - first), edge, fields[E::per_length_squared],
                 {turning, turning, bend * R(u.twist), bend * R(u.bend)}, u.bend_share, multipliers, 3)};
}

// Orientations are left a little long, until the next substep.
template <class R>
HWY_INLINE void apply(const RodImpulse<R>& impulse, const R* fields, RodEnds<R>& ends) {
  V4<R>* p = ends.particles;
  V4<R>* q = ends.orientations;
  p[0].xyz = p[0].xyz + impulse.pull * p[0].w;
  p[1].xyz = p[1].xyz - impulse.pull * p[1].w;
  q[0] = nudged(q[0], (impulse.leverage + impulse.bending) * (p[0].w * fields[RodElement::inverse_gyration] * R(0.5F)));
  q[1] = nudged(q[1],
                (impulse.leverage - impulse.bending) * (p[1].w * fields[RodElement::inverse_gyration + 1] * R(0.5F)));
}

template <class R>
HWY_INLINE RodEnds<R> gather_ends(const Float4* positions, const Float4* orientations, const Block<RodElement>& block,
                                  std::uint32_t lane) {
  using L = Lanes<R>;
  return {{L::gather(positions, &block.offsets[0][lane]), L::gather(positions, &block.offsets[1][lane])},
          {L::gather(orientations, &block.offsets[0][lane]), L::gather(orientations, &block.offsets[1][lane])}};
}

template <class R, bool Kept>
HWY_INLINE void project_elements(const Block<RodElement>& block, std::uint32_t lane, const RodSweep& rod, float* stored,
                                 const RodElement::Uniforms& uniforms) {
  using L = Lanes<R>;
  const Sweep& sweep = rod.sweep;
  const bool parallel = sweep.frozen[0] != nullptr;
  RodEnds<R> ends = gather_ends<R>(parallel ? sweep.frozen[0] : sweep.positions[0],
                                   parallel ? rod.frozen_orientations : rod.orientations, block, lane);
  R fields[RodElement::field_count];
  for (std::size_t i = 0; i < RodElement::field_count; ++i) fields[i] = L::load(&block.fields[i][lane]);
  Multipliers<R, RodElement::multiplier_count, Kept> multipliers{};
  for (std::size_t i = 0; Kept && i < RodElement::multiplier_count; ++i)
    multipliers.values[i] = sweep.first_iteration ? R(0) : L::load(stored + i * block_lanes + lane);
  const RodImpulse<R> impulse =
      solve_element(ends, rest_of(ends.orientations[0], ends.orientations[1], fields, uniforms.turned), fields,
                    uniforms, multipliers);
  for (std::size_t i = 0; Kept && i < RodElement::multiplier_count; ++i)
    L::store(multipliers.values[i], stored + i * block_lanes + lane);
  if (parallel) ends = gather_ends<R>(sweep.positions[0], rod.orientations, block, lane);
  apply(impulse, fields, ends);
  for (std::size_t end = 0; end < 2; ++end) {
    L::scatter(ends.particles[end], sweep.positions[0], &block.offsets[end][lane]);
    L::scatter(ends.orientations[end], rod.orientations, &block.offsets[end][lane]);
  }
}

template <class R, bool Kept>
void project_rod_as(std::span<const Block<RodElement>> blocks, const RodSweep rod,
                    const RodElement::Uniforms uniforms) {
  float* stored = rod.sweep.multipliers;
  for (const Block<RodElement>& block : blocks) {
    for (std::uint32_t lane = 0; lane < block_lanes && !block.is_spare(lane); lane += Lanes<R>::count)
      project_elements<R, Kept>(block, lane, rod, stored, uniforms);
    if constexpr (Kept) stored += RodElement::multiplier_count * block_lanes;
  }
}

template <class R>
void project_rod(std::span<const Block<RodElement>> blocks, const RodSweep& rod, const RodElement::Uniforms& uniforms) {
  (rod.sweep.multipliers != nullptr ? project_rod_as<R, true> : project_rod_as<R, false>)(blocks, rod, uniforms);
}

}  // namespace supple::HWY_NAMESPACE
#endif
