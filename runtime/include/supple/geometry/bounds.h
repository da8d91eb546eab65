// Axis-aligned boxes.
#pragma once

#include <algorithm>
#include <span>

#include "supple/blueprint.h"

namespace supple {

template <class T>
constexpr Vector3<T> lower(Vector3<T> a, Vector3<T> b) {
  return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
template <class T>
constexpr Vector3<T> upper(Vector3<T> a, Vector3<T> b) {
  return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

inline constexpr Box empty_box = {{3e38F, 3e38F, 3e38F}, {-3e38F, -3e38F, -3e38F}};

constexpr Box merged(const Box& a, const Box& b) { return {lower(a.min, b.min), upper(a.max, b.max)}; }
constexpr Box merged(const Box& a, Vec3 point) { return {lower(a.min, point), upper(a.max, point)}; }
constexpr Box grown(const Box& box, float by) { return {box.min - Vec3{by, by, by}, box.max + Vec3{by, by, by}}; }
constexpr Box moved(const Box& box, Vec3 by) { return {box.min + by, box.max + by}; }
constexpr Vec3 centre(const Box& box) { return box.min * 0.5F + box.max * 0.5F; }
constexpr Vec3 extent(const Box& box) { return box.max - box.min; }

constexpr int longest_axis(const Box& box) {
  const Vec3 size = extent(box);
  return size.x > size.y && size.x > size.z ? 0 : size.y > size.z ? 1 : 2;
}
constexpr float longest_side(const Box& box) { return extent(box)[longest_axis(box)]; }

constexpr bool overlap(const Box& a, const Box& b) {
  return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y && a.min.z <= b.max.z &&
         b.min.z <= a.max.z;
}

constexpr bool contains(const Box& outer, const Box& inner) {
  return lower(outer.min, inner.min) == outer.min && upper(outer.max, inner.max) == outer.max;
}

/// The bounds of a box that is turned about the origin.
inline Box turned(const Box& box, Quat rotation) {
  const auto size = [](Vec3 v) { return upper(v, -v); };
  const Vec3 half = extent(box) / 2;
  const Vec3 reach =
      size(rotation * Vec3{half.x, 0, 0}) + size(rotation * Vec3{0, half.y, 0}) + size(rotation * Vec3{0, 0, half.z});
  const Vec3 middle = rotation * centre(box);
  return {middle - reach, middle + reach};
}

constexpr float squared_distance(const Box& box, Vec3 point) {
  const Vec3 outside = point - lower(upper(point, box.min), box.max);
  return dot(outside, outside);
}

constexpr Box bounds_of(std::span<const Vec3> points) {
  Box box = empty_box;
  for (const Vec3 point : points) box = merged(box, point);
  return box;
}

}  // namespace supple
