// The shapes of colliders, triggers and queries.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "supple/mesh.h"
#include "supple/result.h"

namespace supple {

struct ShapeData;
struct PlacedShape;

/// Heights on a grid that starts at the origin and runs along X and Z. It is solid down to 2 m under its lowest point.
struct HeightField {
  std::uint32_t columns = 0;
  /// Row after row, m.
  std::vector<float> heights;
  float spacing = 1;
};

/// Immutable, cheap to copy and safe to share between threads and solvers. Sizes are in metres.
class Shape {
 public:
  /// A plane through the origin that faces along Y. What is behind it is solid.
  Shape();

  static Result<Shape> sphere(float radius);
  /// Along Y. `length` is between the centres of its caps.
  static Result<Shape> capsule(float radius, float length);
  static Result<Shape> box(Vec3 size);
  /// Along Y.
  static Result<Shape> cylinder(float radius, float length);
  /// The convex hull of points that do not lie in one plane.
  static Result<Shape> hull(std::span<const Vec3> points);
  /// A shell with no inside, solid from both sides.
  static Result<Shape> mesh(const Mesh& mesh);
  static Result<Shape> height_field(const HeightField& field);
  /// The inside of a closed mesh, baked into `resolution` cells along its longest side, from 4 to 256. Unlike a
  /// mesh, it pushes out what starts inside.
  static Result<Shape> distance_field(const Mesh& mesh, std::uint32_t resolution = 48);
  /// Up to 4,096 shapes, counting those of nested compounds. A plane cannot be one.
  static Result<Shape> compound(std::span<const PlacedShape> parts);

  /// A copy that is `scale` times as large about its origin, and with `mirrored` reflected along X.
  Result<Shape> scaled(float scale, bool mirrored = false) const;

  bool is_plane() const;
  /// Whether it is made of convex solids alone, as a body with mass must be.
  bool has_volume() const;
  /// Its surface, for drawing. Empty for a plane.
  Mesh to_mesh() const;

  /// For the runtime's own use.
  explicit Shape(std::shared_ptr<const ShapeData> data) : data_(std::move(data)) {}
  const ShapeData& data() const { return *data_; }

 private:
  std::shared_ptr<const ShapeData> data_;
};

struct PlacedShape {
  Shape shape;
  Pose pose;
};

}  // namespace supple
