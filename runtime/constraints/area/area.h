// The area constraint: a triangle keeps its area.
#ifndef SUPPLE_AREA_H
#define SUPPLE_AREA_H

#include "block.h"

namespace supple {

struct Area {
  static constexpr std::size_t arity = 3;
  static constexpr std::size_t multiplier_count = 1;
  static constexpr bool spans_actors = false;
  enum Field : std::size_t { rest_area, field_count };

  struct Uniforms {
    float compliance;  ///< For each square metre, over the substep squared.
  };
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

// C = |(b − a) × (c − a)| / 2 − rest,  ∇ₐC = n̂ × (c − b) / 2  (Macklin et al. 2016)
template <>
struct Kernel<Area> {
  template <class R, class M>
  static HWY_INLINE void project(const V4<R>* p, const R* fields, const auto& u, M& multipliers, Impulse<R>* out) {
    const V3<R> normal = cross(p[1].xyz - p[0].xyz, p[2].xyz - p[0].xyz);
    const R twice = sqrt(dot(normal, normal));
    const V3<R> half = normal * (R(0.5F) / (twice + R(tiny)));
    const V3<R> slopes[] = {cross(half, p[2].xyz - p[1].xyz), cross(half, p[0].xyz - p[2].xyz),
                            cross(half, p[1].xyz - p[0].xyz)};
    R weight(0);
    for (std::size_t i = 0; i < Area::arity; ++i) weight = weight + p[i].w * dot(slopes[i], slopes[i]);
    // A triangle that has shrunk to a point has almost no slope, and a whole step along that would fling its corners.
    const R rest = fields[Area::rest_area];
    const R least = (p[0].w + p[1].w + p[2].w) * rest * R(0.1F) + R(1e-20F);
    const R compliance = rest * R(u.compliance);
    const R size = multipliers.residual(twice * R(0.5F) - rest, compliance) * multipliers.relaxation /
                   (max(weight, least) + compliance);
    multipliers.subtract(size);
    for (std::size_t i = 0; i < Area::arity; ++i) out[i] = {slopes[i], -size};
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
