// Angles, quaternions and inertia tensors over the kernels' number types. A quaternion is a `V4`.
//
// Highway compiles this file once for each instruction set.
#if defined(SUPPLE_ROTATIONS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SUPPLE_ROTATIONS_INL_H
#undef SUPPLE_ROTATIONS_INL_H
#else
#define SUPPLE_ROTATIONS_INL_H
#endif

#include "lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace supple::HWY_NAMESPACE {

inline constexpr float pi = 3.14159265F;

// Abramowitz and Stegun 4.4.47 on the first octant. The error is under 2e-5 radians.
template <class R>
HWY_INLINE R angle_of(R y, R x) {
  const R ratio = min(abs(x), abs(y)) / (max(abs(x), abs(y)) + R(tiny));
  const R s = ratio * ratio;
  R angle =
      ratio * (R(0.9998660F) + s * (R(-0.3302995F) + s * (R(0.1801410F) + s * (R(-0.0851330F) + s * R(0.0208351F)))));
  angle = select(abs(y) > abs(x), R(pi / 2) - angle, angle);
  angle = select(x < R(0), R(pi) - angle, angle);
  return select(y < R(0), -angle, angle);
}

/// Applies `b` first.
template <class R>
HWY_INLINE V4<R> compose(const V4<R>& a, const V4<R>& b) {
  return {b.xyz * a.w + a.xyz * b.w + cross(a.xyz, b.xyz), a.w * b.w - dot(a.xyz, b.xyz)};
}
template <class R>
HWY_INLINE V4<R> inverse(const V4<R>& q) {
  return {{-q.xyz.x, -q.xyz.y, -q.xyz.z}, q.w};
}
template <class R>
HWY_INLINE V4<R> unit(const V4<R>& q) {
  const R scale = R(1) / sqrt(dot(q.xyz, q.xyz) + q.w * q.w);
  return {q.xyz * scale, q.w * scale};
}
template <class R>
HWY_INLINE V3<R> rotate(const V4<R>& q, const V3<R>& v) {
  const V3<R> twice = cross(q.xyz, v + v);
  return v + twice * q.w + cross(q.xyz, twice);
}

/// The turn by a rotation vector, not yet of unit length. It is exact to the fifth order, and never past half a turn.
template <class R>
HWY_INLINE V4<R> turn_by(const V3<R>& radians) {
  return {radians * (R(0.5F) + dot(radians, radians) * R(1.0F / 24)), R(1)};
}

/// The columns of a rotation matrix.
template <class R>
struct Axes {
  V3<R> x;
  V3<R> y;
  V3<R> z;
};

template <class R>
HWY_INLINE Axes<R> axes_of(const V4<R>& q) {
  const V3<R> v = q.xyz;
  const V3<R> t = v + v;
  const V3<R> w = t * q.w;
  return {{R(1) - t.y * v.y - t.z * v.z, t.x * v.y + w.z, t.x * v.z - w.y},
          {t.x * v.y - w.z, R(1) - t.x * v.x - t.z * v.z, t.y * v.z + w.x},
          {t.x * v.z + w.y, t.y * v.z - w.x, R(1) - t.x * v.x - t.y * v.y}};
}

template <class R>
HWY_INLINE V3<R> operator*(const Axes<R>& m, const V3<R>& v) {
  return m.x * v.x + m.y * v.y + m.z * v.z;
}

/// A symmetric matrix: its diagonal, and its entries yz, zx and xy.
template <class R>
struct Tensor {
  V3<R> diagonal;
  V3<R> across;
};

template <class R>
HWY_INLINE V3<R> operator*(const Tensor<R>& m, const V3<R>& v) {
  return {m.diagonal.x * v.x + m.across.z * v.y + m.across.y * v.z,
          m.across.z * v.x + m.diagonal.y * v.y + m.across.x * v.z,
          m.across.y * v.x + m.across.x * v.y + m.diagonal.z * v.z};
}

template <class R>
HWY_INLINE Tensor<R> tensor_of(const Axes<R>& m, const V3<R>& principal) {
  const V3<R> x = m.x * principal.x;
  const V3<R> y = m.y * principal.y;
  const V3<R> z = m.z * principal.z;
  return {each_times(x, m.x) + each_times(y, m.y) + each_times(z, m.z),
          {x.y * m.x.z + y.y * m.y.z + z.y * m.z.z, x.z * m.x.x + y.z * m.y.x + z.z * m.z.x,
           x.x * m.x.y + y.x * m.y.y + z.x * m.z.y}};
}

}  // namespace supple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
