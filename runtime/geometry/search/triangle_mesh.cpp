#include "supple/geometry/triangle_mesh.h"

namespace supple {

void TriangleMesh::index() {
  std::vector<Box> boxes(triangles.size());
  for (std::uint32_t triangle = 0; triangle < boxes.size(); ++triangle) boxes[triangle] = box(triangle);
  tree = BoxTree(boxes);
}

MeshPoint TriangleMesh::closest_on(std::uint32_t triangle, Vec3 point) const {
  // In doubles, or on a large triangle the rounding of the closest point would tilt the normal.
  const Corners t = corners(triangle);
  const DVec3 closest = closest_on_triangle(widen(point), {widen(t[0]), widen(t[1]), widen(t[2])});
  const DVec3 away = widen(point) - closest;
  const double distance = length(away);
  return {triangle, narrow(closest), distance > 1e-9 ? narrow(away / distance) : normal(triangle),
          static_cast<float>(distance)};
}

std::optional<MeshPoint> TriangleMesh::nearest(Vec3 point, float reach) const {
  return nearest(
      point, reach, [](const Box& /*box*/) { return true; }, [](std::uint32_t /*triangle*/) { return true; });
}

std::optional<MeshPoint> TriangleMesh::cast(Vec3 origin, Vec3 direction, float reach) const {
  std::pair<float, std::uint32_t> best = {reach, no_index};
  search([&](const Box& other) { return entry_distance(other, origin, direction); }, reach,
         [&](std::uint32_t triangle) {
           if (const auto distance = cast_at_triangle(origin, direction, corners(triangle)))
             best = std::min(best, {*distance, triangle});
           return best.first;
         });
  const auto [distance, triangle] = best;
  if (triangle == no_index) return std::nullopt;
  const Vec3 front = normal(triangle);
  return MeshPoint{triangle, origin + direction * distance, dot(front, direction) > 0 ? -front : front, distance};
}

float entry_distance(const Box& box, Vec3 origin, Vec3 direction) {
  constexpr float missed = 3.4e38F;
  float enter = 0;
  float leave = missed;
  for (int axis = 0; axis < 3; ++axis) {
    const float low = box.min[axis] - origin[axis];
    const float high = box.max[axis] - origin[axis];
    if (std::abs(direction[axis]) < 1e-20F) {
      if (low > 0 || high < 0) return missed;
      continue;
    }
    enter = std::max(enter, std::min(low / direction[axis], high / direction[axis]));
    leave = std::min(leave, std::max(low / direction[axis], high / direction[axis]));
  }
  enter *= 0.99999F;  // Rounding must not lose a hit on the box's own face.
  return enter <= leave ? enter : missed;
}

}  // namespace supple
