// The pin constraint: a particle is drawn to a point in a moving frame.
#ifndef SUPPLE_PIN_H
#define SUPPLE_PIN_H

#include "block.h"

namespace supple {

struct Pin {
  static constexpr std::size_t arity = 1;
  static constexpr std::size_t multiplier_count = 3;
  static constexpr bool spans_actors = false;
  /// The point, in the frame.
  enum Field : std::size_t { local_x, local_y, local_z, field_count };

  struct Uniforms {
    Vec3 origin;
    std::array<Vec3, 3> axes;
    float compliance;  ///< Over the substep squared.
  };
};

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

/// Δλ for a constraint whose error is a vector, with one multiplier for each axis.
template <class R, class M>
HWY_INLINE V3<R> close_gap(const V3<R>& gap, R weight, R compliance, M& multipliers) {
  const R scale = select(weight > R(0), multipliers.relaxation / (weight + compliance + R(tiny)), R(0));
  V3<R> change = V3<R>{multipliers.residual(gap.x, compliance, 0), multipliers.residual(gap.y, compliance, 1),
                       multipliers.residual(gap.z, compliance, 2)} *
                 scale;
  multipliers.subtract(change.x, 0);
  multipliers.subtract(change.y, 1);
  multipliers.subtract(change.z, 2);
  return change;
}

// C = x − target
template <>
struct Kernel<Pin> {
  template <class R, class M>
  static HWY_INLINE void project(const V4<R>* p, const R* fields, const auto& u, M& multipliers, Impulse<R>* out) {
    const V3<R> target = splat<R>(u.origin) + splat<R>(u.axes[0]) * fields[Pin::local_x] +
                         splat<R>(u.axes[1]) * fields[Pin::local_y] + splat<R>(u.axes[2]) * fields[Pin::local_z];
    out[0] = {close_gap(p[0].xyz - target, p[0].w, R(u.compliance), multipliers), R(-1)};
  }
};

}  // namespace supple::HWY_NAMESPACE
#endif
