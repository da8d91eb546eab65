// Whether two parts touch. Anything that is not convex is taken triangle by triangle.
#include "part_queries.h"
#include "pose.h"
#include "separation.h"
#include "world_box.h"

namespace supple {
namespace {

Convex triangle_at(const TriangleMesh& mesh, std::uint32_t triangle, const Placement& placement) {
  const auto at = [&](std::size_t corner) {
    return placement.to_world(widen(mesh.points[mesh.triangles[triangle][corner]]));
  };
  return Convex::of({at(0), at(1), at(2)});
}

}  // namespace

bool touches(const Part& part, const Convex& shape, const Box& region, float margin) {
  const auto within = [&](const Convex& other) { return separation(shape, other).distance <= double{margin} + 1e-7; };
  if (part.kind != PartKind::plane && !overlap(part.bounds, grown(region, margin))) return false;
  if (part.is_convex()) return within(Convex::of(part, {}));
  const TriangleMesh& mesh = part.solid->mesh;
  return probe(part, narrow(shape.furthest({0, -1, 0})), 0) ||
         mesh.any_in(grown(region, margin),
                     [&](std::uint32_t triangle) { return within(triangle_at(mesh, triangle, {})); });
}

bool overlap(const Part& a, const Part& b, const Pose& b_in_a, float margin) {
  const Pose a_in_b = relative_to({}, b_in_a);
  if (b.kind == PartKind::plane) {
    if (a.kind != PartKind::plane) return overlap(b, a, a_in_b, margin);
    return (b_in_a.rotation * Vec3{0, 1, 0}).y > -0.999999F || b_in_a.position.y <= double{margin};
  }
  const Placement placement = Placement::of(b_in_a);
  if (b.is_convex()) return touches(a, Convex::of(b, placement), placed(b.bounds, b_in_a), margin);
  const TriangleMesh& mesh = b.solid->mesh;
  if (a.kind == PartKind::plane)
    return std::ranges::any_of(mesh.points, [&](Vec3 p) { return placement.to_world(widen(p)).y <= double{margin}; });
  if (a.is_convex()) return overlap(b, a, a_in_b, margin);
  return probe(b, narrow(a_in_b.to_world(a.solid->mesh.points[0])), 0) ||
         mesh.any_in(grown(placed(a.bounds, a_in_b), margin), [&](std::uint32_t triangle) {
           return touches(a, triangle_at(mesh, triangle, placement), placed(mesh.box(triangle), b_in_a), margin);
         });
}

}  // namespace supple
