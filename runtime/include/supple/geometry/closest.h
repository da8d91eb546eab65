// Closest points and crossings of triangles.
#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "supple/math.h"

namespace supple {

using Corners = std::array<Vec3, 3>;

template <class T>
Vector3<T> closest_on_segment(Vector3<T> point, Vector3<T> a, Vector3<T> b) {
  const Vector3<T> along = b - a;
  return a + along * std::clamp(dot(point - a, along) / (dot(along, along) + T(1e-30)), T(0), T(1));
}

/// The triangle may be collapsed.
template <class T>
Vector3<T> closest_on_triangle(Vector3<T> point, const std::array<Vector3<T>, 3>& t) {
  const Vector3<T> normal = cross(t[1] - t[0], t[2] - t[0]);
  const T area = dot(normal, normal);
  Vector3<T> best = area > 0 ? point - normal * (dot(point - t[0], normal) / area) : t[0];
  T least = T(3e38);
  for (std::size_t side = 0; side < 3; ++side) {
    const Vector3<T> a = t[side];
    const Vector3<T> b = t[(side + 1) % 3];
    if (dot(cross(b - a, point - a), normal) > 0) continue;
    const Vector3<T> on_side = closest_on_segment(point, a, b);
    if (const T squared = dot(point - on_side, point - on_side); squared < least) {
      least = squared;
      best = on_side;
    }
  }
  return best;
}

/// Where `origin + direction × t` meets the triangle from either side, for t ≥ 0. Two triangles work out the side of
/// their shared edge from the same numbers, so no ray slips between them.
inline std::optional<float> cast_at_triangle(Vec3 origin, Vec3 direction, const Corners& t) {
  const DVec3 a = widen(t[0]) - widen(origin);
  const DVec3 b = widen(t[1]) - widen(origin);
  const DVec3 c = widen(t[2]) - widen(origin);
  const DVec3 d = widen(direction);
  const std::array sides = {dot(cross(a, b), d), dot(cross(b, c), d), dot(cross(c, a), d)};
  const auto [low, high] = std::minmax({sides[0], sides[1], sides[2]});
  const DVec3 normal = cross(b - a, c - a);
  const double facing = dot(normal, d);
  // A ray in the triangle's plane meets it nowhere in particular.
  if ((low < 0 && high > 0) || facing * facing <= 1e-12 * dot(normal, normal) * dot(d, d)) return std::nullopt;
  const double distance = dot(normal, a) / facing;
  return distance >= 0 ? std::optional(static_cast<float>(distance)) : std::nullopt;
}

}  // namespace supple
