// Moves particles through a substep, before and after the constraints.
#ifndef SUPPLE_INTEGRATION_H
#define SUPPLE_INTEGRATION_H

#include "block.h"
#include "supple/geometry/bounds.h"

namespace supple {

/// A particle is three `Float4`: its position with its inverse mass in `w`, the same at the start of the substep, and
/// its velocity with zero in `w`.
struct Integration {
  Float4* positions;
  Float4* previous;
  Float4* velocities;
  const Float4* accelerations;  ///< From force zones. May be null.
  Vec3 gravity;
  float decay;  ///< The share of its velocity that a particle keeps in a substep.
  float substep;
};

/// What a run of particles did in a step, along each axis.
struct Motion {
  Float4 low;
  Float4 high;
  Float4 farthest_move;
  bool finite;

  Box bounds() const { return {low.xyz(), high.xyz()}; }
  float travel() const { return std::max({farthest_move.x, farthest_move.y, farthest_move.z}); }
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

// Adds what the constraints did to the velocity: v += (x − x_predicted) / h. Taking (x − x_previous) / h instead
// would feed the rounding of positions back into free flight, and bias the rate of fall on many substeps.
template <class P, class S>
HWY_INLINE P corrected(P position, P previous, P velocity, S step, S per_step) {
  return velocity + (position - (previous + velocity * step)) * per_step;
}

// Symplectic Euler. Held particles keep the velocity that their attachment gave them.
template <class R, bool Correct, bool Predict>
HWY_INLINE std::uint32_t integrate_packed(const Integration job, SlotRange range) {
  using L = Lanes<R>;
  const float h = job.substep;
  const auto step = L::repeat({h, h, h, 0});
  const auto per_step = L::repeat({1 / h, 1 / h, 1 / h, 0});
  const auto decay = L::repeat({job.decay, job.decay, job.decay, 0});
  const auto fall = L::repeat(with_w(job.gravity * h, 0));
  std::uint32_t slot = range.first;
  for (; slot + L::packed_count <= range.end; slot += L::packed_count) {
    const auto position = L::load_packed(job.positions + slot);
    auto velocity = L::load_packed(job.velocities + slot);
    if constexpr (Correct)
      velocity = corrected(position, L::load_packed(job.previous + slot), velocity, step, per_step);
    if constexpr (Predict) {
      auto free = velocity * decay + fall;
      if (job.accelerations != nullptr) free = free + L::load_packed(job.accelerations + slot) * step;
      velocity = L::where_w_positive(position, free, velocity);
      L::store_packed(position, job.previous + slot);
      L::store_packed(position + velocity * step, job.positions + slot);
    }
    L::store_packed(velocity, job.velocities + slot);
  }
  return slot;
}

/// `Correct` ends a substep and `Predict` starts one. Together they take one trip through memory.
template <class R, bool Correct, bool Predict>
void integrate(const Integration& job, SlotRange range) {
  integrate_packed<float, Correct, Predict>(job, {integrate_packed<R, Correct, Predict>(job, range), range.end});
}

// For a few kilobytes, the C library's copy is several times slower than this on some CPUs.
template <class R>
void copy_particles(const Float4* from, Float4* to, SlotRange range) {
  using L = Lanes<R>;
  std::uint32_t slot = range.first;
  for (; slot + L::packed_count <= range.end; slot += L::packed_count)
    L::store_packed(L::load_packed(from + slot), to + slot);
  for (; slot < range.end; ++slot) to[slot] = from[slot];
}

template <class R>
HWY_INLINE std::uint32_t measure_packed(const Float4* positions, const Float4* starts, SlotRange range,
                                        Motion& motion) {
  using L = Lanes<R>;
  const auto zero = L::repeat({0, 0, 0, 0});
  auto low = L::repeat(motion.low);
  auto high = L::repeat(motion.high);
  auto farthest = L::repeat(motion.farthest_move);
  auto poison = zero;  // x × 0 is zero unless x is infinite or a NaN.
  std::uint32_t slot = range.first;
  for (; slot + L::packed_count <= range.end; slot += L::packed_count) {
    const auto position = L::load_packed(positions + slot);
    const auto move = position - L::load_packed(starts + slot);
    low = min(low, position);
    high = max(high, position);
    farthest = max(farthest, max(move, zero - move));
    poison = poison + position * zero;
  }
  Float4 parts[4][L::packed_count];
  L::store_packed(low, parts[0]);
  L::store_packed(high, parts[1]);
  L::store_packed(farthest, parts[2]);
  L::store_packed(poison, parts[3]);
  for (std::uint32_t i = 0; i < L::packed_count; ++i) {
    motion = {min(motion.low, parts[0][i]), max(motion.high, parts[1][i]), max(motion.farthest_move, parts[2][i]),
              motion.finite && parts[3][i].xyz() == Vec3{}};
  }
  return slot;
}

template <class R>
Motion measure_motion(const Float4* positions, const Float4* starts, SlotRange range) {
  Motion motion = {positions[range.first], positions[range.first], {0, 0, 0, 0}, true};
  measure_packed<float>(positions, starts, {measure_packed<R>(positions, starts, range, motion), range.end}, motion);
  return motion;
}

}  // namespace supple::HWY_NAMESPACE
#endif
