// A surface's points, edges and triangles in small clumps, for finding which come close to which.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "supple/geometry/topology.h"

namespace supple {

/// Up to eight points, edges or triangles. One with fewer than three corners repeats its last.
struct Elements {
  static constexpr std::uint32_t lanes = 8;
  std::array<std::array<std::uint32_t, lanes>, 3> corners;
  std::uint32_t count;

  /// Takes the first eight, or repeats the last to fill its lanes.
  static Elements of(std::span<const Triangle> all);
  Triangle operator[](std::uint32_t lane) const { return {corners[0][lane], corners[1][lane], corners[2][lane]}; }
};

/// Eight neighbouring points with any copies that tearing has made, and the edges and triangles that start at them.
struct Cluster {
  /// Into `Clusters::elements`: where its points, its edges and its triangles start, and where those end.
  std::array<std::uint32_t, 4> starts;
  /// Into `Clusters::members`: every point that its elements use.
  std::uint32_t first_member;
  std::uint32_t end_member;
};

struct ClusterGraph;

struct Clusters {
  Clusters() = default;
  Clusters(std::span<const Vec3> points, std::span<const Edge> edges, std::span<const Triangle> triangles);
  /// With the cluster of each point given.
  Clusters(std::size_t count, std::span<const std::uint32_t> cluster_of, std::span<const Edge> edges,
           std::span<const Triangle> triangles);

  void clear();
  /// Adds another's, with its points numbered from `first_point`.
  void append(const Clusters& other, std::uint32_t first_point);
  std::span<const std::uint32_t> members_of(const Cluster& cluster) const {
    return {members.data() + cluster.first_member, members.data() + cluster.end_member};
  }
  std::span<const Elements> elements_of(const Cluster& cluster) const {
    return {elements.data() + cluster.starts[0], elements.data() + cluster.starts[3]};
  }
  /// The kind is 0 for points, 1 for edges and 2 for triangles.
  template <class Visit>
  void for_each(const Cluster& cluster, std::size_t kind, const Visit& visit) const {
    for (std::uint32_t block = cluster.starts[kind]; block < cluster.starts[kind + 1]; ++block) {
      for (std::uint32_t lane = 0; lane < elements[block].count; ++lane) visit(elements[block][lane]);
    }
  }

  std::vector<Cluster> list;
  std::vector<Elements> elements;
  std::vector<std::uint32_t> members;
  /// Made ahead for a cloth that collides with itself, so that its instances share it. May be null.
  std::shared_ptr<const ClusterGraph> graph;
};

}  // namespace supple
