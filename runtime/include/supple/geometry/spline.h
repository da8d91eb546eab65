// A path's curve, measured along its length.
#pragma once

#include <array>
#include <vector>

#include "supple/path.h"

namespace supple {

/// A cubic Bézier curve from each control point to the next. There must be at least two.
class Spline {
 public:
  struct Place {
    DVec3 position;
    std::size_t span = 0;  ///< The control point before it.
    float share = 0;       ///< Of the length from that one to the next.
  };

  explicit Spline(const Path& path);

  std::size_t span_count() const { return spans_.size(); }
  double length() const { return lengths_.back(); }
  /// How far along the curve a control point is. `span_count()` gives the length.
  double distance_to(std::size_t point) const { return lengths_[point * samples_per_span]; }
  Place at(double distance) const;
  /// The two ends of a span, with its handles between them.
  const std::array<DVec3, 4>& controls(std::size_t span) const { return spans_[span]; }

 private:
  static constexpr std::size_t samples_per_span = 64;
  DVec3 evaluate(std::size_t span, double t) const;

  std::vector<std::array<DVec3, 4>> spans_;
  std::vector<double> lengths_;
};

}  // namespace supple
