#include "cluster_graph.h"

#include <algorithm>
#include <utility>

#include "disjoint_sets.h"

namespace supple {
namespace {

// The corners round a point of the border add up to more than this at a notch. Each counts as its chord.
constexpr float widest_border = 3.9F;
// More clusters than this meet only at the hub of a fan.
constexpr std::size_t most_at_a_point = 12;

// Where the surface can overlap itself and stay flat: at a notch, and where parts meet at a point or along an edge.
std::vector<bool> find_notches(const Clusters& clusters, std::span<const Vec3> rest,
                               std::span<const Triangle> triangles) {
  std::vector<int> spare_edges(rest.size());
  for (const Cluster& cluster : clusters.list) {
    clusters.for_each(cluster, 1, [&](const Triangle& edge) {
      ++spare_edges[edge[0]];
      ++spare_edges[edge[1]];
    });
  }
  for (const Triangle& triangle : triangles) {
    for (const std::uint32_t point : triangle) --spare_edges[point];
  }
  std::vector<float> angles(rest.size());
  for (const Triangle& t : triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      if (spare_edges[t[i]] != 1) continue;
      const auto towards = [&](std::size_t other) { return normalized(rest[t[other % 3]] - rest[t[i]]); };
      angles[t[i]] += length(towards(i + 1) - towards(i + 2));
    }
  }
  std::vector<bool> notches(rest.size());
  for (std::size_t point = 0; point < rest.size(); ++point)
    notches[point] = spare_edges[point] < 0 || spare_edges[point] > 1 || angles[point] > widest_border;
  return notches;
}

Buckets<Triangle> triangles_round(const Clusters& clusters, std::size_t points, std::span<const Triangle> triangles) {
  std::vector<std::uint32_t> cluster_of(points);
  for (std::uint32_t index = 0; index < clusters.list.size(); ++index)
    clusters.for_each(clusters.list[index], 0, [&](const Triangle& point) { cluster_of[point[0]] = index; });
  return {clusters.list.size(), [&](const auto& put) {
            for (const Triangle& t : triangles) {
              const std::array owners = {cluster_of[t[0]], cluster_of[t[1]], cluster_of[t[2]]};
              put(owners[0], t);
              if (owners[1] != owners[0]) put(owners[1], t);
              if (owners[2] != owners[0] && owners[2] != owners[1]) put(owners[2], t);
            }
          }};
}

// The points of each cover, and whether it is in one piece.
struct CoverPoints {
  CoverPoints(const Buckets<Triangle>& covers, std::size_t point_count) {
    std::vector<std::size_t> places(point_count);  // One past where each last stood in `points`.
    DisjointSets pieces;
    for (std::size_t cover = 0; cover < covers.size(); ++cover) {
      const std::size_t first = starts.back();
      pieces.reset(3 * covers[cover].size());
      const auto number_of = [&](std::uint32_t point) {
        if (places[point] <= first) {
          points.push_back(point);
          places[point] = points.size();
        }
        return static_cast<std::uint32_t>(places[point] - 1 - first);
      };
      for (const Triangle& t : covers[cover]) {
        const std::uint32_t corner = number_of(t[0]);
        pieces.join(corner, number_of(t[1]));
        pieces.join(corner, number_of(t[2]));
      }
      bool whole = true;
      for (std::uint32_t i = 0; i < points.size() - first; ++i) whole = whole && pieces.find(i) == 0;
      is_whole.push_back(whole);
      starts.push_back(points.size());
    }
  }

  std::span<const std::uint32_t> operator[](std::size_t cover) const {
    return std::span(points).subspan(starts[cover], starts[cover + 1] - starts[cover]);
  }

  std::vector<std::uint32_t> points;
  std::vector<std::size_t> starts = {0};
  std::vector<bool> is_whole;
};

Buckets<> find_neighbours(const CoverPoints& points, const Buckets<>& covers_at, const std::vector<bool>& is_plain) {
  const auto count = static_cast<std::uint32_t>(is_plain.size());
  return {count, [&](const auto& put) {
            std::vector<std::uint32_t> seen_by(count, count);
            for (std::uint32_t cluster = 0; cluster < count; ++cluster) {
              if (!is_plain[cluster]) continue;
              for (const std::uint32_t point : points[cluster]) {
                for (const std::uint32_t other : covers_at[point]) {
                  if (is_plain[other] && std::exchange(seen_by[other], cluster) != cluster) put(cluster, other);
                }
              }
            }
          }};
}

}  // namespace

ClusterGraph::ClusterGraph(const Clusters& clusters, std::span<const Vec3> rest, std::span<const Triangle> triangles) {
  const auto count = static_cast<std::uint32_t>(clusters.list.size());
  const std::vector<bool> notches = find_notches(clusters, rest, triangles);
  const Buckets<Triangle> around = triangles_round(clusters, rest.size(), triangles);
  const CoverPoints points(around, rest.size());
  const Buckets<> covers_at(rest.size(), [&](const auto& put) {
    for (std::uint32_t cluster = 0; cluster < count; ++cluster) {
      for (const std::uint32_t point : points[cluster]) put(point, cluster);
    }
  });
  std::vector<bool> is_plain = points.is_whole;
  for (std::uint32_t point = 0; point < rest.size(); ++point) {
    if (!notches[point] && covers_at[point].size() <= most_at_a_point) continue;
    for (const std::uint32_t cluster : covers_at[point]) is_plain[cluster] = false;
  }
  covers.fill(count, [&](const auto& put) {
    for (std::uint32_t cluster = 0; cluster < count; ++cluster) {
      for (std::size_t first = 0; is_plain[cluster] && first < around[cluster].size(); first += Elements::lanes)
        put(cluster, Elements::of(around[cluster].subspan(first)));
    }
  });
  neighbours = find_neighbours(points, covers_at, is_plain);
}

}  // namespace supple
