// The tether constraint: a particle stays within reach of held ones.
#ifndef SUPPLE_TETHER_H
#define SUPPLE_TETHER_H

#include "block.h"

namespace supple {

/// The tethers of every particle of an actor.
struct TetherSet {
  struct Layer {
    std::vector<std::uint32_t> anchor_offsets;  ///< Into an array that has one entry for each of `anchors`.
    std::vector<float> lengths;
  };

  std::vector<std::uint32_t> anchors;  ///< Slots.
  /// To the nearest cluster of anchors, then to the next.
  std::vector<Layer> layers;
};

struct Tether {
  Float4* positions;
  /// Where the anchors are in this substep; `w` is positive for those that are held.
  const Float4* anchors;
  std::array<const std::uint32_t*, 2> anchor_offsets;
  std::array<const float*, 2> lengths;
  std::size_t layer_count;
  std::array<float*, 2> multipliers;  ///< Null with one iteration.
  bool first_iteration;
  bool parallel;
  float reach;       ///< One plus the strain allowed.
  float compliance;  ///< Over the substep squared.
  float relaxation;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

// C = max(0, |x − anchor| − length). Only the particle moves (Kim et al. 2012).
template <>
struct Kernel<Tether> {
  template <class R>
  static HWY_INLINE void apply(const Tether& job, std::uint32_t slot) {
    using L = Lanes<R>;
    const V4<R> before = L::load(job.positions + slot);
    const R weight = before.w * R(job.parallel ? static_cast<float>(job.layer_count) : 1.0F);
    V3<R> position = before.xyz;
    for (std::size_t layer = 0; layer < job.layer_count; ++layer) {
      const V4<R> anchor = L::gather(job.anchors, job.anchor_offsets[layer] + slot);
      const V3<R> away = (job.parallel ? before.xyz : position) - anchor.xyz;
      const R distance = sqrt(dot(away, away));
      const R error = distance - L::load(job.lengths[layer] + slot) * R(job.reach);
      const R pull = job.first_iteration ? R(0) : L::load(job.multipliers[layer] + slot);
      const R wanted =
          (error - R(job.compliance) * pull) * R(job.relaxation) / max(weight + R(job.compliance), R(1e-12F));
      const R change = select(anchor.w > R(0), max(wanted, -pull), R(0));
      position = position - away * (change * before.w / (distance + R(tiny)));
      if (job.multipliers[layer] != nullptr) L::store(pull + change, job.multipliers[layer] + slot);
    }
    L::store({position, before.w}, job.positions + slot);
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
