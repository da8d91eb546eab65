// Finds which of a tile's particles are near which spheres and capsules, such as a character's, in one pass.
#ifndef SUPPLE_LIMB_CULLING_H
#define SUPPLE_LIMB_CULLING_H

#include <algorithm>

#include "block.h"

namespace supple {

struct LimbCulling {
  static constexpr std::size_t most_limbs = 32;
  struct Limb {
    Vec3 start;
    Vec3 along;
    float per_squared_length;
    /// A particle that starts the substep further from the segment cannot touch it, unless two other limbs push it.
    float squared_reach;
    float squared_furthest;  ///< However many do.
  };

  const Float4* previous;
  std::span<const Limb> limbs;
  /// Receives a bit for each limb, for each run of `block_lanes` slots. Runs are the same for every vector width.
  std::uint32_t* masks;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

// Whether any of a run's particles is within this of the limb.
template <class R>
HWY_INLINE bool is_within(const V3<R>* run, const LimbCulling::Limb& limb, float squared_distance) {
  bool near = false;
  for (std::uint32_t i = 0; i < block_lanes / Lanes<R>::count; ++i) {
    const V3<R> from = run[i] - splat<R>(limb.start);
    const V3<R> along = splat<R>(limb.along);
    const V3<R> away = from - along * clamp(dot(from, along) * R(limb.per_squared_length), R(0), R(1));
    near |= any(dot(away, away) < R(squared_distance));
  }
  return near;
}

template <class R>
void cull_limbs(const LimbCulling& job, SlotRange range) {
  using L = Lanes<R>;
  constexpr std::size_t most_runs = 32;
  constexpr std::size_t each = block_lanes / L::count;
  std::uint32_t* out = job.masks;
  for (std::uint32_t first = range.first; range.end - first >= block_lanes;) {
    const std::size_t runs = std::min<std::size_t>((range.end - first) / block_lanes, most_runs);
    V3<R> points[most_runs * each];
    for (std::size_t i = 0; i < runs * each; ++i, first += L::count) points[i] = L::load(job.previous + first).xyz;
    std::uint32_t masks[most_runs] = {};
    for (std::size_t index = 0; index < job.limbs.size(); ++index) {
      const LimbCulling::Limb limb = job.limbs[index];
      for (std::size_t run = 0; run < runs; ++run) {
        const bool crowded = (masks[run] & (masks[run] - 1)) != 0;
        masks[run] |=
            (is_within(points + run * each, limb, crowded ? limb.squared_furthest : limb.squared_reach) ? 1U : 0U)
            << index;
      }
    }
    out = std::copy_n(masks, runs, out);
  }
  if ((range.end - range.first) % block_lanes != 0) *out = ~0U;
}

}  // namespace supple::HWY_NAMESPACE
#endif
