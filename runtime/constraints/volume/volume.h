// The volume constraint: a closed piece keeps the air inside it.
#ifndef SUPPLE_VOLUME_H
#define SUPPLE_VOLUME_H

#include "block.h"

namespace supple {

/// The fastest that a change of pressure moves a surface, m/s.
inline constexpr double inflation_speed = 1;

/// What a tile's particles add to their piece. Each goes to the lane of its slot, so the order of adding is the same
/// for any vector width. Moments are about the piece's pivot, as things stood at the start of the substep.
struct PieceSums {
  enum Term : std::size_t {
    scalars,   ///< 18 V, 36 Σ w |∇V|², and the mass.
    moment,    ///< Σ m x
    squares,   ///< Σ m (x², y², z²)
    products,  ///< Σ m (yz, zx, xy)
    torque,    ///< Σ m x × Δx, over the moves that constraints have made in this substep.
    swirl,     ///< The same for an inflation of size one.
    term_count
  };
  alignas(32) std::array<Rows<3>, term_count> rows;
};

struct SumPiece {
  const Float4* positions;
  const Float4* previous;
  const Float4* velocities;
  const Float4* normals;  ///< As `Face` sums them, which is 6 ∇V.
  Vec3 pivot;
  float substep;
  std::uint32_t first_slot;
  PieceSums* sums;
};

/// What a piece does to its particles.
struct Inflation {
  /// What it can turn about: its centre of mass, its one held particle, or nothing.
  enum class Freedom : std::uint8_t { loose, pinned, clamped };

  std::uint32_t pivot = 0;  ///< That held particle, or any of its slots.
  Freedom freedom = Freedom::loose;
  float size = 0;  ///< Δλ / 6
  Vec3 turn;
  Vec3 centre;
};

struct Inflate {
  Float4* positions;
  const Float4* previous;
  const Float4* normals;
  Inflation by;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

// V is cubic in the positions, so V = ⅓ Σ x · ∇V.
template <>
struct Kernel<SumPiece> {
  template <class R>
  static HWY_INLINE std::array<V3<R>, PieceSums::term_count> terms(const auto& job, auto slot, const V3<R>& pivot) {
    using L = Lanes<R>;
    const V4<R> p = L::load(job.positions + slot);
    const V3<R> before = L::load(job.previous + slot).xyz;
    const V3<R> normal = L::load(job.normals + slot).xyz;
    const V3<R> move = p.xyz - (before + L::load(job.velocities + slot).xyz * R(job.substep));
    const V3<R> arm = before - pivot;
    const R mass = select(p.w > R(0), R(1) / max(p.w, R(tiny)), R(0));
    const V3<R> moment = arm * mass;
    return {{{dot(p.xyz - pivot, normal), p.w * dot(normal, normal), mass},
             moment,
             each_times(moment, arm),
             {moment.y * arm.z, moment.z * arm.x, moment.x * arm.y},
             cross(moment, move),
             cross(arm, normal)}};
  }

  template <class R>
  static HWY_INLINE void apply(const SumPiece& job, std::uint32_t slot) {
    const std::array own = terms<R>(job, slot, splat<R>(job.pivot));
    const std::uint32_t lane = (slot - job.first_slot) % block_lanes;
    HWY_UNROLL(6)
    for (std::size_t i = 0; i < own.size(); ++i)
      store_rows(load_rows<R>(job.sums->rows[i], lane) + own[i], job.sums->rows[i], lane);
  }
};

// C = V − pressure × V₀,  Δx = w ∇V Δλ  (Müller et al. 2007)
template <>
struct Kernel<Inflate> {
  template <class R>
  static HWY_INLINE void inflate(const auto& job, auto slot, R size, const V3<R>& turn, const V3<R>& centre) {
    using L = Lanes<R>;
    const V4<R> p = L::load(job.positions + slot);
    const V3<R> move =
        L::load(job.normals + slot).xyz * (p.w * size) + cross(turn, L::load(job.previous + slot).xyz - centre);
    L::store({select(p.w > R(0), p.xyz + move, p.xyz), p.w}, job.positions + slot);
  }

  template <class R>
  static HWY_INLINE void apply(const Inflate& job, std::uint32_t slot) {
    inflate(job, slot, R(job.by.size), splat<R>(job.by.turn), splat<R>(job.by.centre));
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
