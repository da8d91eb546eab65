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
  struct Uniforms {
    float reach;       ///< One plus the strain allowed.
    float compliance;  ///< Over the substep squared.
    bool operator==(const Uniforms&) const = default;
  };

  Float4* positions;
  /// Where the anchors are in this substep; `w` is positive for those that are held.
  const Float4* anchors;
  std::array<const std::uint32_t*, 2> anchor_offsets;
  std::array<const float*, 2> lengths;
  std::size_t layer_count;
  std::array<float*, 2> multipliers;  ///< Null with one iteration.
  bool first_iteration;
  bool parallel;
  float relaxation;
  Uniforms uniforms;
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

// C = max(0, |x − anchor| − length). Only the particle moves (Kim et al. 2012).
template <>
struct Kernel<Tether> {
  /// How far the particle moves. `pull` is the multiplier, which is never negative.
  template <class R>
  static HWY_INLINE V3<R> draw_in(const V4<R>& particle, R weight, const V4<R>& anchor, R length, const auto& u,
                                  auto relaxation, R& pull) {
    const V3<R> towards = anchor.xyz - particle.xyz;
    const R distance = sqrt(dot(towards, towards));
    const R residual = distance - length * R(u.reach) - R(u.compliance) * pull;
    const R wanted = residual * R(relaxation) / max(weight + R(u.compliance), R(1e-12F));
    const R change = select(anchor.w > R(0), max(wanted, -pull), R(0));
    pull = pull + change;
    return towards * (change * particle.w / (distance + R(tiny)));
  }

  template <class R>
  static HWY_INLINE void apply(const Tether& job, std::uint32_t slot) {
    using L = Lanes<R>;
    const V4<R> before = L::load(job.positions + slot);
    const R weight = before.w * R(job.parallel ? static_cast<float>(job.layer_count) : 1.0F);
    V4<R> now = before;
    for (std::size_t layer = 0; layer < job.layer_count; ++layer) {
      R pull = job.first_iteration ? R(0) : L::load(job.multipliers[layer] + slot);
      const V4<R> seen = {select(R(job.parallel ? 1.0F : 0.0F) > R(0), before.xyz, now.xyz), now.w};
      now.xyz = now.xyz + draw_in(seen, weight, L::gather(job.anchors, job.anchor_offsets[layer] + slot),
                                  L::load(job.lengths[layer] + slot), job.uniforms, job.relaxation, pull);
      if (job.multipliers[layer] != nullptr) L::store(pull, job.multipliers[layer] + slot);
    }
    L::store(now, job.positions + slot);
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
