#include "supple/geometry/topology.h"

#include <algorithm>

#include "disjoint_sets.h"

namespace supple {

EdgeTable::EdgeTable(std::span<const Triangle> triangles, std::size_t vertex_count) {
  const auto for_each_side = [&](const auto& visit) {
    for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
      for (std::uint32_t corner = 0; corner < 3; ++corner) visit(Side{triangle, corner});
    }
  };
  const auto high = [&](Side side) { return std::max(side.from(triangles), side.to(triangles)); };
  Buckets<Side> by_low(vertex_count, [&](const auto& put) {
    for_each_side([&](Side side) { put(std::min(side.from(triangles), side.to(triangles)), side); });
  });
  std::vector<std::uint32_t> edge_of(triangles.size() * 3);
  for (std::uint32_t low = 0; low < vertex_count; ++low) {
    const std::span<Side> fan = by_low[low];
    std::sort(fan.begin(), fan.end(), [&](Side a, Side b) { return high(a) < high(b); });
    for (const Side side : fan) {
      const Edge edge = {low, high(side)};
      if (edges.empty() || edges.back() != edge) edges.push_back(edge);
      edge_of[side.triangle * 3 + side.corner] = static_cast<std::uint32_t>(edges.size() - 1);
    }
  }
  sides.fill(edges.size(), [&](const auto& put) {
    for_each_side([&](Side side) { put(edge_of[side.triangle * 3 + side.corner], side); });
  });
}

Buckets<> triangles_at_vertices(std::span<const Triangle> triangles, std::size_t vertex_count) {
  return {vertex_count, [&](const auto& put) {
            for (std::uint32_t triangle = 0; triangle < triangles.size(); ++triangle) {
              for (const std::uint32_t vertex : triangles[triangle]) put(vertex, triangle);
            }
          }};
}

std::vector<std::uint32_t> find_pieces(std::span<const Triangle> triangles, std::size_t vertex_count) {
  DisjointSets sets(vertex_count);
  for (const Triangle& t : triangles) {
    sets.join(t[0], t[1]);
    sets.join(t[0], t[2]);
  }
  std::vector<std::uint32_t> pieces(vertex_count);
  std::uint32_t count = 0;
  for (std::uint32_t vertex = 0; vertex < vertex_count; ++vertex) {
    const std::uint32_t lowest = sets.find(vertex);
    pieces[vertex] = lowest == vertex ? count++ : pieces[lowest];
  }
  return pieces;
}

std::size_t orient_consistently(std::span<Triangle> triangles, std::size_t vertex_count) {
  struct Neighbour {
    std::uint32_t triangle;
    bool disagrees;
  };
  const EdgeTable table(triangles, vertex_count);
  const Buckets<Neighbour> neighbours(triangles.size(), [&](const auto& put) {
    for (std::size_t edge = 0; edge < table.edges.size(); ++edge) {
      const auto sides = table.sides[edge];
      if (sides.size() != 2) continue;
      const bool disagrees = sides[0].from(triangles) == sides[1].from(triangles);
      put(sides[0].triangle, Neighbour{sides[1].triangle, disagrees});
      put(sides[1].triangle, Neighbour{sides[0].triangle, disagrees});
    }
  });

  std::vector<bool> seen(triangles.size());
  std::vector<bool> unlike_first(triangles.size());
  std::vector<std::uint32_t> patch;
  std::size_t turned = 0;
  for (std::uint32_t first = 0; first < triangles.size(); ++first) {
    if (seen[first]) continue;
    seen[first] = true;
    patch.assign(1, first);
    std::size_t unlike_count = 0;
    for (std::size_t next = 0; next < patch.size(); ++next) {
      for (const auto [triangle, disagrees] : neighbours[patch[next]]) {
        if (seen[triangle]) continue;
        seen[triangle] = true;
        unlike_first[triangle] = unlike_first[patch[next]] != disagrees;
        unlike_count += unlike_first[triangle] ? 1U : 0U;
        patch.push_back(triangle);
      }
    }
    const bool first_wins = unlike_count * 2 <= patch.size();
    for (const std::uint32_t triangle : patch) {
      if (unlike_first[triangle] != first_wins) continue;
      std::swap(triangles[triangle][1], triangles[triangle][2]);
      ++turned;
    }
  }
  return turned;
}

}  // namespace supple
