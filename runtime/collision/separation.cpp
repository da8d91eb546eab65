// The closed forms.
#include "separation.h"

#include "supple/geometry/closest.h"

namespace supple {
namespace {

using Core = Convex::Core;

// A face wins over a better axis of another kind by this share of the smaller box.
constexpr double face_preference = 1e-3;

Separation between_points(DVec3 a, DVec3 b, double radii, DVec3 fallback) {
  const double distance = length(a - b);
  return {distance - radii, distance > 1e-12 ? (a - b) / distance : fallback, a};
}

// Closest points of the two lines, then clamped to each segment in turn (Lumelsky 1985). A point is a segment too.
Separation between_segments(const Convex& a, const Convex& b) {
  const DVec3 u = a.place.axes.columns[1];
  const DVec3 v = b.place.axes.columns[1];
  const DVec3 r = a.place.origin - b.place.origin;
  const DVec3 across = cross(u, v);
  const double first = std::clamp(dot(cross(v, r), across) / (dot(across, across) + 1e-30), -a.half.y, a.half.y);
  const DVec3 on_b = b.place.origin + v * std::clamp(dot(r + u * first, v), -b.half.y, b.half.y);
  const DVec3 on_a = a.place.origin + u * std::clamp(dot(on_b - a.place.origin, u), -a.half.y, a.half.y);
  const bool has_length = a.half.y + b.half.y > 0;
  return between_points(on_a, on_b, a.radius + b.radius,
                        has_length ? normalized(across, perpendicular(a.half.y > 0 ? u : v)) : DVec3{0, 1, 0});
}

// From how far a point is past each of three pairs of faces. Inside, the way out is through the nearest.
Separation past_slabs(DVec3 past) {
  const DVec3 outside = upper(past, {});
  if (const double distance = length(outside); distance > 1e-12) return {distance, outside / distance};
  if (past.y >= past.x && past.y >= past.z) return {past.y, {0, 1, 0}};
  return past.x >= past.z ? Separation{past.x, {1, 0, 0}} : Separation{past.z, {0, 0, 1}};
}

Separation point_and_solid(const Convex& ball, const Convex& solid) {
  const DVec3 p = solid.place.to_local(ball.place.origin);
  const auto signed_as = [](double size, double sign) { return sign < 0 ? -size : size; };
  Separation found;
  if (solid.core == Core::box) {
    found = past_slabs(upper(p, -p) - solid.half);
    found.normal = {signed_as(found.normal.x, p.x), signed_as(found.normal.y, p.y), signed_as(found.normal.z, p.z)};
  } else {
    const DVec3 flat = {p.x, 0, p.z};
    found = past_slabs({length(flat) - solid.half.x, std::abs(p.y) - solid.half.y, -1e300});
    found.normal = normalized(flat, {1, 0, 0}) * found.normal.x + DVec3{0, signed_as(found.normal.y, p.y), 0};
  }
  return {found.distance - ball.radius, solid.place.axes * found.normal, ball.place.origin};
}

Separation point_and_triangle(const Convex& ball, const Convex& triangle) {
  const auto& t = triangle.place.axes.columns;
  const DVec3 nearest = triangle.place.origin + closest_on_triangle(ball.place.origin - triangle.place.origin, t);
  return between_points(ball.place.origin, nearest, ball.radius,
                        normalized(cross(t[1] - t[0], t[2] - t[0]), {0, 1, 0}));
}

}  // namespace

Separation separation(const Convex& a, const Convex& b) {
  if (b.core == Core::half_space) {
    const DVec3 normal = b.place.axes.columns[1];
    const DVec3 lowest = a.furthest(-normal);
    return {dot(lowest - b.place.origin, normal) - a.radius, normal, lowest};
  }
  if (a.core <= Core::segment && b.core <= Core::segment) return between_segments(a, b);
  if (a.core == Core::point && (b.core == Core::box || b.core == Core::cylinder)) return point_and_solid(a, b);
  if (a.core == Core::point && b.core == Core::triangle) return point_and_triangle(a, b);
  if (b.core == Core::point && a.core != Core::hull) {
    const Separation seen = separation(b, a);
    return {seen.distance, -seen.normal, b.place.origin - seen.normal * (seen.distance + b.radius)};
  }
  return search_separation(a, b);
}

// Gottschalk et al. 1996, in the frame of the second box.
Separation separating_axis(const Convex& a, const Convex& b) {
  const DVec3 centre = b.place.to_local(a.place.origin);
  std::array<DVec3, 3> axes;
  for (std::size_t i = 0; i < 3; ++i) axes[i] = b.place.axes.back(a.place.axes.columns[i]);
  const double preference = face_preference * std::min({a.half.x, a.half.y, a.half.z, b.half.x, b.half.y, b.half.z});
  double best = -1e300;
  DVec3 normal;
  const auto offer = [&](DVec3 axis, double scale, double handicap) {
    const DVec3 in_a = DMat3{axes}.back(axis);
    const double reach = dot(upper(axis, -axis), b.half) + dot(upper(in_a, -in_a), a.half);
    const double distance = (std::abs(dot(centre, axis)) - reach) * scale;
    if (distance <= best + handicap) return;
    best = distance;
    normal = axis * (dot(centre, axis) < 0 ? -scale : scale);
  };
  constexpr DMat3 own = DMat3::diagonal({1, 1, 1});
  for (const DVec3 axis : own.columns) offer(axis, 1, 0);
  for (const DVec3 axis : axes) offer(axis, 1, preference / 10);
  for (const DVec3 edge : own.columns) {
    for (const DVec3 other : axes) {
      const DVec3 axis = cross(edge, other);
      if (const double squared = dot(axis, axis); squared > 1e-8) offer(axis, 1 / std::sqrt(squared), preference);
    }
  }
  normal = b.place.axes * normal;
  return {best, normal, a.furthest(-normal)};
}

}  // namespace supple
