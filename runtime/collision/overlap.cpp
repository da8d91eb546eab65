// Whether two parts touch. Anything that is not convex is taken triangle by triangle.
#include "part_queries.h"
#include "pose.h"
#include "world_box.h"

namespace supple {
namespace {

// A convex shape less its radius, as its furthest point in any direction.
struct Core {
  const Part* part = nullptr;  // Without one, the hull of `points`.
  std::span<const Vec3> points;
  Pose pose;

  DVec3 furthest(DVec3 direction) const {
    const Vec3 d = narrow(pose.rotation.inverse() * normalized(direction));
    const auto along = [](float size, float sign) { return sign < 0 ? -size : size; };
    Vec3 point;
    if (part == nullptr) {
      point = *std::max_element(points.begin(), points.end(), [&](Vec3 a, Vec3 b) { return dot(a, d) < dot(b, d); });
    } else if (part->kind == PartKind::cylinder) {
      point =
          normalized(Vec3{d.x, 0, d.z}) * part->cylinder.radius + Vec3{0, along(part->cylinder.half_length, d.y), 0};
    } else {
      point = {along(part->box.half.x, d.x), along(part->box.half.y, d.y), along(part->box.half.z, d.z)};
    }
    return pose.position + pose.rotation * widen(point);
  }
};

Core core_of(const Part& part, const Pose& pose) {
  return part.solid ? Core{nullptr, part.solid->mesh.points, pose} : Core{&part, {}, pose};
}

// Gilbert, Johnson and Keerthi 1988. The simplex is always a triangle, which may have repeated corners.
bool within(const Core& a, const Core& b, double reach) {
  const auto support = [&](DVec3 direction) { return a.furthest(direction) - b.furthest(-direction); };
  DVec3 nearest = support({1, 0, 0});
  std::array simplex = {nearest, nearest, nearest};
  for (int i = 0; i < 64; ++i) {
    const double distance = length(nearest);
    if (distance <= reach + 1e-7) return true;
    const DVec3 next = support(-nearest);
    if (dot(next, nearest) > (reach + 1e-7) * distance) return false;
    std::array<DVec3, 3> best = simplex;
    int sides = 0;
    for (std::size_t dropped = 0; dropped < 3; ++dropped) {
      std::array face = simplex;
      face[dropped] = next;
      const DVec3 normal = cross(face[1] - face[0], face[2] - face[0]);
      const double thickness = dot(normal, simplex[dropped] - next);
      sides += std::abs(thickness) > 1e-9 * length(normal) && dot(normal, -next) * thickness > 0 ? 1 : 0;
      const DVec3 point = closest_on_triangle({}, face);
      if (length(point) < length(nearest)) std::tie(nearest, best) = std::pair(point, face);
    }
    // `next` lies on the origin's side of the old triangle, so these three faces are enough to enclose the origin.
    if (sides == 3) return true;
    if (length(nearest) >= distance) break;
    simplex = best;
  }
  return length(nearest) <= reach + 1e-5;
}

// Whether a convex core with bounds `region` comes within `reach` of the part, all in the part's space.
bool touches(const Part& part, const Core& core, const Box& region, float reach) {
  if (part.kind == PartKind::plane) return core.furthest({0, -1, 0}).y <= double{reach};
  if (!overlap(part.bounds, grown(region, reach))) return false;
  if (part.is_convex()) return within(core_of(part, {}), core, double{reach + part.box.radius});
  const TriangleMesh& mesh = part.solid->mesh;
  return probe(part, narrow(core.furthest({0, -1, 0})), 0) ||
         mesh.any_in(grown(region, reach), [&](std::uint32_t triangle) {
           const Corners corners = mesh.corners(triangle);
           return within({nullptr, corners, {}}, core, double{reach});
         });
}

}  // namespace

bool overlap(const Part& a, const Part& b, const Pose& b_in_a, float margin) {
  const Pose a_in_b = relative_to({}, b_in_a);
  if (b.kind == PartKind::plane) {
    if (a.kind != PartKind::plane) return overlap(b, a, a_in_b, margin);
    return (b_in_a.rotation * Vec3{0, 1, 0}).y > -0.999999F || b_in_a.position.y <= double{margin};
  }
  if (b.is_convex() || a.kind == PartKind::plane)
    return touches(a, core_of(b, b_in_a), placed(b.bounds, b_in_a), margin + b.box.radius);
  if (a.is_convex()) return overlap(b, a, a_in_b, margin);
  const TriangleMesh& mesh = b.solid->mesh;
  return probe(b, narrow(a_in_b.to_world(a.solid->mesh.points[0])), 0) ||
         mesh.any_in(grown(placed(a.bounds, a_in_b), margin), [&](std::uint32_t triangle) {
           const Corners corners = mesh.corners(triangle);
           return touches(a, {nullptr, corners, b_in_a}, placed(mesh.box(triangle), b_in_a), margin);
         });
}

}  // namespace supple
