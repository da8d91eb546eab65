// The depth of overlapping convex cores, by the expanding polytope algorithm (van den Bergen 2001).
#include <algorithm>

#include "simplex.h"

namespace supple {
namespace {

constexpr std::size_t most_points = 64;
constexpr std::size_t most_faces = 2 * most_points;
// It stops once the depth is known this well, m.
constexpr double depth_tolerance = 1e-6;
constexpr double flat_limit = 1e-10;

// Grows the simplex into a tetrahedron. If the difference has no thickness, gives a direction in which it has none.
std::optional<DVec3> fill_out(const Convex& a, const Convex& b, Simplex& simplex) {
  while (simplex.count < 4) {
    const DVec3 first = simplex.corners[0].difference;
    const DVec3 edge =
        simplex.count > 1 ? normalized(simplex.corners[1].difference - first, {0, 0, 1}) : DVec3{0, 0, 1};
    const DVec3 across = simplex.count > 2
                             ? normalized(cross(edge, simplex.corners[2].difference - first), perpendicular(edge))
                             : perpendicular(edge);
    const std::array directions = {across, cross(edge, across), edge};
    double furthest = flat_limit;
    for (std::size_t i = 0; i < 2 * (4 - simplex.count); ++i) {
      const DVec3 direction = i % 2 == 0 ? directions[i / 2] : -directions[i / 2];
      const Support next = support(a, b, direction);
      if (dot(next.difference - first, direction) <= furthest) continue;
      furthest = dot(next.difference - first, direction);
      simplex.corners[simplex.count] = next;
    }
    if (furthest == flat_limit) return across;
    ++simplex.count;
  }
  return std::nullopt;
}

class Polytope {
 public:
  struct Face {
    std::array<std::uint8_t, 3> corners;
    DVec3 normal;
    double distance;
  };

  explicit Polytope(const Simplex& simplex) {
    std::ranges::copy(simplex.corners, points_.begin());
    if (dot(cross(at(1) - at(0), at(2) - at(0)), at(3) - at(0)) > 0) std::swap(points_[1], points_[2]);
    for (const auto corners : {std::array<std::uint8_t, 3>{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}})
      add_face(corners);
  }

  const Face& nearest() const {
    return *std::ranges::min_element(faces_.begin(), faces_.begin() + face_count_, {}, &Face::distance);
  }

  // Replaces the faces that the point can see with a cone to it. Fails if there is no room, or rounding has torn it.
  bool add(const Support& point) {
    if (point_count_ == most_points) return false;
    std::array<std::array<std::uint8_t, 2>, 3 * most_faces> horizon;
    auto* end = horizon.data();
    for (std::size_t i = face_count_; i-- > 0;) {
      const Face face = faces_[i];
      if (dot(face.normal, point.difference) <= face.distance + flat_limit) continue;
      faces_[i] = faces_[--face_count_];
      for (std::size_t side = 0; side < 3; ++side) {
        const std::array edge = {face.corners[side], face.corners[(side + 1) % 3]};
        auto* const twin = std::find(horizon.data(), end, std::array{edge[1], edge[0]});
        if (twin != end) {
          *twin = *--end;
        } else {
          *end++ = edge;
        }
      }
    }
    const auto apex = static_cast<std::uint8_t>(point_count_++);
    points_[apex] = point;
    return end != horizon.data() && std::all_of(horizon.data(), end, [&](auto edge) {
             return add_face({edge[0], edge[1], apex});
           });
  }

  // The point of the first core that goes with the face's nearest point.
  DVec3 point_on_a(const Face& face) const {
    DVec3 sum;
    double total = 0;
    for (std::size_t i = 0; i < 3; ++i) {
      const double weight = dot(cross(at(face.corners[(i + 1) % 3]), at(face.corners[(i + 2) % 3])), face.normal);
      sum += points_[face.corners[i]].on_a * std::max(weight, 0.0);
      total += std::max(weight, 0.0);
    }
    return total > 0 ? sum / total : points_[face.corners[0]].on_a;
  }

 private:
  DVec3 at(std::size_t point) const { return points_[point].difference; }

  bool add_face(std::array<std::uint8_t, 3> corners) {
    if (face_count_ == most_faces) return false;
    const DVec3 normal = normalized(cross(at(corners[1]) - at(corners[0]), at(corners[2]) - at(corners[0])));
    faces_[face_count_++] = {corners, normal, normal == DVec3{} ? 1e300 : dot(normal, at(corners[0]))};
    return true;
  }

  std::array<Support, most_points> points_;
  std::array<Face, most_faces> faces_;
  std::size_t point_count_ = 4;
  std::size_t face_count_ = 0;
};

}  // namespace

Separation expand_polytope(const Convex& a, const Convex& b, Simplex simplex) {
  if (const std::optional<DVec3> normal = fill_out(a, b, simplex)) return {0, *normal, simplex.corners[0].on_a};
  Polytope polytope(simplex);
  // The least depth measured along any direction so far, which is a way out even if the search stops early.
  Separation best = {-1e300, {0, 1, 0}, simplex.corners[0].on_a};
  while (true) {
    const Polytope::Face face = polytope.nearest();
    if (face.normal == DVec3{}) return best.distance > -1e300 ? best : Separation{0, best.normal, best.point};
    const Support next = support(a, b, face.normal);
    const double depth = dot(next.difference, face.normal);
    if (-depth >= best.distance) best = {-depth, -face.normal, polytope.point_on_a(face)};
    if (!(-best.distance - face.distance > depth_tolerance) || !polytope.add(next)) return best;
  }
}

}  // namespace supple
