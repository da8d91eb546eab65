// Making shapes.
#include "convex_hull.h"
#include "float_mode.h"
#include "pose.h"
#include "shape_data.h"
#include "supple/geometry/welding.h"
#include "validation.h"
#include "world_box.h"

namespace supple {
namespace {

constexpr Field shape_radius = {"radius", 1e-6, size_limit, "m"};
// How far under its lowest point a height field is solid, m.
constexpr float bedrock = 2;

Shape shape_of(Part part) {
  const Box bounds = part.bounds;
  return Shape(std::make_shared<const ShapeData>(ShapeData{{std::move(part)}, bounds}));
}

Shape rounded_box(Vec3 half, float radius) {
  return shape_of({.kind = PartKind::rounded_box, .bounds = grown({-half, half}, radius), .box = {half, radius}});
}

std::vector<std::uint8_t> find_sharp_sides(const TriangleMesh& mesh) {
  std::vector<std::uint8_t> sharp(mesh.triangles.size());
  const EdgeTable table(mesh.triangles, mesh.points.size());
  for (std::size_t edge = 0; edge < table.edges.size(); ++edge) {
    const auto sides = table.sides[edge];
    if (sides.size() == 2 && length(mesh.normal(sides[0].triangle) - mesh.normal(sides[1].triangle)) < 1e-4F) continue;
    sharp[sides[0].triangle] |= static_cast<std::uint8_t>(1U << sides[0].corner);
  }
  return sharp;
}

Result<Solid> solid_of(TriangleMesh mesh) {
  if (longest_side(merged(bounds_of(mesh.points), Vec3{})) > size_limit) {
    return invalid("the shape reaches more than 100 km from its origin; scale it, or move it nearer", "mesh");
  }
  Solid solid = {std::move(mesh)};
  solid.index();
  return solid;
}

Result<Solid> solid_of(const Mesh& mesh) {
  Result<WeldedMesh> welded = weld(mesh);
  SUPPLE_TRY(welded);
  return solid_of(TriangleMesh{std::move(welded->points), std::move(welded->triangles)});
}

// Down from a height field's border, so that what comes from the side stays outside.
void add_walls(TriangleMesh& mesh, std::uint32_t columns, std::uint32_t rows) {
  std::vector<std::uint32_t> border;
  for (std::uint32_t i = 0; i + 1 < columns; ++i) border.push_back(i);
  for (std::uint32_t i = 1; i < rows; ++i) border.push_back(i * columns - 1);
  for (std::uint32_t i = 1; i < columns; ++i) border.push_back(rows * columns - i);
  for (std::uint32_t i = 1; i < rows; ++i) border.push_back((rows - i) * columns);
  const float bottom = bounds_of(mesh.points).min.y - bedrock;
  const auto foot = [&](std::size_t i) { return rows * columns + static_cast<std::uint32_t>(i % border.size()); };
  for (std::size_t i = 0; i < border.size(); ++i) {
    mesh.points.push_back({mesh.points[border[i]].x, bottom, mesh.points[border[i]].z});
    mesh.triangles.push_back({border[i], border[(i + 1) % border.size()], foot(i)});
    mesh.triangles.push_back({foot(i), border[(i + 1) % border.size()], foot(i + 1)});
  }
}

Result<Shape> shape_of(PartKind kind, Result<Solid> solid) {
  SUPPLE_TRY(solid);
  Box bounds = bounds_of(solid->mesh.points);
  if (kind == PartKind::distance_field) bounds = grown(bounds, solid->field.cell());
  return shape_of({.kind = kind, .bounds = bounds, .solid = std::make_shared<const Solid>(*std::move(solid))});
}

// Its grid must run along +X, so a mirrored one starts from the other side.
Result<PlacedShape> resized_height_field(const Solid& solid, const Resizing& by) {
  const auto [columns, rows, spacing] = solid.grid;
  HeightField field = {columns, {}, spacing * by.scale};
  for (std::uint32_t i = 0; i < columns * rows; ++i)
    field.heights.push_back(solid.mesh.points[by.mirrors ? i - i % columns + (columns - 1 - i % columns) : i].y *
                            by.scale);
  const Result<Shape> shape = Shape::height_field(field);
  SUPPLE_TRY(shape);
  return PlacedShape{*shape, {{by.mirrors ? -double{field.spacing} * (columns - 1) : 0, 0, 0}}};
}

// In its own space.
Result<PlacedShape> resized_part(const Part& part, const Resizing& by) {
  if (part.kind == PartKind::height_field) return resized_height_field(*part.solid, by);
  Result<Shape> shape = Shape();
  if (part.kind == PartKind::rounded_box) {
    shape = part.box.radius > 0 ? Shape::capsule(part.box.radius * by.scale, 2 * part.box.half.y * by.scale)
                                : Shape::box(part.box.half * (2 * by.scale));
  } else if (part.kind == PartKind::cylinder) {
    shape = Shape::cylinder(part.cylinder.radius * by.scale, 2 * part.cylinder.half_length * by.scale);
  } else {
    TriangleMesh mesh = {part.solid->mesh.points, part.solid->mesh.triangles};
    for (Vec3& point : mesh.points) point = by.point(point);
    for (Triangle& triangle : mesh.triangles) std::swap(triangle[1], triangle[by.mirrors ? 2 : 1]);
    Result<Solid> solid = solid_of(std::move(mesh));
    SUPPLE_TRY(solid);
    if (part.kind == PartKind::hull) solid->polyhedron = Polyhedron(solid->mesh);
    if (part.kind == PartKind::distance_field) (solid->field = part.solid->field).resize(by);
    shape = shape_of(part.kind, std::move(solid));
  }
  SUPPLE_TRY(shape);
  return PlacedShape{*shape};
}

}  // namespace

void Solid::index() {
  mesh.index();
  sharp_sides = find_sharp_sides(mesh);
  fans = triangles_at_vertices(mesh.triangles, mesh.points.size());
}

Shape::Shape() : Shape(shape_of(Part{})) {}

Result<Shape> Shape::sphere(float radius) { return capsule(radius, 0); }

Result<Shape> Shape::capsule(float radius, float length) {
  SUPPLE_TRY(validate_member(shape_radius, radius));
  SUPPLE_TRY(validate_member({"length", 0, size_limit, "m"}, length));
  return rounded_box({0, length / 2, 0}, radius);
}

Result<Shape> Shape::box(Vec3 size) {
  SUPPLE_TRY(validate({"size", 1e-6, size_limit, "m"}, size));
  return rounded_box(size / 2, 0);
}

Result<Shape> Shape::cylinder(float radius, float length) {
  SUPPLE_TRY(validate_member(shape_radius, radius));
  SUPPLE_TRY(validate_member({"length", 1e-6, size_limit, "m"}, length));
  const Vec3 half = {radius, length / 2, radius};
  return shape_of({.kind = PartKind::cylinder, .bounds = {-half, half}, .cylinder = {radius, length / 2}});
}

Result<Shape> Shape::hull(std::span<const Vec3> points) {
  const FloatMode mode;
  for (const Vec3 point : points) SUPPLE_TRY(validate({"points", -size_limit, size_limit, "m"}, point));
  TriangleMesh mesh = convex_hull(points);
  if (mesh.triangles.empty())
    return invalid("the points lie in one plane, so their hull has no inside; use a mesh", "points");
  Result<Solid> solid = solid_of(std::move(mesh));
  if (solid) solid->polyhedron = Polyhedron(solid->mesh);
  return shape_of(PartKind::hull, std::move(solid));
}

Result<Shape> Shape::mesh(const Mesh& mesh) {
  const FloatMode mode;
  return shape_of(PartKind::mesh, solid_of(mesh));
}

Result<Shape> Shape::height_field(const HeightField& field) {
  const FloatMode mode;
  const std::size_t count = field.heights.size();
  const std::uint32_t columns = field.columns;
  if (columns < 2 || count % columns != 0 || count / columns < 2 || count > Mesh::max_vertices) {
    return invalid("a height field needs two or more equal rows of two or more heights, and at most 16,777,216",
                   "heights");
  }
  SUPPLE_TRY(validate_member({"spacing", 1e-4, size_limit, "m"}, field.spacing));
  TriangleMesh mesh;
  for (std::uint32_t i = 0; i < count; ++i) {
    SUPPLE_TRY(validate_member({"heights", -size_limit, size_limit, "m"}, field.heights[i]));
    const std::uint32_t row = i / columns;
    mesh.points.push_back(
        {static_cast<float>(i % columns) * field.spacing, field.heights[i], static_cast<float>(row) * field.spacing});
    if (i % columns + 1 == columns || i + columns >= count) continue;
    mesh.triangles.push_back({i, i + columns, i + 1});
    mesh.triangles.push_back({i + 1, i + columns, i + columns + 1});
  }
  const auto rows = static_cast<std::uint32_t>(count / columns);
  add_walls(mesh, columns, rows);
  Result<Solid> solid = solid_of(std::move(mesh));
  if (solid) solid->grid = {columns, rows, field.spacing};
  return shape_of(PartKind::height_field, std::move(solid));
}

Result<Shape> Shape::distance_field(const Mesh& mesh, std::uint32_t resolution) {
  const FloatMode mode;
  SUPPLE_TRY(validate_member({"resolution", 4, 256, "cells along the longest side"}, resolution));
  Result<Solid> solid = solid_of(mesh);
  SUPPLE_TRY(solid);
  const Box bounds = bounds_of(solid->mesh.points);
  // A cell must be well above the rounding of the mesh's coordinates.
  const bool has_size = longest_side(bounds) > 1e-6F + 1e-3F * longest_side(merged(bounds, Vec3{}));
  if (has_size) solid->field = DistanceField(solid->mesh, resolution);
  if (!solid->field.has_inside()) {
    return invalid(
        "the mesh encloses nothing at this resolution; close it, centre it, raise the resolution, or use shape mesh",
        "mesh");
  }
  return shape_of(PartKind::distance_field, std::move(solid));
}

Result<Shape> Shape::compound(std::span<const PlacedShape> parts) {
  if (parts.empty()) return invalid("a compound needs at least one part", "parts");
  ShapeData data = {{}, empty_box};
  for (const auto& [shape, pose] : parts) {
    SUPPLE_TRY(validate(pose));
    if (shape.is_plane()) return invalid("a plane cannot be part of a compound; make it a body of its own", "parts");
    for (Part part : shape.data().parts) {
      part.pose = normalized(pose * part.pose);
      SUPPLE_TRY(validate({"position", -size_limit, size_limit, "m within a compound"}, part.pose.position));
      data.bounds = merged(data.bounds, placed(part.bounds, part.pose));
      data.parts.push_back(std::move(part));
    }
    if (data.parts.size() > ShapeData::most_parts)
      return invalid("a compound has more than the limit of 4,096 parts", "parts");
  }
  return Shape(std::make_shared<const ShapeData>(std::move(data)));
}

Result<Shape> Shape::scaled(float scale, bool mirrored) const {
  const FloatMode mode;
  SUPPLE_TRY(validate({"scale", 1e-4, 1e4, "how many times as large it is"}, scale));
  const Resizing by = {scale, mirrored};
  if (by.is_identity() || is_plane()) return *this;
  std::vector<PlacedShape> parts;
  for (const Part& part : data_->parts) {
    const Result<PlacedShape> resized = resized_part(part, by);
    SUPPLE_TRY(resized);
    parts.push_back({resized->shape, by.pose(part.pose) * resized->pose});
  }
  return parts.size() == 1 && parts[0].pose == Pose{} ? Result<Shape>(parts[0].shape) : compound(parts);
}

bool Shape::is_plane() const { return data_->is_plane(); }

bool Shape::has_volume() const { return !is_plane() && std::ranges::all_of(data_->parts, &Part::is_convex); }

Mesh Shape::to_mesh() const {
  Mesh mesh;
  for (const Part& part : data_->parts) {
    const TriangleMesh surface = tessellate(part);
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const Vec3 point : surface.points) mesh.positions.push_back(narrow(part.pose.to_world(point)));
    for (const auto [a, b, c] : surface.triangles) mesh.add_face({first + a, first + b, first + c});
  }
  return mesh;
}

}  // namespace supple
