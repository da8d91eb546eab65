// How far behind its predicted motion a rope's segment takes its force, which makes the chain's step second order.
#ifndef SUPPLE_SEGMENT_LAG_H
#define SUPPLE_SEGMENT_LAG_H

#include "block.h"

namespace supple {

/// A segment that turns this far in a substep is half way to implicit Euler's step, rad.
inline constexpr float wild_turn = 0.06F;

/// For a run of segments. Each pair of arrays is for their starts and their ends.
struct SegmentLag {
  std::array<const Float4*, 2> previous;
  std::array<const Float4*, 2> velocities;
  std::array<const Float4*, 2> last_velocities;
  Float4* lags;      ///< Across the segment, and in `w` along it.
  Float4* measures;  ///< Its length, and the squares of its ends' relative speed and of the change in that across it.
  float substep;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <>
struct Kernel<SegmentLag> {
  template <class R>
  static HWY_INLINE V3<R> across(const std::array<const Float4*, 2>& ends, std::uint32_t slot) {
    return Lanes<R>::load(ends[1] + slot).xyz - Lanes<R>::load(ends[0] + slot).xyz;
  }

  template <class R>
  static HWY_INLINE void apply(const SegmentLag& job, std::uint32_t slot) {
    const V3<R> edge = across<R>(job.previous, slot);
    const V3<R> velocity = across<R>(job.velocities, slot);
    const V3<R> last = across<R>(job.last_velocities, slot);
    const R size = sqrt(dot(edge, edge));
    const V3<R> direction = edge * (R(1) / (size + R(1e-20F)));
    const R squared = dot(velocity, velocity);
    // The velocity counts for the whole substep only as far as it was there in the last one too.
    const R lasting = clamp(dot(last, velocity), R(0), squared);
    const R moved = squared * R(job.substep * job.substep);
    const R wild = size * size * R(wild_turn * wild_turn);
    const R time = R(job.substep) * lasting * (wild * wild) / (squared * (wild * wild + moved * moved) + R(1e-36F));
    const R along = dot(velocity, direction);
    const V3<R> change = cross(velocity - last, direction);
    Lanes<R>::store({(velocity - direction * along) * time, along * time}, job.lags + slot);
    Lanes<R>::store({{size, squared, dot(change, change)}, R(0)}, job.measures + slot);
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
