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
    Vec3 per_along;  ///< That over its squared length.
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

template <class R>
HWY_INLINE R squared_distance_to(const LimbCulling::Limb& limb, const V3<R>& point) {
  const V3<R> from = point - splat<R>(limb.start);
  const V3<R> away = from - splat<R>(limb.along) * clamp(dot(from, splat<R>(limb.per_along)), R(0), R(1));
  return dot(away, away);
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
      R distances[most_runs * each];
      R least(limb.squared_furthest);
      for (std::size_t i = 0; i < runs * each; ++i)
        least = min(distances[i] = squared_distance_to(limb, points[i]), least);
      if (!any(least < R(limb.squared_furthest))) continue;
      for (std::size_t run = 0; run < runs; ++run) {
        const bool crowded = (masks[run] & (masks[run] - 1)) != 0;
        const R limit(crowded ? limb.squared_furthest : limb.squared_reach);
        bool near = false;
        for (std::size_t i = 0; i < each; ++i) near |= any(distances[run * each + i] < limit);
        masks[run] |= (near ? 1U : 0U) << index;
      }
    }
    out = std::copy_n(masks, runs, out);
  }
  if ((range.end - range.first) % block_lanes != 0) *out = ~0U;
}

}  // namespace supple::HWY_NAMESPACE
#endif
