#include "convex.h"

namespace supple {
namespace {

using Core = Convex::Core;

// Within this sine of level, a cylinder's cap keeps its corners where they are, so that its contacts persist.
constexpr double level_cap = 0.004;
constexpr double root_half = 0.7071067811865476;

double along(double size, double sign) { return sign < 0 ? -size : size; }

void box_face(const Convex& box, DVec3 d, Outline& out) {
  const DVec3 size = upper(d, -d);
  const int axis = size.x > size.y && size.x > size.z ? 0 : size.y >= size.z ? 1 : 2;
  const auto arm = [&](int i) { return box.place.axes.columns[static_cast<std::size_t>(i % 3)] * box.half[i % 3]; };
  const double side = along(1, d[axis]);
  out.normal = box.place.axes.columns[static_cast<std::size_t>(axis)] * side;
  const DVec3 middle = box.place.origin + arm(axis) * side;
  const DVec3 u = arm(axis + 1);
  const DVec3 v = arm(axis + 2) * side;
  for (const DVec3 corner : {middle + u + v, middle - u + v, middle - u - v, middle + u - v}) out.add(corner);
}

// A cap is an octagon with one corner at its furthest point.
void cylinder_face(const Convex& cylinder, DVec3 d, Outline& out) {
  const DVec3 axis = cylinder.place.axes.columns[1];
  const DVec3 flat = {d.x, 0, d.z};
  const DVec3 u =
      cylinder.place.axes * (length(flat) > level_cap ? normalized(flat) : DVec3{1, 0, 0}) * cylinder.half.x;
  if (std::abs(d.y) < root_half) {
    for (const double end : {-cylinder.half.y, cylinder.half.y}) out.add(cylinder.place.origin + u + axis * end);
    return;
  }
  out.normal = axis * along(1, d.y);
  const DVec3 middle = cylinder.place.origin + out.normal * cylinder.half.y;
  const DVec3 v = cross(out.normal, u);
  for (const double side : {1.0, -1.0}) {
    for (const DVec3 spoke : {u, (u + v) * root_half, v, (v - u) * root_half}) out.add(middle + spoke * side);
  }
}

}  // namespace

Convex Convex::of(const Part& part, const Placement& placement) {
  const DVec3 half = widen(part.box.half);
  switch (part.kind) {
    case PartKind::plane: return {Core::half_space, 0, {}, nullptr, placement};
    case PartKind::cylinder: return {Core::cylinder, 0, widen(part.bounds.max), nullptr, placement};
    case PartKind::hull: return {Core::hull, 0, {}, &part.solid->polyhedron, placement};
    default:
      return {half.x > 0   ? Core::box
              : half.y > 0 ? Core::segment
                           : Core::point,
              part.box.radius, half, nullptr, placement};
  }
}

Convex Convex::of(const std::array<DVec3, 3>& triangle) { return {Core::triangle, 0, {}, nullptr, {{triangle}, {}}}; }

DVec3 Convex::furthest(DVec3 direction) const {
  const DVec3 d = place.axes.back(direction);
  switch (core) {
    case Core::triangle: return place.origin + place.axes.columns[d.x >= d.y && d.x >= d.z ? 0 : d.y >= d.z ? 1 : 2];
    case Core::hull: return place.to_world(hull->points[hull->furthest(d)]);
    case Core::cylinder:
      return place.to_world(normalized(DVec3{d.x, 0, d.z}) * half.x + DVec3{0, along(half.y, d.y), 0});
    default: return place.to_world({along(half.x, d.x), along(half.y, d.y), along(half.z, d.z)});
  }
}

void Convex::outline_towards(DVec3 direction, Outline& out) const {
  out.count = 0;
  const DVec3 d = place.axes.back(direction);
  const auto& columns = place.axes.columns;
  switch (core) {
    case Core::box: return box_face(*this, d, out);
    case Core::cylinder: return cylinder_face(*this, d, out);
    case Core::segment:
      for (const double end : {-half.y, half.y}) out.add(place.origin + columns[1] * end);
      return;
    case Core::hull: {
      const std::uint32_t face = hull->face_towards(hull->furthest(d), d);
      out.normal = place.axes * hull->normals[face];
      for (const std::uint32_t corner : hull->corners[face]) out.add(place.to_world(hull->points[corner]));
      return;
    }
    case Core::triangle: {
      const DVec3 front = normalized(cross(columns[1] - columns[0], columns[2] - columns[0]));
      const bool from_front = dot(front, direction) >= 0;
      out.normal = from_front ? front : -front;
      for (const std::size_t corner : {0U, from_front ? 1U : 2U, from_front ? 2U : 1U})
        out.add(place.origin + columns[corner]);
      return;
    }
    default: return out.add(place.origin);
  }
}

}  // namespace supple
