// Signed distance on a grid.
#pragma once

#include <array>
#include <vector>

#include "resizing.h"
#include "supple/geometry/triangle_mesh.h"

namespace supple {

/// How far a point is from a surface, negative inside, and the way out.
struct Probe {
  float distance = 0;
  Vec3 normal = {0, 1, 0};
};

class DistanceField {
 public:
  DistanceField() = default;
  /// The mesh must be indexed. Small holes do no harm.
  DistanceField(const TriangleMesh& mesh, std::uint32_t resolution);

  void resize(const Resizing& by);
  Probe probe(Vec3 point) const;
  float cell() const { return cell_; }
  bool has_inside() const;
  /// The first node, the number of nodes along each axis, and their values, with X running fastest.
  Vec3 corner() const { return corner_; }
  std::array<std::uint32_t, 3> counts() const { return counts_; }
  std::span<const float> values() const { return values_; }

 private:
  friend struct Saved;
  using Node = std::array<std::uint32_t, 3>;

  std::size_t at(Node n) const { return (std::size_t{n[2]} * counts_[1] + n[1]) * counts_[0] + n[0]; }
  Vec3 position(Node n) const;
  void measure(const TriangleMesh& mesh);
  void vote_along(std::size_t axis, const TriangleMesh& mesh, std::vector<std::uint8_t>& votes) const;

  Vec3 corner_;
  float cell_ = 1;
  Node counts_{};
  std::vector<float> values_;
};

}  // namespace supple
