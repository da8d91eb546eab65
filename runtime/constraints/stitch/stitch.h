// The stitch constraint: two particles, of one actor or two, are drawn together.
#ifndef SUPPLE_STITCH_H
#define SUPPLE_STITCH_H

#include "block.h"

namespace supple {

struct Stitch {
  static constexpr std::size_t arity = 2;
  static constexpr std::size_t multiplier_count = 3;
  static constexpr bool spans_actors = true;
  enum Field : std::size_t { first_gap, field_count };

  struct Uniforms {
    Vec3 second_origin;  ///< From the origin of the first actor.
    /// One for an actor that moves, zero for one that is paused.
    std::array<float, 2> mobility;
    float closed;      ///< How far the thread has been drawn in, m.
    float compliance;  ///< Over the substep squared.
  };
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

// C = d (1 − slack / |d|) for d = a − b longer than the slack, which shrinks to zero as the seam closes.
template <>
struct Kernel<Stitch> {
  template <class R, class M>
  static HWY_INLINE void project(const V4<R>* p, const R* fields, const auto& u, M& multipliers, Impulse<R>* out) {
    const V3<R> apart = p[0].xyz - p[1].xyz - splat<R>(u.second_origin);
    const R slack = max(fields[Stitch::first_gap] - R(u.closed), R(0));
    const R excess = max(R(1) - slack / (sqrt(dot(apart, apart)) + R(1e-20F)), R(0));
    const R weight = p[0].w * R(u.mobility[0]) + p[1].w * R(u.mobility[1]);
    const V3<R> change = close_gap(apart * excess, weight, R(u.compliance), multipliers);
    out[0] = {change, R(-u.mobility[0])};
    out[1] = {change, R(u.mobility[1])};
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
