#include "winding.h"

#include <numbers>
#include <numeric>

#include "supple/geometry/box_tree.h"

namespace supple {
namespace {

constexpr std::uint32_t winding_leaf = 4;
// A node counts as one dipole from this many of its radii away.
constexpr float far_radii = 2.2F;

// By halving the angle until its series is short. The standard library's results differ between platforms.
double arc_tangent(double y, double x) {
  if (y == 0) return 0;
  if (x < 0) return (y < 0 ? -std::numbers::pi : std::numbers::pi) - arc_tangent(y, -x);
  for (int i = 0; i < 3; ++i) x += std::sqrt(x * x + y * y);
  const double t = y / x;
  return 8 * t * (1 - t * t * (1.0 / 3 - t * t / 5));
}

// Van Oosterom and Strackee 1983.
double solid_angle(DVec3 a, DVec3 b, DVec3 c) {
  const auto [la, lb, lc] = std::array{length(a), length(b), length(c)};
  return 2 * arc_tangent(dot(a, cross(b, c)), la * lb * lc + dot(a, b) * lc + dot(b, c) * la + dot(c, a) * lb);
}

}  // namespace

Winding::Winding(std::span<const Vec3> points, std::span<const Triangle> triangles)
    : points_(points), triangles_(triangles), order_(triangles.size()) {
  std::iota(order_.begin(), order_.end(), 0U);
  std::vector<Vec3> centres;
  centres.reserve(triangles.size());
  for (const auto [a, b, c] : triangles) centres.push_back((points[a] + points[b] + points[c]) / 3);
  if (!triangles.empty()) build(0, static_cast<std::uint32_t>(triangles.size()), centres);
}

void Winding::build(std::uint32_t first, std::uint32_t count, std::span<const Vec3> centres) {
  const std::size_t index = nodes_.size();
  nodes_.emplace_back();
  const std::span<std::uint32_t> items = std::span(order_).subspan(first, count);
  if (count > winding_leaf) {
    split_along_longest_side(items, count / 2, centres);
    build(first, count / 2, centres);
    build(first + count / 2, count - count / 2, centres);
  } else {
    std::ranges::sort(items);
  }
  DVec3 area;
  DVec3 middle;
  double weight = 0;
  for (const std::uint32_t triangle : items) {
    const DVec3 own = widen(area_normal(triangles_[triangle], points_)) / 2;
    const double size = length(own) + 1e-40;
    area += own;
    middle += widen(centres[triangle]) * size;
    weight += size;
  }
  Node& node = nodes_[index] = {
      narrow(middle / weight), 0, narrow(area), first, count, static_cast<std::uint32_t>(nodes_.size())};
  for (const std::uint32_t triangle : items) {
    for (const std::uint32_t corner : triangles_[triangle])
      node.radius = std::max(node.radius, length(points_[corner] - node.centre));
  }
}

float Winding::at(Vec3 point) const {
  double sum = 0;
  const auto from_point = [&](std::uint32_t corner) { return widen(points_[corner] - point); };
  for (std::size_t index = 0; index < nodes_.size();) {
    const Node& node = nodes_[index];
    const float distance = length(node.centre - point);
    if (distance > far_radii * node.radius) {
      sum += double{dot(node.area, (node.centre - point) / distance) / (distance * distance)};
      index = node.next;
      continue;
    }
    for (std::uint32_t i = 0; node.count <= winding_leaf && i < node.count; ++i) {
      const auto [a, b, c] = triangles_[order_[node.first + i]];
      sum += solid_angle(from_point(a), from_point(b), from_point(c));
    }
    ++index;
  }
  return static_cast<float>(std::abs(sum) / (4 * std::numbers::pi));
}

}  // namespace supple
