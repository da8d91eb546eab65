// What must hold of shapes and levels.
#include "checks.h"
#include "members.h"

namespace supple {

struct Saved::ShapeCheck {
  static constexpr double shape_reach = 10 * size_limit;

  static bool is_field(const DistanceField& field) {
    const auto [x, y, z] = field.counts_;
    return std::min({x, y, z}) >= 2 && std::max({x, y, z}) <= 1024 && field.values_.size() == std::size_t{x} * y * z &&
           is_within(field.cell_, 1e-12F, size_limit) && is_within(field.corner_, shape_reach) &&
           are_within(field.values_, -shape_reach, shape_reach);
  }

  static bool is_height_field(const Part& part) {
    const auto [columns, rows, spacing] = part.solid->grid;
    return std::min(columns, rows) >= 2 && std::max(columns, rows) <= Mesh::max_vertices &&
           2 * std::uint64_t{columns - 1} * (rows - 1) <= part.solid->mesh.triangles.size() && spacing >= 9e-5F &&
           part.bounds.min.x == 0 && part.bounds.min.z == 0 && longest_side(part.bounds) <= 2 * size_limit + 2;
  }

  static Status check(const Part& part) {
    SUPPLE_NEED("a shape's size",
                is_box(part.bounds, shape_reach) && is_box(Box{{}, part.box.half}, size_limit) &&
                    is_box(Box{{}, {part.box.radius, part.cylinder.radius, part.cylinder.half_length}}, size_limit));
    SUPPLE_NEED("a shape's place", is_pose(part.pose) && is_within(part.pose.position, shape_reach));
    SUPPLE_NEED("a shape's kind", (part.solid != nullptr) == (part.kind >= PartKind::hull));
    if (part.kind == PartKind::rounded_box) {
      const Vec3 half = part.bounds.max;
      SUPPLE_NEED("a shape's size", half == part.box.half + Vec3{1, 1, 1} * part.box.radius &&
                                        std::min({half.x, half.y, half.z}) >= 1e-7F);
    }
    SUPPLE_NEED("a cylinder",
                part.kind != PartKind::cylinder || std::min(part.cylinder.radius, part.cylinder.half_length) >= 1e-7F);
    if (!part.solid) return {};
    SUPPLE_NEED("a hull", (part.kind == PartKind::hull) == pack(*part.solid));
    SUPPLE_NEED("a height field",
                part.kind == PartKind::height_field ? is_height_field(part) : part.solid->grid.rows == 0);
    SUPPLE_NEED("a distance field", part.kind != PartKind::distance_field || is_field(part.solid->field));
    return {};
  }
};

Status Saved::unpack(bool is_hull, Solid& solid) {
  const TriangleMesh& mesh = solid.mesh;
  SUPPLE_NEED("a shape's mesh", !mesh.triangles.empty() && are_within(mesh.points, size_limit));
  for (const Triangle& t : mesh.triangles)
    SUPPLE_NEED("a shape's mesh", are_below(t, mesh.points.size()) && t[0] != t[1] && t[1] != t[2] && t[2] != t[0]);
  solid.index();
  if (!is_hull) return {};
  for (std::size_t point = 0; point < mesh.points.size(); ++point) SUPPLE_NEED("a hull", !solid.fans[point].empty());
  solid.polyhedron = Polyhedron(mesh);
  for (std::size_t face = 0; face < solid.polyhedron.normals.size(); ++face)
    SUPPLE_NEED("a hull", !solid.polyhedron.corners[face].empty());
  return {};
}

Status admit(const ShapeData& shape) {
  SUPPLE_NEED("a shape", !shape.parts.empty() && shape.parts.size() <= ShapeData::most_parts &&
                             is_box(shape.bounds, Saved::ShapeCheck::shape_reach));
  for (const Part& part : shape.parts) {
    SUPPLE_NEED("a compound", part.kind != PartKind::plane || shape.parts.size() == 1);
    SUPPLE_TRY(Saved::ShapeCheck::check(part));
  }
  return {};
}

Status admit(LevelData& level) {
  for (const ColliderDefinition& collider : level.colliders) SUPPLE_TRY(validate_collider(collider));
  level.index();
  return {};
}

}  // namespace supple
