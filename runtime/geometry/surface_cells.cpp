#include "surface_cells.h"

#include <numeric>
#include <queue>
#include <unordered_map>

namespace supple {
namespace {

// Sampling until nothing is further than this share of the spacing from a site leaves sites about the spacing apart.
constexpr float widest_gap = 0.8F;
constexpr float line_gap = 0.58F;
constexpr float corner_gap = 0.4F;
constexpr float fine_edge_share = 0.3F;
constexpr double most_fine_triangles = 4e6;
constexpr float sharp_cosine = 0.65F;

// Halves each triangle's longest edge until none is too long. An edge is split the same way from both sides.
class Bisector {
 public:
  Bisector(TriangleMesh& mesh, float longest) : mesh_(mesh), longest_(longest) {}

  void add(Triangle t) {
    const auto side = [&](std::size_t i) { return length(mesh_.points[t[i]] - mesh_.points[t[(i + 1) % 3]]); };
    const std::array sides = {side(0), side(1), side(2)};
    const auto longest = std::max_element(sides.begin(), sides.end());
    if (*longest <= longest_) return mesh_.triangles.push_back(t);
    std::rotate(t.begin(), t.begin() + (longest - sides.begin()), t.end());
    const auto [entry, is_new] = middles_.try_emplace(std::uint64_t{std::min(t[0], t[1])} << 32 | std::max(t[0], t[1]),
                                                      static_cast<std::uint32_t>(mesh_.points.size()));
    const std::uint32_t middle = entry->second;
    if (is_new) mesh_.points.push_back((mesh_.points[t[0]] + mesh_.points[t[1]]) / 2);
    add({t[0], middle, t[2]});
    add({middle, t[1], t[2]});
  }

 private:
  TriangleMesh& mesh_;
  float longest_;
  std::unordered_map<std::uint64_t, std::uint32_t> middles_;
};

class CellGrower {
 public:
  CellGrower(std::span<const Vec3> points, Buckets<> neighbours, SurfaceCells& cells)
      : points_(points),
        neighbours_(std::move(neighbours)),
        cells_(cells),
        distances_(points.size(), 3e38F),
        paths_(points.size()) {
    cells.cell_of.assign(points.size(), no_index);
  }

  // Furthest first, until none of them is further than `gap` from a site.
  void cover(std::span<const std::uint32_t> candidates, float gap) {
    std::priority_queue<std::pair<float, std::uint32_t>> furthest;
    for (const std::uint32_t point : candidates) {
      if (distances_[point] > gap) furthest.emplace(distances_[point], point);
    }
    while (!furthest.empty()) {
      const auto [distance, point] = furthest.top();
      furthest.pop();
      if (distance == distances_[point]) {
        add_site(point);
      } else if (distances_[point] > gap) {
        furthest.emplace(distances_[point], point);
      }
    }
  }

 private:
  // The straight line is the better measure on a smooth surface, and the path along edges round the rim of an ear.
  void add_site(std::uint32_t site) {
    const auto cell = static_cast<std::uint32_t>(cells_.sites.size());
    cells_.sites.push_back(site);
    const auto offer = [&](std::uint32_t point, float path) {
      const float distance = std::max(length(points_[point] - points_[site]), path * 0.7F);
      if (!(distance < distances_[point])) return;
      distances_[point] = distance;
      paths_[point] = path;
      cells_.cell_of[point] = cell;
      front_.emplace(-path, point);
    };
    for (offer(site, 0); !front_.empty();) {
      const auto [path, point] = front_.top();
      front_.pop();
      if (-path != paths_[point]) continue;
      for (const std::uint32_t next : neighbours_[point]) offer(next, length(points_[next] - points_[point]) - path);
    }
  }

