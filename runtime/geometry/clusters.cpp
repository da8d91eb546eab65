#include "clusters.h"

#include <algorithm>
#include <numeric>

#include "supple/geometry/box_tree.h"

namespace supple {
namespace {

constexpr std::size_t lanes = Elements::lanes;

void order_in_eights(std::span<std::uint32_t> items, std::span<const Vec3> points) {
  if (items.size() <= lanes) return std::sort(items.begin(), items.end());
  const std::size_t half = (items.size() + lanes - 1) / lanes / 2 * lanes;
  split_along_longest_side(items, half, points);
  order_in_eights(items.first(half), points);
  order_in_eights(items.subspan(half), points);
}

std::vector<std::uint32_t> cluster_of_each(std::span<const Vec3> points) {
  std::vector<std::uint32_t> order(points.size());
  std::iota(order.begin(), order.end(), 0U);
  order_in_eights(order, points);
  std::vector<std::uint32_t> cluster_of(points.size());
  for (std::size_t i = 0; i < order.size(); ++i) cluster_of[order[i]] = static_cast<std::uint32_t>(i / lanes);
  return cluster_of;
}

}  // namespace

Elements Elements::of(std::span<const Triangle> all) {
  Elements block = {{}, static_cast<std::uint32_t>(std::min<std::size_t>(lanes, all.size()))};
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    for (std::size_t corner = 0; corner < 3; ++corner)
      block.corners[corner][lane] = all[std::min(lane, all.size() - 1)][corner];
  }
  return block;
}

Clusters::Clusters(std::span<const Vec3> points, std::span<const Edge> edges, std::span<const Triangle> triangles)
    : Clusters((points.size() + lanes - 1) / lanes, cluster_of_each(points), edges, triangles) {}

Clusters::Clusters(std::size_t count, std::span<const std::uint32_t> cluster_of, std::span<const Edge> edges,
                   std::span<const Triangle> triangles)
    : list(count) {
  const Buckets<Triangle> owned(list.size() * 3, [&](const auto& put) {
    const auto own = [&](std::size_t kind, const Triangle& t) {
      put(std::size_t{3} * std::min({cluster_of[t[0]], cluster_of[t[1]], cluster_of[t[2]]}) + kind, t);
    };
    for (std::uint32_t point = 0; point < cluster_of.size(); ++point) own(0, {point, point, point});
    for (const auto [a, b] : edges) own(1, {a, b, b});
    for (const Triangle& triangle : triangles) own(2, triangle);
  });

  for (std::size_t index = 0; index < list.size(); ++index) {
    Cluster& cluster = list[index];
    cluster.first_member = static_cast<std::uint32_t>(members.size());
    cluster.starts[0] = static_cast<std::uint32_t>(elements.size());
    for (std::size_t kind = 0; kind < 3; ++kind) {
      const auto all = owned[index * 3 + kind];
      for (std::size_t first = 0; first < all.size(); first += lanes)
        elements.push_back(Elements::of(all.subspan(first)));
      for (const Triangle& element : all) members.insert(members.end(), element.begin(), element.end());
      cluster.starts[kind + 1] = static_cast<std::uint32_t>(elements.size());
    }
    std::sort(members.begin() + cluster.first_member, members.end());
    members.erase(std::unique(members.begin() + cluster.first_member, members.end()), members.end());
    cluster.end_member = static_cast<std::uint32_t>(members.size());
  }
}

void Clusters::clear() {
  list.clear();
  elements.clear();
  members.clear();
}

void Clusters::append(const Clusters& other, std::uint32_t first_point) {
  for (Cluster cluster : other.list) {
    for (std::uint32_t& start : cluster.starts) start += static_cast<std::uint32_t>(elements.size());
    cluster.first_member += static_cast<std::uint32_t>(members.size());
    cluster.end_member += static_cast<std::uint32_t>(members.size());
    list.push_back(cluster);
  }
  for (Elements block : other.elements) {
    for (auto& row : block.corners) {
      for (std::uint32_t& point : row) point += first_point;
    }
    elements.push_back(block);
  }
  for (const std::uint32_t point : other.members) members.push_back(point + first_point);
}

}  // namespace supple
