#include "transfer.h"

#include <numeric>

#include "supple/geometry/triangle_mesh.h"
#include "supple/geometry/welding.h"
#include "yaml_words.h"

namespace supple::editor {
namespace {

struct Searchable {
  explicit Searchable(WeldedMesh welded)
      : first_vertex(welded.points.size()), point_at_vertex(std::move(welded.point_at_vertex)) {
    for (auto vertex = static_cast<std::uint32_t>(point_at_vertex.size()); vertex-- > 0;) {
      if (point_at_vertex[vertex] != no_index) first_vertex[point_at_vertex[vertex]] = vertex;
    }
    surface.points = std::move(welded.points);
    surface.triangles = std::move(welded.triangles);
  }

  // The first vertices at the corners of the nearest triangle, and their weights.
  std::pair<Triangle, std::array<float, 3>> locate(Vec3 point) const {
    const MeshPoint found = surface.nearest(point, 1e18F).value_or(MeshPoint{});
    const Corners at = surface.corners(found.triangle);
    Triangle vertices = surface.triangles[found.triangle];
    std::array<float, 3> weights{};
    for (std::size_t i = 0; i < 3; ++i) {
      vertices[i] = first_vertex[vertices[i]];
      weights[i] = length(cross(at[(i + 1) % 3] - found.point, at[(i + 2) % 3] - found.point)) + 1e-30F;
    }
    const float sum = weights[0] + weights[1] + weights[2];
    return {vertices, {weights[0] / sum, weights[1] / sum, weights[2] / sum}};
  }

  TriangleMesh surface;
  std::vector<std::uint32_t> first_vertex;
  std::vector<std::uint32_t> point_at_vertex;
};

// A mesh that came back in another unit, or at another origin, is laid over the old one.
void line_up(std::vector<Vec3>& points, const Box& with) {
  const Box own = bounds_of(points);
  const float ratio = longest_side(with) / longest_side(own);
  if (ratio < 2 && ratio > 0.5F && length(centre(own) - centre(with)) < longest_side(with) / 2) return;
  for (Vec3& point : points) point = centre(with) + (point - centre(own)) * ratio;
}

}  // namespace

std::vector<Route> vertex_lists(const YamlText& text, const Route& blueprint) {
  std::vector<Route> routes;
  for (const char* kind : {"groups", "maps"}) {
    const Node* all = text.find(blueprint / kind);
    for (std::size_t i = 0; all != nullptr && i < all->children.size(); ++i) {
      if (all->children[i].find("vertices") != nullptr)
        routes.push_back(blueprint / kind / all->children[i].key / "vertices");
    }
  }
  if (text.find(blueprint / "start_pose") != nullptr) routes.push_back(blueprint / "start_pose");
  return routes;
}

bool same_topology(const Mesh& a, const Mesh& b) {
  return a.positions.size() == b.positions.size() && a.face_sizes == b.face_sizes &&
         std::ranges::equal(a.corners, b.corners, {}, &Mesh::Corner::position, &Mesh::Corner::position);
}

std::optional<Transfer> Transfer::between(const Mesh& from, const Mesh& to) {
  Result<WeldedMesh> old_welded = weld(from);
  Result<WeldedMesh> new_welded = weld(to);
  if (!old_welded || !new_welded) return std::nullopt;
  Searchable before(*std::move(old_welded));
  Searchable after(*std::move(new_welded));
  line_up(after.surface.points, bounds_of(before.surface.points));
  before.surface.index();
  after.surface.index();

  Transfer transfer;
  for (const std::uint32_t point : after.point_at_vertex) {
    Blend& blend = transfer.blends_.emplace_back();
    if (point != no_index) std::tie(blend.from, blend.weights) = before.locate(after.surface.points[point]);
  }
  for (const std::uint32_t point : before.point_at_vertex) {
    transfer.first_.push_back(point == no_index ? no_index : before.first_vertex[point]);
    transfer.nearest_.push_back(no_index);
    if (point == no_index) continue;
    const auto [vertices, weights] = after.locate(before.surface.points[point]);
    transfer.nearest_.back() = vertices[static_cast<std::size_t>(std::ranges::max_element(weights) - weights.begin())];
  }
  return transfer;
}

Transfer Transfer::along_strand(std::uint32_t from, std::uint32_t to) {
  Transfer transfer;
  const double ratio = static_cast<double>(from - 1) / (to - 1);
  for (std::uint32_t i = 0; i < to; ++i) {
    const auto below = std::min(static_cast<std::uint32_t>(i * ratio), from - 2);
    const auto share = static_cast<float>(i * ratio - below);
    transfer.blends_.push_back({{below, below + 1, 0}, {1 - share, share, 0}});
  }
  for (std::uint32_t i = 0; i < from; ++i)
    transfer.nearest_.push_back(static_cast<std::uint32_t>(std::lround(i / ratio)));
  transfer.first_.resize(from);
  std::iota(transfer.first_.begin(), transfer.first_.end(), 0U);
  return transfer;
}

std::vector<float> Transfer::blended(const std::vector<float>& values) const {
  std::vector<float> out;
  out.reserve(blends_.size());
  for (const auto& [from, weights] : blends_) {
    const bool unused = weights == std::array<float, 3>{};
    out.push_back(unused ? values[0]
                         : values[from[0]] * weights[0] + values[from[1]] * weights[1] + values[from[2]] * weights[2]);
  }
  return out;
}

// A vertex joins if it lies between members, so an edge stays one row wide on a finer mesh. The nearest to each member
// joins too, so nothing is lost on a coarser one.
std::vector<std::uint32_t> Transfer::carried(const std::vector<float>& members) const {
  std::vector<float> inside(first_.size());
  std::vector<bool> joins(blends_.size());
  for (const float member : members) {
    if (!(member >= 0 && member < static_cast<float>(first_.size()))) continue;
    const auto vertex = static_cast<std::size_t>(member);
    if (first_[vertex] == no_index) continue;
    inside[first_[vertex]] = 1;
    joins[nearest_[vertex]] = true;
  }
  const std::vector<float> shares = blended(inside);
  std::vector<std::uint32_t> vertices;
  for (std::uint32_t vertex = 0; vertex < joins.size(); ++vertex) {
    const bool used = blends_[vertex].weights != std::array<float, 3>{};
    if (joins[vertex] || (used && shares[vertex] > 0.9F)) vertices.push_back(vertex);
  }
  return vertices;
}

void Transfer::apply(YamlText& text, const Route& blueprint) const {
  // All are read first, since an alias may make two of them one.
  const YamlText before = text;
  for (const Route& route : vertex_lists(before, blueprint)) {
    const std::vector<float> numbers = before.numbers(before.find(route));
    if (route[blueprint.size()] == Step("start_pose")) {
      text.remove(route);
    } else if (route[blueprint.size()] == Step("groups")) {
      text.set(route, yaml_list(carried(numbers)));
    } else if (numbers.size() == first_.size()) {
      text.set(route, yaml_list(blended(numbers)));
    }
  }
}

}  // namespace supple::editor
