#include "supple/space.h"

#include <algorithm>
#include <span>

#include "validation.h"

namespace supple::plugin {
namespace {

template <class AtCorner>
void reverse_faces(std::span<const std::uint32_t> face_sizes, std::span<AtCorner> rest) {
  for (const std::uint32_t size : face_sizes) {
    if (size == 0 || size > rest.size()) break;  // Whatever takes the mesh says so.
    std::ranges::reverse(rest.subspan(1, size - 1));
    rest = rest.subspan(size);
  }
}

}  // namespace

Status Space::check() const {
  SUPPLE_TRY(validate({"units_per_metre", 1e-6, 1e6, "100 for centimetres"}, double{units_per_metre}));
  const auto is_axis = [](Vec3 v) { return dot(v, v) == 1 && std::abs(v.x) + std::abs(v.y) + std::abs(v.z) == 1; };
  if (std::ranges::all_of(axes, is_axis) && std::abs(handedness()) == 1) return {};
  return invalid("each of the three axes must be a different one of ±X, ±Y and ±Z", "axes");
}

DVec3 Space::to_host(DVec3 point) const {
  return (widen(axes[0]) * point.x + widen(axes[1]) * point.y + widen(axes[2]) * point.z) * units_per_metre;
}

DVec3 Space::from_host(DVec3 point) const {
  return DVec3{dot(widen(axes[0]), point), dot(widen(axes[1]), point), dot(widen(axes[2]), point)} / units_per_metre;
}

Vec3 Space::size_from_host(Vec3 size) const {
  const auto along = [&](Vec3 axis) { return dot(axis, size) * (axis.x + axis.y + axis.z); };
  return Vec3{along(axes[0]), along(axes[1]), along(axes[2])} / units_per_metre;
}

Quat Space::to_host(Quat rotation) const {
  const Vec3 v = spin_to_host({rotation.x, rotation.y, rotation.z});
  return {v.x, v.y, v.z, rotation.w};
}

Quat Space::from_host(Quat rotation) const {
  const Vec3 v = spin_from_host({rotation.x, rotation.y, rotation.z});
  return {v.x, v.y, v.z, rotation.w};
}

Transform Space::to_host(const Transform& matrix) const {
  const auto column = [&](Vec3 axis) { return direction_to_host(matrix.direction(direction_from_host(axis))); };
  return {{column({1, 0, 0}), column({0, 1, 0}), column({0, 0, 1})}, to_host(matrix.origin)};
}

Transform Space::from_host(const Transform& matrix) const {
  const auto column = [&](Vec3 axis) { return direction_from_host(matrix.direction(axis)); };
  return {{column(axes[0]), column(axes[1]), column(axes[2])}, from_host(matrix.origin)};
}

Ray Space::from_host(const Ray& ray) const {
  return {from_host(ray.origin), direction_from_host(ray.direction), from_host(ray.max_distance)};
}

Hit Space::to_host(Hit hit) const {
  return {hit.thing, to_host(hit.point), direction_to_host(hit.normal), to_host(hit.distance), hit.particle};
}

Mesh Space::from_host(Mesh mesh) const {
  for (Vec3& position : mesh.positions) position = from_host(position);
  for (Vec3& normal : mesh.normals) normal = direction_from_host(normal);
  for (Vec2& uv : mesh.uvs) uv = convert_uv(uv);
  if (!clockwise) return mesh;
  reverse_faces(mesh.face_sizes, std::span(mesh.corners));
  reverse_faces(mesh.face_sizes, std::span(mesh.colors));
  return mesh;
}

}  // namespace supple::plugin
