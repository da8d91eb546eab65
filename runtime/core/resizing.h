// A uniform scale about the origin, with or without a mirror across X.
#pragma once

#include <utility>

#include "supple/transform.h"

namespace supple {

struct Resizing {
  float scale = 1;
  bool mirrors = false;

  bool is_identity() const { return scale == 1 && !mirrors; }
  /// `scale` to a whole power.
  float power(int exponent) const {
    double result = 1;
    for (int i = 0; i < exponent || i < -exponent; ++i) result *= double{scale};
    return static_cast<float>(exponent < 0 ? 1 / result : result);
  }

  template <class T>
  Vector3<T> direction(Vector3<T> v) const {
    return {mirrors ? -v.x : v.x, v.y, v.z};
  }
  template <class T>
  Vector3<T> point(Vector3<T> v) const {
    return direction(v) * T{scale};
  }
  /// For what turns about itself, such as a spin or a hinge's axis.
  Vec3 axis(Vec3 v) const { return mirrors ? Vec3{v.x, -v.y, -v.z} : v; }
  Quat rotation(Quat q) const { return mirrors ? Quat{q.x, -q.y, -q.z, q.w} : q; }
  Pose pose(const Pose& pose) const { return {point(pose.position), rotation(pose.rotation)}; }
  template <class Box>
  Box box(const Box& box) const {
    Box sized = {point(box.min), point(box.max)};
    if (mirrors) std::swap(sized.min.x, sized.max.x);
    return sized;
  }
  /// The matrix that does to resized points what this one does to the first.
  Transform matrix(const Transform& m) const {
    return {{axis(m.axes[0]), direction(m.axes[1]), direction(m.axes[2])}, point(m.origin)};
  }
  /// The scale alone, about another point.
  DVec3 about(DVec3 centre, DVec3 point) const { return centre + (point - centre) * double{scale}; }
};

}  // namespace supple
