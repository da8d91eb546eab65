// Quickhull (Barber et al. 1996). Points are snapped to a lattice on which every side test is exact in 64-bit
// integers, so coplanar and repeated points need no tolerance.
#include "convex_hull.h"

#include <map>
#include <numeric>

namespace supple {
namespace {

using Lattice = Vector3<std::int64_t>;
constexpr double lattice_steps = 1 << 19;

class HullBuilder {
 public:
  explicit HullBuilder(std::span<const Vec3> points) {
    const Box box = bounds_of(points);
    const double scale = lattice_steps / std::max(double{longest_side(box)}, 1e-30);
    for (const Vec3 point : points) {
      const DVec3 p = (widen(point) - widen(box.min)) * scale;
      points_.push_back({std::llround(p.x), std::llround(p.y), std::llround(p.z)});
    }
  }

  std::vector<Triangle> build() {
    if (!start()) return {};
    for (std::uint32_t face = 0; face < faces_.size(); ++face) {
      if (!faces_[face].outside.empty()) expand(face);
    }
    std::vector<Triangle> triangles;
    for (const Face& face : faces_) {
      if (face.alive) triangles.push_back(face.corners);
    }
    return triangles;
  }

 private:
  struct Face {
    Triangle corners;
    Lattice normal;
    std::vector<std::uint32_t> outside;
    bool alive = true;
  };

  std::int64_t height(const Face& face, std::uint32_t point) const {
    return dot(face.normal, points_[point] - points_[face.corners[0]]);
  }
  Lattice normal_of(const Triangle& t) const {
    return cross(points_[t[1]] - points_[t[0]], points_[t[2]] - points_[t[0]]);
  }

  template <class Measure>
  static std::uint32_t greatest(const std::vector<std::uint32_t>& among, Measure measure) {
    return *std::max_element(among.begin(), among.end(),
                             [&](std::uint32_t a, std::uint32_t b) { return measure(a) < measure(b); });
  }

  bool start() {
    std::vector<std::uint32_t> all(points_.size());
    std::iota(all.begin(), all.end(), 0U);
    const auto size = [](Lattice v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); };
    const std::uint32_t a = greatest(all, [&](std::uint32_t p) { return size(points_[p] - points_[0]); });
    std::uint32_t b = greatest(all, [&](std::uint32_t p) { return size(points_[p] - points_[a]); });
    std::uint32_t c = greatest(all, [&](std::uint32_t p) { return size(normal_of({a, b, p})); });
    const Face base = {{a, b, c}, normal_of({a, b, c})};
    const std::uint32_t d = greatest(all, [&](std::uint32_t p) { return std::abs(height(base, p)); });
    if (std::abs(height(base, d)) <= 2 * size(base.normal)) return false;
    if (height(base, d) > 0) std::swap(b, c);
    for (const Triangle& corners : {Triangle{a, b, c}, {b, a, d}, {c, b, d}, {a, c, d}}) add_face(corners);
    share_out(all, 0);
    return true;
  }

  void add_face(const Triangle& t) {
    for (std::size_t i = 0; i < 3; ++i) face_at_[{t[i], t[(i + 1) % 3]}] = static_cast<std::uint32_t>(faces_.size());
    faces_.push_back({t, normal_of(t)});
  }

  void share_out(const std::vector<std::uint32_t>& points, std::size_t first_face) {
    for (const std::uint32_t point : points) {
      std::size_t face = first_face;
      while (face < faces_.size() && height(faces_[face], point) <= 0) ++face;
      if (face < faces_.size()) faces_[face].outside.push_back(point);
    }
  }

  // Replaces the faces that its furthest point can see with a cone to that point.
  void expand(std::uint32_t seed) {
    const std::uint32_t apex = greatest(faces_[seed].outside, [&](std::uint32_t p) { return height(faces_[seed], p); });
    std::vector<std::uint32_t> seen = {seed};
    std::vector<std::uint32_t> orphans;
    std::vector<Edge> horizon;
    faces_[seed].alive = false;
    for (std::size_t next = 0; next < seen.size(); ++next) {
      Face& face = faces_[seen[next]];
      orphans.insert(orphans.end(), face.outside.begin(), face.outside.end());
      face.outside = {};
      for (std::size_t i = 0; i < 3; ++i) {
        const Edge edge = {face.corners[i], face.corners[(i + 1) % 3]};
        const std::uint32_t beyond = face_at_[{edge[1], edge[0]}];
        if (!faces_[beyond].alive) continue;
        if (height(faces_[beyond], apex) <= 0) {
          horizon.push_back(edge);
        } else {
          faces_[beyond].alive = false;
          seen.push_back(beyond);
        }
      }
    }
    const std::size_t first_new = faces_.size();
    for (const auto [from, to] : horizon) add_face({from, to, apex});
    share_out(orphans, first_new);
  }

  std::vector<Lattice> points_;
  std::vector<Face> faces_;
  std::map<Edge, std::uint32_t> face_at_;
};

}  // namespace

TriangleMesh convex_hull(std::span<const Vec3> points) {
  TriangleMesh hull;
  if (points.empty()) return hull;
  hull.triangles = HullBuilder(points).build();
  std::vector<std::uint32_t> numbers(points.size(), no_index);
  for (Triangle& triangle : hull.triangles) {
    for (std::uint32_t& index : triangle) {
      if (numbers[index] == no_index) {
        numbers[index] = static_cast<std::uint32_t>(hull.points.size());
        hull.points.push_back(points[index]);
      }
      index = numbers[index];
    }
  }
  return hull;
}

}  // namespace supple
