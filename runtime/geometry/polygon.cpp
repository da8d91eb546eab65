#include "polygon.h"

#include <numeric>

namespace supple {
namespace {

// Ear clipping. Each time it takes the ear with the shortest cut, which avoids slivers and fans.
class EarClipper {
 public:
  explicit EarClipper(std::span<const Vec3> points) : points_(points), ring_(points.size()) {
    std::iota(ring_.begin(), ring_.end(), 0U);
    for (std::uint32_t i = 2; i < points.size(); ++i) normal_ += widen(area_normal({0, i - 1, i}, points));
    for (std::size_t at = 0; at < ring_.size(); ++at) costs_.push_back(cost(at));
  }

  void clip_into(std::vector<Triangle>& triangles) {
    while (ring_.size() > 3) {
      // Among near ties the last wins, so that every square of a grid is cut the same way.
      std::size_t best = 0;
      for (std::size_t at = 1; at < ring_.size(); ++at) {
        if (costs_[at] <= costs_[best] * 1.001) best = at;
      }
      triangles.push_back(ear(best));
      ring_.erase(ring_.begin() + static_cast<std::ptrdiff_t>(best));
      costs_.erase(costs_.begin() + static_cast<std::ptrdiff_t>(best));
      for (const std::size_t at : {best + ring_.size() - 1, best}) costs_[at % ring_.size()] = cost(at % ring_.size());
    }
    triangles.push_back(ear(1));
  }

 private:
  Triangle ear(std::size_t at) const {
    return {ring_[(at + ring_.size() - 1) % ring_.size()], ring_[at], ring_[(at + 1) % ring_.size()]};
  }

  double turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    return dot(widen(area_normal({a, b, c}, points_)), normal_);
  }

  double cost(std::size_t at) const {
    constexpr double not_an_ear = 1e300;
    const auto [a, b, c] = ear(at);
    if (turn(a, b, c) <= 0) return not_an_ear;
    for (const std::uint32_t other : ring_) {
      const Vec3 point = points_[other];
      if (point == points_[a] || point == points_[b] || point == points_[c]) continue;
      if (turn(c, a, other) >= 0 && turn(a, b, other) >= 0 && turn(b, c, other) >= 0) return not_an_ear;
    }
    return length(widen(points_[a] - points_[c]));
  }

  std::span<const Vec3> points_;
  std::vector<std::uint32_t> ring_;
  std::vector<double> costs_;
  DVec3 normal_;
};

}  // namespace

void triangulate(std::span<const Vec3> points, std::vector<Triangle>& triangles) {
  if (points.size() == 3) triangles.push_back({0, 1, 2});
  if (points.size() > 3) EarClipper(points).clip_into(triangles);
}

}  // namespace supple
