// What stands behind the public `Shape`.
#pragma once

#include <memory>
#include <vector>

#include "distance_field.h"
#include "polyhedron.h"
#include "primitives.h"
#include "supple/shape.h"

namespace supple {

enum class PartKind : std::uint8_t { plane, rounded_box, cylinder, hull, mesh, height_field, distance_field };

/// The triangles of a shape that has no closed form.
struct Solid {
  /// Makes the tree, the sharp sides and the fans from the mesh.
  void index();

  TriangleMesh mesh;
  /// For each triangle, a bit for each side that is a crease or a border. An edge is marked in one triangle only.
  std::vector<std::uint8_t> sharp_sides;
  Buckets<> fans;         ///< The triangles at each point.
  Polyhedron polyhedron;  ///< Of a hull.
  DistanceField field;
  /// Of a height field. Its heights are the mesh's first points, and its cells the first triangles.
  struct Grid {
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
    float spacing = 0;
  } grid;
};

/// A shape that is not a compound.
struct Part {
  PartKind kind = PartKind::plane;
  Pose pose;  ///< In its shape.
  /// In its own space.
  Box bounds;
  RoundedBox box;
  Cylinder cylinder;
  std::shared_ptr<const Solid> solid;

  bool is_convex() const { return kind <= PartKind::hull; }
};

struct ShapeData {
  static constexpr std::size_t most_parts = 4096;

  std::vector<Part> parts;
  Box bounds;

  bool is_plane() const { return parts[0].kind == PartKind::plane; }
};

/// A part's surface as triangles; for a curved one, inscribed.
TriangleMesh tessellate(const Part& part);

/// The corners and creases of a part, which can poke between a cloth's particles. They are `radius` thick.
struct Features {
  std::vector<Vec3> points;
  std::vector<Edge> edges;
  float radius = 0;
};

/// At least those in `region`, which is in the part's own space.
Features features_of(const Part& part, const Box& region);

}  // namespace supple
