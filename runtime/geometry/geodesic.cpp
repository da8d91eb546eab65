// Dijkstra's method, with paths that cross triangles by unfolding them (Novotni and Klein 2002). Paths along edges
// alone are up to 41% too long on a grid.
#include "geodesic.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <tuple>

#include "disjoint_sets.h"

namespace supple {
namespace {

constexpr float unreached = 3e38F;

// The distance to `c` from the point that lies `to_a` from `a` and `to_b` from `b`, across the edge from `c`.
float across_edge(Vec3 a, Vec3 b, Vec3 c, double to_a, double to_b) {
  const DVec3 edge = widen(b - a);
  const double base = length(edge);
  const double source_x = (to_a * to_a - to_b * to_b + base * base) / (2 * base);
  const double source_y_squared = to_a * to_a - source_x * source_x;
  if (!(source_y_squared > 0)) return unreached;
  const double source_y = std::sqrt(source_y_squared);
  const double x = dot(widen(c - a), edge) / base;
  const double y = length(cross(widen(c - a), edge)) / base;
  const double crossing = source_x + (x - source_x) * source_y / (source_y + y);
  if (crossing < 0 || crossing > base) return unreached;
  return static_cast<float>(length(DVec3{x - source_x, y + source_y, 0}));
}

class Front {
 public:
  Front(std::span<const Vec3> points, std::span<const Triangle> triangles, std::span<const std::uint32_t> sources)
      : points_(points), triangles_(triangles), sources_(sources), labels_(points.size()) {
    std::vector<bool> is_source(points.size());
    for (const std::uint32_t vertex : sources) is_source[vertex] = true;
    DisjointSets clusters(points.size());
    for (const Triangle& t : triangles) {
      for (std::size_t i = 0; i < 3; ++i) {
        if (is_source[t[i]] && is_source[t[(i + 1) % 3]]) clusters.join(t[i], t[(i + 1) % 3]);
      }
    }
    for (std::uint32_t i = 0; i < sources.size(); ++i) offer(sources[i], {clusters.find(sources[i]), i, 0});
  }

  void spread() {
    const Buckets<> around = triangles_at_vertices(triangles_, points_.size());
    while (!queue_.empty()) {
      const auto [distance, vertex, cluster] = queue_.top();
      queue_.pop();
      Label* const label = find(vertex, cluster);
      if (label == nullptr || label->settled) continue;
      label->settled = true;
      for (const std::uint32_t triangle : around[vertex]) {
        const Triangle& t = triangles_[triangle];
        const std::size_t at = t[0] == vertex ? 0 : t[1] == vertex ? 1 : 2;
        reach(t[(at + 1) % 3], vertex, t[(at + 2) % 3], *label);
        reach(t[(at + 2) % 3], vertex, t[(at + 1) % 3], *label);
      }
    }
  }

  std::array<NearestSource, 2> result(std::uint32_t vertex) const {
    std::array<Label, 2> sorted = labels_[vertex];
    if (sorted[1].distance < sorted[0].distance) std::swap(sorted[0], sorted[1]);
    std::array<NearestSource, 2> nearest;
    for (std::size_t i = 0; i < 2 && sorted[i].settled; ++i) {
      nearest[i] = {sorted[i].source, std::max(sorted[i].distance, straight(vertex, sorted[i].source))};
    }
    return nearest;
  }

 private:
  struct Label {
    std::uint32_t cluster = no_index;
    std::uint32_t source = no_index;
    float distance = unreached;
    bool settled = false;
  };

  float straight(std::uint32_t vertex, std::uint32_t source) const {
    return length(points_[vertex] - points_[sources_[source]]);
  }

  Label* find(std::uint32_t vertex, std::uint32_t cluster) {
    for (Label& label : labels_[vertex]) {
      if (label.cluster == cluster) return &label;
    }
    return nullptr;
  }

  void reach(std::uint32_t target, std::uint32_t from, std::uint32_t beside, const Label& known) {
    Label offered = {known.cluster, known.source, known.distance + length(points_[target] - points_[from])};
    if (const Label* other = find(beside, known.cluster); other != nullptr && other->settled) {
      offered.distance = std::min(offered.distance, across_edge(points_[from], points_[beside], points_[target],
                                                                known.distance, other->distance));
      if (straight(target, other->source) < straight(target, known.source)) offered.source = other->source;
    }
    offer(target, offered);
  }

  void offer(std::uint32_t vertex, Label offered) {
    Label* place = find(vertex, offered.cluster);
    if (place == nullptr) {
      auto& [first, second] = labels_[vertex];
      place = !first.settled && (second.settled || first.distance >= second.distance) ? &first : &second;
    } else if (!place->settled) {
      // Unfolding between two sources can tie, or win narrowly, with the further of them.
      if (straight(vertex, place->source) < straight(vertex, offered.source)) offered.source = place->source;
      place->source = offered.source;
    }
    if (place->settled || offered.distance >= place->distance) return;
    *place = offered;
    queue_.emplace(offered.distance, vertex, offered.cluster);
  }

  using Entry = std::tuple<float, std::uint32_t, std::uint32_t>;
  std::span<const Vec3> points_;
  std::span<const Triangle> triangles_;
  std::span<const std::uint32_t> sources_;
  std::vector<std::array<Label, 2>> labels_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

}  // namespace

std::vector<std::array<NearestSource, 2>> nearest_sources(std::span<const Vec3> points,
                                                          std::span<const Triangle> triangles,
                                                          std::span<const std::uint32_t> sources) {
  Front front(points, triangles, sources);
  front.spread();
  std::vector<std::array<NearestSource, 2>> nearest(points.size());
  for (std::uint32_t vertex = 0; vertex < points.size(); ++vertex) nearest[vertex] = front.result(vertex);
  return nearest;
}

}  // namespace supple
