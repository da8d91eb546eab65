#include "supple/geometry/spline.h"

#include <algorithm>

namespace supple {
namespace {

// A handle of this length, leaving along `way`, follows a circle to the other end of the chord.
DVec3 arc_handle(DVec3 way, DVec3 chord) {
  return way * (2 * length(chord) / (3 * (1 + std::max(dot(way, normalized(chord)), 0.0))));
}

// The way that the curve goes at each point; zero where it has none.
std::vector<DVec3> headings(const Path& path) {
  const std::size_t count = path.points.size();
  const auto chord = [&](std::size_t from) {
    return widen(path.points[(from + 1) % count].position) - widen(path.points[from].position);
  };
  std::vector<DVec3> ways(count);
  const auto is_free_end = [&](std::size_t i) {
    return !path.closed && (i == 0 || i + 1 == count) && !path.points[i].tangent_in && !path.points[i].tangent_out;
  };
  for (std::size_t i = 0; i < count; ++i) {
    const PathPoint& point = path.points[i];
    if (point.tangent_in || point.tangent_out) {
      ways[i] = normalized(widen(point.tangent_out ? *point.tangent_out : -*point.tangent_in));
    } else if (!is_free_end(i)) {
      const DVec3 before = chord((i + count - 1) % count);
      ways[i] = normalized(normalized(before) * length(chord(i)) + normalized(chord(i)) * length(before));
    }
  }
  // A free end mirrors its neighbour, as an arc would.
  for (const std::size_t end : {std::size_t{0}, count - 1}) {
    if (!is_free_end(end)) continue;
    const DVec3 along = normalized(chord(end == 0 ? 0 : end - 1));
    const DVec3 other = ways[end == 0 ? 1 : end - 1];
    ways[end] = other == DVec3{} ? along : along * (2 * dot(along, other)) - other;
  }
  return ways;
}

}  // namespace

Spline::Spline(const Path& path) : lengths_{0} {
  const std::vector<DVec3> ways = headings(path);
  for (std::size_t span = 0; span < path.points.size() - (path.closed ? 0 : 1); ++span) {
    const std::size_t next = (span + 1) % path.points.size();
    const PathPoint& from = path.points[span];
    const PathPoint& to = path.points[next];
    const DVec3 start = widen(from.position);
    const DVec3 end = widen(to.position);
    const auto handle = [](const std::optional<Vec3>& own, const std::optional<Vec3>& other, DVec3 otherwise) {
      return own ? widen(*own) : other ? -widen(*other) : otherwise;
    };
    spans_.push_back({start, start + handle(from.tangent_out, from.tangent_in, arc_handle(ways[span], end - start)),
                      end + handle(to.tangent_in, to.tangent_out, -arc_handle(ways[next], end - start)), end});
    DVec3 last = start;
    for (std::size_t sample = 1; sample <= samples_per_span; ++sample) {
      const DVec3 point = evaluate(span, static_cast<double>(sample) / samples_per_span);
      lengths_.push_back(lengths_.back() + supple::length(point - last));
      last = point;
    }
  }
}

DVec3 Spline::evaluate(std::size_t span, double t) const {
  const auto& [a, b, c, d] = spans_[span];
  const double s = 1 - t;
  return a * (s * s * s) + b * (3 * s * s * t) + c * (3 * s * t * t) + d * (t * t * t);
}

Spline::Place Spline::at(double distance) const {
  const auto after = std::upper_bound(lengths_.begin() + 1, lengths_.end() - 1, distance);
  const auto sample = static_cast<std::size_t>(after - lengths_.begin()) - 1;
  const std::size_t span = sample / samples_per_span;
  const auto share_of = [&](double from, double to) {
    return std::clamp((distance - from) / (to - from + 1e-300), 0.0, 1.0);
  };
  const double t = (static_cast<double>(sample % samples_per_span) + share_of(after[-1], *after)) / samples_per_span;
  return {evaluate(span, t), span, static_cast<float>(share_of(distance_to(span), distance_to(span + 1)))};
}

}  // namespace supple
