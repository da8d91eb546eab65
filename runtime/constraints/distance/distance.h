// The distance constraint: an edge keeps its length.
#ifndef SUPPLE_DISTANCE_H
#define SUPPLE_DISTANCE_H

#include "block.h"

namespace supple {

struct Distance {
  static constexpr std::size_t arity = 2;
  static constexpr std::size_t multiplier_count = 1;
  static constexpr bool spans_actors = false;
  static constexpr bool staged = true;
  enum Field : std::size_t { rest_length, compliance_factor, field_count };

  struct Uniforms {
    float compliance;  ///< Over the substep squared.
    float shortest;    ///< The share of its length down to which an edge is slack.
    float lag = 0;     ///< See stiffness_caps.h.
    /// The load at which an edge buckles, times its length and the substep squared...
    float buckling = 1e20F;
    float crush = 0;  ///< ...and the share of its length that it can then lose. Zero if it never buckles.
    bool operator==(const Uniforms&) const = default;
  };
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

// C = |a − b| − clamp(|a − b|, shortest × rest, rest),  Δλ = −(C + α̃λ) / (wa + wb + α̃)  (Macklin et al. 2016)
// An edge stands for a strip of cloth, which bows out at Euler's load and then resists no harder (Choi and Ko 2002).
template <>
struct Kernel<Distance> {
  /// What multiplies b − a. `weight` is wa + wb.
  template <class R, class M>
  static HWY_INLINE R size_of(R length, R weight, const R* fields, const auto& u, M& multipliers) {
    const R rest = fields[Distance::rest_length];
    // Both branches give the same bits, and the compiler takes the choice out of the loop.
    const R error = length - (surely(u.shortest == 1) ? rest : clamp(length, rest * R(u.shortest), rest));
    const R compliance = max(fields[Distance::compliance_factor] * R(u.compliance) - weight * R(u.lag), R(0));
    R residual = multipliers.residual(error, compliance);
    // One division serves for both Δλ and the unit direction. The floor keeps two held or coincident ends finite.
    R divisor = (weight + compliance) * length;
    if (!surely(u.crush == 0)) {
      const R bowed = (multipliers.values[0] * rest - R(u.buckling)) * (weight + compliance);
      residual = min(max(residual * rest, bowed), (residual + rest * R(u.crush)) * rest);
      divisor = divisor * rest;
    }
    R size = residual * multipliers.relaxation / max(divisor, R(1e-20F));
    multipliers.subtract(size * length);
    return size;
  }

  template <class R, class M>
  static HWY_INLINE void project(const V4<R>* p, const R* fields, const auto& u, M& multipliers, Impulse<R>* out) {
    const V3<R> apart = p[1].xyz - p[0].xyz;
    const R size = size_of(sqrt(dot(apart, apart)), p[0].w + p[1].w, fields, u, multipliers);
    out[0] = {apart, size};
    out[1] = {apart, -size};
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
