#include "patch.h"

#include <algorithm>

namespace supple {
namespace {

using Core = Convex::Core;

// A normal within this cosine of a face's, which parts the shapes all but as well, gives way to the face's.
constexpr double face_cosine = 0.9999;
// A face that is steeper to the normal than this cannot be measured along it.
constexpr double steepest_face = 0.2;
// Gaps that differ by less than this count as level, m.
constexpr double level_gap = 5e-4;
constexpr double parallel_cosine = 0.998;
// A shape that sinks in by less than this only grazes, m.
constexpr double deepest_graze = 1e-3;

// Sutherland and Hodgman's clipping, of a polygon or a segment, to where (p − through) · inward ≥ 0.
void clip(const Outline& in, DVec3 through, DVec3 inward, Outline& out) {
  out.count = 0;
  for (std::size_t i = 0; i < in.count; ++i) {
    const DVec3 from = in.points[i];
    const DVec3 to = in.points[i + 1 < in.count ? i + 1 : 0];
    const double from_depth = dot(from - through, inward);
    const double to_depth = dot(to - through, inward);
    if (from_depth >= 0) out.add(from);
    if ((from_depth >= 0) != (to_depth >= 0) && (in.count > 2 || i == 0)) {
      out.add(from + (to - from) * (from_depth / (from_depth - to_depth)));
    }
  }
}

// Cuts `incident` to what lies over `reference`, seen along `up`. The result is in `incident` or in `spare`.
const Outline& cut_to(Outline& incident, const Outline& reference, DVec3 up, Outline& spare) {
  std::array<Outline*, 2> sides = {&incident, &spare};
  for (std::size_t i = 0; i < reference.count && sides[0]->count != 0; ++i) {
    const DVec3 edge = reference.points[i + 1 < reference.count ? i + 1 : 0] - reference.points[i];
    clip(*sides[0], reference.points[i], reference.count == 2 ? edge : cross(up, edge), *sides[1]);
    std::swap(sides[0], sides[1]);
  }
  return *sides[0];
}

// How squarely an outline faces along `direction`; zero for an edge.
double facing(const Outline& outline, DVec3 direction) {
  return outline.count > 2 ? dot(outline.normal, direction) : 0;
}

bool lie_side_by_side(const Outline& a, const Outline& b, DVec3 normal) {
  if (a.count != 2 || b.count != 2) return false;
  const DVec3 along = normalized(b.points[1] - b.points[0]);
  return std::abs(dot(normalized(a.points[1] - a.points[0]), along)) > parallel_cosine &&
         std::abs(dot(along, normal)) < steepest_face;
}

// An iterative search leaves noise in its normal, on which a cylinder would roll away.
Separation snapped_to_face(const Convex& a, const Convex& b, const Separation& found, const Outline& of_a,
                           const Outline& of_b) {
  const double on_a = facing(of_a, -found.normal);
  const double on_b = facing(of_b, found.normal);
  if (std::max(on_a, on_b) < face_cosine || std::max(on_a, on_b) > 1 - 1e-14) return found;
  const DVec3 normal = on_b >= on_a ? of_b.normal : -of_a.normal;
  const double distance = dot(a.furthest(-normal) - b.furthest(normal), normal) - a.radius - b.radius;
  return distance > found.distance - 1e-5 ? Separation{distance, normal, found.point} : found;
}

Separation quick_separation(const Convex& a, const Convex& b) {
  return a.core == Core::box && b.core == Core::box ? separating_axis(a, b) : separation(a, b);
}

class Candidates {
 public:
  explicit Candidates(double margin) : margin_(margin) {}

  void add(DVec3 position, double gap) {
    if (!(gap < margin_)) return;
    points_[count_++] = {position, gap};
    least_ = std::min(least_, gap);
  }
  double least_gap() const { return least_; }
  std::span<const Patch::Point> all() const { return {points_.data(), count_}; }

