#include "welded_points.h"

#include <numeric>

#include "supple/geometry/box_tree.h"
#include "supple/geometry/welding.h"

namespace supple::editor {
namespace {

Buckets<> ends_of(std::span<const Edge> edges, std::size_t points) {
  return {points, [&](const auto& put) {
            for (const auto& [a, b] : edges) {
              put(a, b);
              put(b, a);
            }
          }};
}

}  // namespace

WeldedPoints WeldedPoints::of(const Mesh& mesh) {
  Result<WeldedMesh> joined = weld(mesh);
  if (!joined) return {};
  const std::size_t count = joined->points.size();
  WeldedPoints welded = {joined->point_at_vertex, std::vector<std::uint32_t>(count), std::vector<std::uint32_t>(count),
                         joined->triangles};
  for (auto vertex = static_cast<std::uint32_t>(welded.point_at_vertex.size()); vertex-- > 0;) {
    if (welded.point_at_vertex[vertex] != no_index) welded.first_vertex[welded.point_at_vertex[vertex]] = vertex;
  }
  for (const Triangle& corners : joined->drawn) {
    for (const std::uint32_t corner : corners)
      welded.corner[welded.point_at_vertex[mesh.corners[corner].position]] = corner;
  }
  const EdgeTable table(welded.triangles, count);
  std::vector<Edge> border;
  for (std::size_t edge = 0; edge < table.edges.size(); ++edge) {
    if (table.sides[edge].size() == 1) border.push_back(table.edges[edge]);
  }
  welded.edges = table.edges;
  welded.neighbours = ends_of(welded.edges, count);
  welded.border_neighbours = ends_of(border, count);
  return welded;
}

WeldedPoints WeldedPoints::of(const Cooked& strand) {
  WeldedPoints welded;
  welded.first_vertex.resize(strand.particle_count());
  std::iota(welded.first_vertex.begin(), welded.first_vertex.end(), 0U);
  welded.point_at_vertex = welded.first_vertex;
  for (std::uint32_t particle = 0; particle < strand.particle_count(); ++particle) {
    if (const std::uint32_t from = strand.segment_start(particle); from != no_index)
      welded.edges.push_back({from, particle});
  }
  welded.neighbours = ends_of(welded.edges, welded.size());
  welded.border_neighbours = ends_of({}, welded.size());
  return welded;
}

std::size_t count_selected(const Mask& mask) { return static_cast<std::size_t>(std::ranges::count(mask, 1)); }

std::vector<std::uint32_t> vertices_of(const WeldedPoints& welded, const Mask& mask) {
  std::vector<std::uint32_t> vertices;
  for (std::size_t point = 0; point < mask.size(); ++point) {
    if (mask[point] != 0) vertices.push_back(welded.first_vertex[point]);
  }
  std::ranges::sort(vertices);
  return vertices;
}

Mask grown(const WeldedPoints& welded, const Mask& mask) {
  Mask more = mask;
  for (const auto& [a, b] : welded.edges) {
    more[a] |= mask[b];
    more[b] |= mask[a];
  }
  return more;
}

Mask shrunk(const WeldedPoints& welded, const Mask& mask) { return inverted(grown(welded, inverted(mask))); }

Mask inverted(Mask mask) {
  for (std::uint8_t& selected : mask) selected ^= 1U;
  return mask;
}

Mask whole_borders(const WeldedPoints& welded, const Mask& mask) {
  const bool all = count_selected(mask) == 0;
  Mask borders(mask.size());
  std::vector<std::uint32_t> open;
  for (std::uint32_t point = 0; point < mask.size(); ++point) {
    if (all || mask[point] != 0) open.push_back(point);
  }
  while (!open.empty()) {
    const std::uint32_t point = open.back();
    open.pop_back();
    for (const std::uint32_t next : welded.border_neighbours[point]) {
      if (std::exchange(borders[next], std::uint8_t{1}) == 0) open.push_back(next);
    }
  }
  return borders;
}

std::vector<std::uint32_t> mirror_map(std::span<const Vec3> rest, int axis) {
  std::vector<Box> boxes;
  boxes.reserve(rest.size());
  for (const Vec3 point : rest) boxes.push_back({point, point});
  const BoxTree tree(boxes);
  const Vec3 normal = {axis == 0 ? 1.0F : 0.0F, axis == 1 ? 1.0F : 0.0F, axis == 2 ? 1.0F : 0.0F};
  const Vec3 middle = centre(bounds_of(rest));
  std::vector<std::uint32_t> mirror;
  mirror.reserve(rest.size());
  for (const Vec3 point : rest) {
    const Vec3 image = point - normal * (2 * dot(point - middle, normal));
    std::pair<float, std::uint32_t> best = {3e38F, 0};
    tree.nearest(image, best.first, [&](std::uint32_t other) {
      best = std::min(best, {dot(rest[other] - image, rest[other] - image), other});
      return best.first;
    });
    mirror.push_back(best.second);
  }
  return mirror;
}

Mask mirrored(std::span<const std::uint32_t> mirror, const Mask& mask) {
  Mask both = mask;
  for (std::size_t point = 0; point < mask.size(); ++point) both[point] |= mask[mirror[point]];
  return both;
}

}  // namespace supple::editor
