// A convex shape on triangles. Each triangle gives a patch, and those that face the same way are merged.
#include <algorithm>

#include "part_queries.h"
#include "patch.h"

namespace supple {
namespace {

// The deepest of these many are kept.
constexpr std::size_t most_patches = 10;
// The sine of the slope that counts as level.
constexpr double level = 1e-3;

class MeshPatcher {
 public:
  MeshPatcher(const Convex& a, const Part& part, const Approach& approach, std::vector<Patch>& patches)
      : a_(a), part_(part), mesh_(part.solid->mesh), approach_(approach), patches_(patches), first_(patches.size()) {}

  void add(std::uint32_t triangle, DVec3 middle) {
    const Triangle& t = mesh_.triangles[triangle];
    const std::array corners = {at(t[0]), at(t[1]), at(t[2])};
    DVec3 front = normalized(cross(corners[1] - corners[0], corners[2] - corners[0]));
    if (front == DVec3{}) return;
    if (dot(front, middle - corners[0]) < 0) front = -front;
    const double height = dot(a_.furthest(-front) - corners[0], front) - a_.radius;
    if (height >= margin_along(front)) return;

    const Convex b = Convex::of(corners);
    Convex moved = a_;
    const std::optional<Separation> found = advance_to_contact(moved, b, approach_);
    if (!found) return;
    Patch patch = is_outward(t, found->normal) ? patch_at(moved, b, *found, margin_along(found->normal))
                                               : corners_over(moved, corners, front);
    take_back(patch, moved.place.origin - a_.place.origin);
    if (patch.count != 0) merge(patch);
  }

 private:
  DVec3 at(std::uint32_t point) const { return widen(mesh_.points[point]); }
  double margin_along(DVec3 normal) const { return approach_.margin + std::max(-dot(normal, approach_.travel), 0.0); }
  double urgency(const Patch& patch) const { return patch.least_gap() - margin_along(patch.normal); }

  // Whether the surface as a whole can push this way from the triangle's face, edge or corner that is furthest along
  // it. Where a neighbour reaches further still, the edge is an inner one, and a shape would catch on it.
  bool is_outward(const Triangle& t, DVec3 normal) const {
    const std::uint32_t top = std::ranges::max(t, {}, [&](std::uint32_t point) { return dot(at(point), normal); });
    const auto rises = [&](std::uint32_t point, double sign) {
      return sign * dot(at(point) - at(top), normal) > level * length(at(point) - at(top));
    };
    const auto is_high = [&](std::uint32_t point) { return !rises(point, -1); };
    if (std::ranges::all_of(t, is_high)) return true;
    return std::ranges::none_of(part_.solid->fans[top], [&](std::uint32_t index) {
      const Triangle& other = mesh_.triangles[index];
      const auto is_missing = [&](std::uint32_t point) {
        return is_high(point) && std::ranges::count(other, point) == 0;
      };
      return std::ranges::none_of(t, is_missing) &&
             std::ranges::any_of(other, [&](std::uint32_t p) { return rises(p, 1); });
    });
  }

  // The shape's own corners that lie over the triangle, on its plane.
  Patch corners_over(const Convex& a, const std::array<DVec3, 3>& t, DVec3 front) const {
    Outline outline;
    a.outline_towards(-front, outline);
    const DVec3 winding = cross(t[1] - t[0], t[2] - t[0]);
    std::array<Patch::Point, Polyhedron::most_corners> over;
    std::size_t count = 0;
    for (const DVec3 point : outline.all()) {
      const auto inside = [&](std::size_t i) { return dot(cross(t[(i + 1) % 3] - t[i], point - t[i]), winding) >= 0; };
      const double gap = dot(point - t[0], front) - a.radius;
      if (gap < margin_along(front) && inside(0) && inside(1) && inside(2))
        over[count++] = {point - front * a.radius, gap};
    }
    Patch patch = {front};
    patch.choose({over.data(), count});
    return patch;
  }

  void merge(const Patch& patch) {
    const bool one_point = a_.core == Convex::Core::point;
    const std::span<Patch> own = std::span(patches_).subspan(first_);
    for (Patch& other : own) {
      if (dot(other.normal, patch.normal) < (one_point ? 0.999999 : 0.9999)) continue;
      std::array<Patch::Point, 2 * Patch::most_points> both;
      std::copy_n(patch.points.begin(), patch.count, std::copy_n(other.points.begin(), other.count, both.begin()));
      const std::size_t count = other.count + patch.count;
      if (patch.least_gap() < other.least_gap()) other = patch;
      if (!one_point) other.choose({both.data(), count});
      return;
    }
    if (own.size() < most_patches) return patches_.push_back(patch);
    Patch& idlest = *std::ranges::max_element(own, {}, [&](const Patch& p) { return urgency(p); });
    if (urgency(patch) < urgency(idlest)) idlest = patch;
  }

  const Convex& a_;
  const Part& part_;
  const TriangleMesh& mesh_;
  const Approach& approach_;
  std::vector<Patch>& patches_;
  std::size_t first_;
};

}  // namespace

void add_mesh_patches(const Convex& a, const Box& region, const Part& part, const Approach& approach,
                      std::vector<Patch>& patches) {
  const DVec3 middle = a.hull != nullptr ? a.place.to_world(a.hull->centre) : a.place.origin;
  // Under the ground or inside a field, the triangles would keep it in.
  if (const std::optional<Probe> inside = probe(part, narrow(middle), 0); inside && inside->distance < 0) {
    const DVec3 normal = widen(inside->normal);
    const Placement surface = {{{DVec3{}, normal, DVec3{}}}, middle - normal * double{inside->distance}};
    patches.push_back(
        patch_between(a, {Convex::Core::half_space, 0, {}, nullptr, surface}, {{}, approach.margin, approach.size}));
    return;
  }
  MeshPatcher patcher(a, part, approach, patches);
  const Box swept = grown(merged(region, moved(region, narrow(approach.travel))), static_cast<float>(approach.margin));
  part.solid->mesh.any_in(swept, [&](std::uint32_t triangle) {
    patcher.add(triangle, middle);
    return false;
  });
}

}  // namespace supple
