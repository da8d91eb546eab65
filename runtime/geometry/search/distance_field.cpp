#include "distance_field.h"

#include <algorithm>
#include <tuple>

namespace supple {

DistanceField::DistanceField(const TriangleMesh& mesh, std::uint32_t resolution) {
  const Box tight = bounds_of(mesh.points);
  cell_ = longest_side(tight) / static_cast<float>(resolution);
  // The odd margin keeps the grid's lines off the faces and edges of meshes with round coordinates.
  corner_ = tight.min - Vec3{2.137F, 2.291F, 2.413F} * cell_;
  for (int axis = 0; axis < 3; ++axis)
    counts_[static_cast<std::size_t>(axis)] = static_cast<std::uint32_t>(extent(tight)[axis] / cell_) + 7;
  values_.resize(std::size_t{counts_[0]} * counts_[1] * counts_[2]);
  measure(mesh);
  std::vector<std::uint8_t> votes(values_.size());
  for (std::size_t axis = 0; axis < 3; ++axis) vote_along(axis, mesh, votes);
  for (std::size_t i = 0; i < values_.size(); ++i) values_[i] = votes[i] >= 2 ? -values_[i] : values_[i];
}

void DistanceField::resize(const Resizing& by) {
  corner_ = by.point(by.mirrors ? position({counts_[0] - 1, 0, 0}) : corner_);
  cell_ *= by.scale;
  for (float& value : values_) value *= by.scale;
  for (auto row = values_.begin(); by.mirrors && row != values_.end(); row += counts_[0])
    std::reverse(row, row + counts_[0]);
}

Vec3 DistanceField::position(Node n) const {
  return corner_ + Vec3{static_cast<float>(n[0]), static_cast<float>(n[1]), static_cast<float>(n[2])} * cell_;
}

// Exact near the surface. Further out, where a search is slow, a node takes the best of its neighbours' triangles.
void DistanceField::measure(const TriangleMesh& mesh) {
  std::vector<std::uint32_t> nearest(values_.size(), no_index);
  const auto node_of = [&](std::size_t i) {
    return Node{static_cast<std::uint32_t>(i % counts_[0]), static_cast<std::uint32_t>(i / counts_[0] % counts_[1]),
                static_cast<std::uint32_t>(i / counts_[0] / counts_[1])};
  };
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const auto found = mesh.nearest(position(node_of(i)), 2 * cell_);
    values_[i] = found ? found->distance : 3e38F;
    if (found) nearest[i] = found->triangle;
  }
  const std::array<std::size_t, 3> strides = {1, counts_[0], std::size_t{counts_[0]} * counts_[1]};
  for (const bool forward : {true, false, true, false}) {
    for (std::size_t step = strides[2]; step < values_.size(); ++step) {
      const std::size_t i = forward ? step : values_.size() - 1 - step;
      for (const std::size_t stride : strides) {
        const std::uint32_t triangle = nearest[forward ? i - stride : i + stride];
        if (triangle == no_index || triangle == nearest[i] || values_[i] <= 2 * cell_) continue;
        const Vec3 point = position(node_of(i));
        const float distance = length(point - closest_on_triangle(point, mesh.corners(triangle)));
        if (distance < values_[i]) std::tie(values_[i], nearest[i]) = std::pair(distance, triangle);
      }
    }
  }
}

// A node is inside if the mesh winds round it: a line to it enters more often than it leaves. A line through a hole
// does not balance, and has no vote.
void DistanceField::vote_along(std::size_t axis, const TriangleMesh& mesh, std::vector<std::uint8_t>& votes) const {
  const Vec3 direction = {axis == 0 ? 1.0F : 0, axis == 1 ? 1.0F : 0, axis == 2 ? 1.0F : 0};
  const std::size_t u = (axis + 1) % 3;
  const std::size_t v = (axis + 2) % 3;
  std::vector<int> entries;
  for (std::uint32_t line = 0; line < counts_[u] * counts_[v]; ++line) {
    Node node{};
    node[u] = line % counts_[u];
    node[v] = line / counts_[u];
    const Vec3 start = position(node);
    entries.assign(counts_[axis], 0);
    int balance = 0;
    mesh.any_in({start, start + direction * (cell_ * static_cast<float>(counts_[axis]))}, [&](std::uint32_t triangle) {
      if (const auto distance = cast_at_triangle(start, direction, mesh.corners(triangle))) {
        const int sign = dot(mesh.normal(triangle), direction) < 0 ? 1 : -1;
        entries[static_cast<std::size_t>(*distance / cell_) + 1] += sign;
        balance += sign;
      }
      return false;
    });
    for (int winding = 0; balance == 0 && node[axis] < counts_[axis]; ++node[axis]) {
      winding += entries[node[axis]];
      if (winding != 0) ++votes[at(node)];
    }
  }
}

bool DistanceField::has_inside() const {
  return std::any_of(values_.begin(), values_.end(), [](float value) { return value < 0; });
}

Probe DistanceField::probe(Vec3 point) const {
  const Vec3 on_grid = lower(upper(point, corner_), position({counts_[0] - 1, counts_[1] - 1, counts_[2] - 1}));
  const Vec3 cells = (on_grid - corner_) / cell_;
  Node first{};
  std::array<float, 3> share{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const float along = cells[static_cast<int>(axis)];
    first[axis] = along > 0 ? std::min(static_cast<std::uint32_t>(along), counts_[axis] - 2) : 0;
    share[axis] = along - static_cast<float>(first[axis]);
  }
  float value = 0;
  Vec3 slope;
  for (std::uint32_t corner = 0; corner < 8; ++corner) {
    const Node step = {corner & 1, corner >> 1 & 1, corner >> 2};
    const auto weight = [&](std::size_t axis) { return step[axis] != 0 ? share[axis] : 1 - share[axis]; };
    const auto sign = [&](std::size_t axis) { return step[axis] != 0 ? 1.0F : -1.0F; };
    const float sample = values_[at({first[0] + step[0], first[1] + step[1], first[2] + step[2]})];
    value += sample * weight(0) * weight(1) * weight(2);
    slope += Vec3{sign(0) * weight(1) * weight(2), weight(0) * sign(1) * weight(2), weight(0) * weight(1) * sign(2)} *
             sample;
  }
  const Vec3 normal = normalized(slope, {0, 1, 0});
  if (on_grid == point) return {value, normal};
  // The surface is inside the grid, so this never overstates the distance.
  const Vec3 beyond = point - on_grid;
  return {std::sqrt(dot(beyond, beyond) + value * value), normalized(beyond + normal * value, normal)};
}

}  // namespace supple