 private:
  double margin_;
  double least_ = 1e300;
  union {  // Left uncleared.
    std::array<Patch::Point, Outline::capacity + 1> points_;
  };
  std::size_t count_ = 0;
};

// Measures, along the normal, from each corner of the area where the two outlines overlap.
void add_overlap(const Convex& a, const Convex& b, Outline& of_a, Outline& of_b, DVec3 normal, Candidates& out) {
  const bool on_b = facing(of_b, normal) >= facing(of_a, -normal);
  const Outline& reference = on_b ? of_b : of_a;
  const DVec3 up = on_b ? normal : -normal;
  DVec3 plane = reference.normal;
  if (lie_side_by_side(of_a, of_b, normal)) {
    const DVec3 along = normalized(reference.points[1] - reference.points[0]);
    plane = up - along * dot(up, along);
  } else if (facing(reference, up) < steepest_face) {
    return;
  }
  Outline spare;
  const double per_height = 1 / dot(plane, up);
  for (const DVec3 point : cut_to(on_b ? of_a : of_b, reference, up, spare).all()) {
    const double apart = dot(point - reference.points[0], plane) * per_height;
    out.add(point + normal * ((on_b ? 0 : apart) - a.radius), apart - a.radius - b.radius);
  }
}

}  // namespace

double Patch::least_gap() const {
  double least = 1e300;
  for (std::size_t i = 0; i < count; ++i) least = std::min(least, points[i].gap);
  return least;
}

void Patch::choose(std::span<const Point> candidates) {
  count = 0;
  if (candidates.empty()) return;
  const auto best_by = [&](const auto& measure) {
    std::pair<double, const Point*> best = {measure(candidates[0]), candidates.data()};
    for (const Point& point : candidates.subspan(1)) {
      if (const double value = measure(point); value > best.first) best = {value, &point};
    }
    return best;
  };
  // Where the points are all but level, starting from the outermost keeps the same ones from step to step.
  DVec3 middle;
  for (const Point& point : candidates) middle += point.position / static_cast<double>(candidates.size());
  const auto spread = [&](const Point& p) { return dot(p.position - middle, p.position - middle); };
  const double bonus = level_gap / (best_by(spread).first + 1e-30);
  const DVec3 first =
      (points[count++] = *best_by([&](const Point& p) { return spread(p) * bonus - p.gap; }).second).position;
  const auto [reach, far] = best_by([&](const Point& p) {
    const DVec3 across = cross(p.position - first, normal);
    return dot(across, across);
  });
  if (reach < 1e-10) return;
  const DVec3 second = (points[count++] = *far).position;
  const auto left_of = [&](DVec3 from, DVec3 to, const Point& p) {
    return dot(cross(to - from, p.position - from), normal);
  };
  const auto [area, wide] = best_by([&](const Point& p) { return std::abs(left_of(first, second, p)); });
  if (area < 1e-4 * reach) return;
  const DVec3 third = (points[count++] = *wide).position;
  const double outward = left_of(first, second, *wide) > 0 ? -1 : 1;
  const auto [gain, last] = best_by([&](const Point& p) {
    return std::max(
        {outward * left_of(first, second, p), outward * left_of(second, third, p), outward * left_of(third, first, p)});
  });
  if (gain >= 1e-4 * reach) points[count++] = *last;
}

Patch patch_at(const Convex& a, const Convex& b, const Separation& separation, double margin) {
  Separation found = separation;
  Candidates candidates(margin);
  if (a.core != Core::point && b.core != Core::point) {
    Outline of_a;
    a.outline_towards(-found.normal, of_a);
    if (b.core == Core::half_space) {
      for (const DVec3 point : of_a.all())
        candidates.add(point - found.normal * a.radius, dot(point - b.place.origin, found.normal) - a.radius);
    } else {
      Outline of_b;
      b.outline_towards(found.normal, of_b);
      found = snapped_to_face(a, b, found, of_a, of_b);
      add_overlap(a, b, of_a, of_b, found.normal, candidates);
    }
  }
  if (a.core == Core::box && b.core == Core::box) {
    // A separating axis comes with no point, and boxes that are apart corner to corner have no overlap to cut.
    if (candidates.all().empty()) found = search_separation(a, b);
    if (candidates.all().empty()) candidates.add(found.point, found.distance);
  } else if (candidates.least_gap() > found.distance + 1e-4) {
    candidates.add(found.point - found.normal * a.radius, found.distance);
  }
  Patch patch = {found.normal};
  patch.choose(candidates.all());
  return patch;
}

// Conservative advancement (Mirtich 1996): the second shape lies behind the plane of each separation, so moving up to
// that plane never overshoots. It goes on until the shapes overlap by more than a graze. At the seam between two floor
// tiles they never do, and the normal that it ends with is the floor's.
std::optional<Separation> advance_to_contact(Convex& a, const Convex& b, const Approach& approach) {
  const auto closing = [&](const Separation& s) { return std::max(-dot(s.normal, approach.travel), 0.0); };
  const Separation first = quick_separation(a, b);
  const double graze = std::min(deepest_graze, approach.size / 16);
  const double travel = length(approach.travel);
  const DVec3 start = a.place.origin;
  Separation found = first;
  double time = 0;
  for (int i = 0; i < 16 && travel > graze / 2 && found.distance > -0.75 * graze; ++i) {
    const double left = closing(found) * (1 - time);
    if (left <= std::max(found.distance, graze / 16)) break;
    time = std::min(time + (found.distance + graze) / closing(found), 1 + 4 * graze / travel);
    a.place.origin = start + approach.travel * time;
    found = quick_separation(a, b);
  }
  if (found.distance >= approach.margin + closing(found) * std::max(1 - time, 0.0)) return std::nullopt;
  if (first.distance > graze || dot(found.normal, first.normal) < 1 - 1e-9) return found;
  a.place.origin = start;  // It was resting there already.
  return first;
}

void take_back(Patch& patch, DVec3 lead) {
  patch.lead = lead;
  const double closed = -dot(patch.normal, lead);
  for (std::size_t i = 0; i < patch.count; ++i) {
    Patch::Point& point = patch.points[i];
    // A shape that has passed the nearest point may have started behind this plane.
    point = {point.position - lead, std::max(point.gap + closed, std::min(point.gap, 0.0))};
  }
}

Patch patch_between(const Convex& a, const Convex& b, const Approach& approach) {
  Convex moved = a;
  const std::optional<Separation> found = advance_to_contact(moved, b, approach);
  if (!found) return {};
  Patch patch = patch_at(moved, b, *found, approach.margin + std::max(-dot(found->normal, approach.travel), 0.0));
  take_back(patch, moved.place.origin - a.place.origin);
  return patch;
}

}  // namespace supple