  std::span<const Vec3> points_;
  Buckets<> neighbours_;
  SurfaceCells& cells_;
  std::vector<float> distances_;
  std::vector<float> paths_;
  std::priority_queue<std::pair<float, std::uint32_t>> front_;
};

// The furthest point towards each corner and face of a cube: what the mesh would stand on.
std::vector<std::uint32_t> extreme_points(std::span<const Vec3> points) {
  std::vector<std::uint32_t> extremes;
  for (const float sign : {-1.0F, 1.0F}) {
    for (const Vec3 way : {Vec3{1, 1, 1}, {1, 1, -1}, {-1, 1, 1}, {-1, 1, -1}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) {
      const auto found = std::ranges::max_element(points, {}, [&](Vec3 point) { return dot(point, way) * sign; });
      extremes.push_back(static_cast<std::uint32_t>(found - points.begin()));
    }
  }
  return extremes;
}

}  // namespace

double area_of(std::span<const Vec3> points, std::span<const Triangle> triangles) {
  double area = 0;
  for (const Triangle& triangle : triangles) area += length(widen(area_normal(triangle, points))) / 2;
  return area;
}

std::vector<Vec3> normal_sums(std::span<const Vec3> points, std::span<const Triangle> triangles) {
  std::vector<Vec3> sums(points.size());
  for (const Triangle& triangle : triangles) {
    for (const std::uint32_t corner : triangle) sums[corner] += area_normal(triangle, points);
  }
  return sums;
}

Buckets<> neighbours_along(std::vector<Edge> edges, std::size_t count) {
  std::erase_if(edges, [](Edge edge) { return edge[0] == edge[1]; });
  for (Edge& edge : edges) edge = {std::min(edge[0], edge[1]), std::max(edge[0], edge[1])};
  std::ranges::sort(edges, {}, [](Edge edge) { return std::uint64_t{edge[0]} << 32 | edge[1]; });
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return {count, [&](const auto& put) {
            for (const auto [a, b] : edges) {
              put(a, b);
              put(b, a);
            }
          }};
}

std::vector<Edge> sides_of(std::span<const Triangle> triangles) {
  std::vector<Edge> sides;
  sides.reserve(triangles.size() * 3);
  for (const auto [a, b, c] : triangles) sides.insert(sides.end(), {{a, b}, {b, c}, {c, a}});
  return sides;
}

TriangleMesh refined(std::span<const Vec3> points, std::span<const Triangle> triangles, float spacing) {
  // A sliver becomes as many triangles as a square of its length would.
  double squares = 0;
  for (const auto [a, b] : sides_of(triangles))
    squares += dot(widen(points[a] - points[b]), widen(points[a] - points[b]));
  const float rounding = longest_side(merged(bounds_of(points), Vec3{})) * 1e-6F;
  TriangleMesh mesh = {{points.begin(), points.end()}};
  Bisector bisector(mesh, std::max({spacing * fine_edge_share,
                                    static_cast<float>(std::sqrt(squares / most_fine_triangles)), rounding}));
  for (const Triangle& triangle : triangles) bisector.add(triangle);
  return mesh;
}

SurfaceCells::SurfaceCells(const TriangleMesh& fine, float spacing, std::span<const Edge> links) {
  EdgeTable table(fine.triangles, fine.points.size());
  std::vector<Edge> sharp;
  for (std::size_t edge = 0; edge < table.edges.size(); ++edge) {
    const auto sides = table.sides[edge];
    if (sides.size() != 2 || dot(fine.normal(sides[0].triangle), fine.normal(sides[1].triangle)) < sharp_cosine)
      sharp.push_back(table.edges[edge]);
  }
  const Buckets<> along = neighbours_along(sharp, fine.points.size());
  std::vector<std::uint32_t> lines;
  std::vector<std::uint32_t> corners;
  for (std::uint32_t point = 0; point < fine.points.size(); ++point) {
    const auto way = [&](std::size_t i) { return normalized(fine.points[along[point][i]] - fine.points[point]); };
    if (along[point].size() < 2) continue;
    (along[point].size() > 2 || dot(way(0), way(1)) > -sharp_cosine ? corners : lines).push_back(point);
  }
  std::vector<std::uint32_t> all(fine.points.size());
  std::iota(all.begin(), all.end(), 0U);
  table.edges.insert(table.edges.end(), links.begin(), links.end());
  CellGrower grower(fine.points, neighbours_along(std::move(table.edges), fine.points.size()), *this);
  grower.cover(corners, spacing * corner_gap);
  grower.cover(extreme_points(fine.points), spacing * corner_gap);
  grower.cover(lines, spacing * line_gap);
  grower.cover(all, spacing * widest_gap);
}

std::vector<Triangle> dual_triangles(std::span<const Triangle> triangles, std::span<const std::uint32_t> cell_of) {
  std::vector<Triangle> dual;
  for (const Triangle& triangle : triangles) {
    const Triangle t = {cell_of[triangle[0]], cell_of[triangle[1]], cell_of[triangle[2]]};
    if (t[0] != t[1] && t[1] != t[2] && t[2] != t[0]) dual.push_back(t);
  }
  return dual;
}

}  // namespace supple
