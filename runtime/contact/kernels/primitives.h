// Shapes whose distance has a closed form, each in its own space.
#ifndef SUPPLE_PRIMITIVES_H
#define SUPPLE_PRIMITIVES_H

#include "block.h"
#include "distance_field.h"

namespace supple {

struct HalfSpace {};

/// A box grown by a radius. A sphere is one with no size, and a capsule one with no width.
struct RoundedBox {
  Vec3 half;
  float radius = 0;
};

struct Cylinder {
  float radius = 0;
  float half_length = 0;
};

Probe probe(const RoundedBox& box, Vec3 point);
Probe probe(const Cylinder& cylinder, Vec3 point);

}  // namespace supple

#endif

#ifdef SUPPLE_KERNELS
namespace supple::HWY_NAMESPACE {

template <class R>
struct Nearest {
  V3<R> normal;
  R distance;
};

template <class R>
HWY_INLINE R with_sign_of(R size, R sign) {
  return select(sign < R(0), -size, size);
}

template <class R>
HWY_INLINE Nearest<R> nearest_on(const HalfSpace& /*plane*/, const V3<R>& p) {
  return {{R(0), R(1), R(0)}, p.y};
}

/// From how far a point is past each of three pairs of faces. Inside, the way out is through the nearest.
template <class R>
HWY_INLINE Nearest<R> nearest_on_slabs(const V3<R>& past) {
  const V3<R> outside = {max(past.x, R(0)), max(past.y, R(0)), max(past.z, R(0))};
  const R distance = sqrt(dot(outside, outside));
  Nearest<R> nearest = {outside * (R(1) / (distance + R(tiny))), distance};
  const auto inside = distance < R(1e-12F);
  if (!any(inside)) return nearest;
  const R deepest = max(past.x, max(past.y, past.z));
  const R up = select(past.y < deepest, R(0), R(1));
  const R across = select(past.x < deepest, R(0), R(1) - up);
  return {select(inside, V3<R>{across, up, R(1) - up - across}, nearest.normal), select(inside, deepest, distance)};
}

template <class R>
HWY_INLINE Nearest<R> nearest_on_box(const auto& box, const V3<R>& p) {
  const Nearest<R> core = nearest_on_slabs(V3<R>{abs(p.x), abs(p.y), abs(p.z)} - splat<R>(box.half));
  return {{with_sign_of(core.normal.x, p.x), with_sign_of(core.normal.y, p.y), with_sign_of(core.normal.z, p.z)},
          core.distance - R(box.radius)};
}

template <class R>
HWY_INLINE Nearest<R> nearest_on_cylinder(const auto& cylinder, const V3<R>& p) {
  const R x = select(abs(p.x) + abs(p.z) < R(1e-12F), R(1e-12F), p.x);  // On the axis, any way out will do.
  const R radial = sqrt(x * x + p.z * p.z);
  const Nearest<R> flat =
      nearest_on_slabs(V3<R>{radial - R(cylinder.radius), abs(p.y) - R(cylinder.half_length), R(-1e15F)});
  const R outward = flat.normal.x / radial;
  return {{x * outward, with_sign_of(flat.normal.y, p.y), p.z * outward}, flat.distance};
}

template <class R>
HWY_INLINE Nearest<R> nearest_on(const RoundedBox& box, const V3<R>& p) {
  return nearest_on_box(box, p);
}
template <class R>
HWY_INLINE Nearest<R> nearest_on(const Cylinder& cylinder, const V3<R>& p) {
  return nearest_on_cylinder(cylinder, p);
}

}  // namespace supple::HWY_NAMESPACE
#endif
