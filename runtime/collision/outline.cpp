// The triangles, corners and creases of each kind of part.
#include "convex_hull.h"
#include "shape_data.h"

namespace supple {
namespace {

// The polygon sinks under the true side by 0.5% of the radius.
constexpr std::uint32_t cylinder_sides = 32;

// The bottom ring, then the top one, with an edge round each and one up each side.
Features prism(const Part& part) {
  const bool round = part.kind == PartKind::cylinder;
  const std::uint32_t sides = round ? cylinder_sides : 4;
  const Vec3 half = part.bounds.max;
  Features features;
  for (std::uint32_t i = 0; i < 2 * sides; ++i) {
    const std::uint32_t side = i % sides;
    const Vec3 corner =
        round ? Quat::about({0, 1, 0}, 360.0F * static_cast<float>(side) / cylinder_sides) * Vec3{half.x, 0, 0}
              : Vec3{side < 2 ? half.x : -half.x, 0, side % 3 == 0 ? half.z : -half.z};
    features.points.push_back(corner + Vec3{0, i < sides ? -half.y : half.y, 0});
    features.edges.push_back({i, i - side + (side + 1) % sides});
    if (i < sides) features.edges.push_back({i, i + sides});
  }
  return features;
}

Features creases_in(const Solid& solid, const Box& region) {
  Features features;
  std::vector<std::uint32_t> used;
  solid.mesh.any_in(region, [&](std::uint32_t triangle) {
    for (std::uint32_t corner = 0; corner < 3; ++corner) {
      if ((solid.sharp_sides[triangle] >> corner & 1) == 0) continue;
      const Side side = {triangle, corner};
      features.edges.push_back({side.from(solid.mesh.triangles), side.to(solid.mesh.triangles)});
      used.insert(used.end(), features.edges.back().begin(), features.edges.back().end());
    }
    return false;
  });
  std::sort(used.begin(), used.end());
  used.erase(std::unique(used.begin(), used.end()), used.end());
  for (const std::uint32_t point : used) features.points.push_back(solid.mesh.points[point]);
  for (Edge& edge : features.edges) {
    for (std::uint32_t& end : edge)
      end = static_cast<std::uint32_t>(std::lower_bound(used.begin(), used.end(), end) - used.begin());
  }
  return features;
}

}  // namespace

Features features_of(const Part& part, const Box& region) {
  if (part.solid) return creases_in(*part.solid, region);
  if (part.kind == PartKind::plane) return {};
  if (part.box.radius == 0) return prism(part);
  if (part.box.half.y == 0) return {{Vec3{}}, {}, part.box.radius};
  return {{-part.box.half, part.box.half}, {{0, 1}}, part.box.radius};
}

TriangleMesh tessellate(const Part& part) {
  if (part.solid) return {part.solid->mesh.points, part.solid->mesh.triangles};
  if (part.box.radius == 0) return convex_hull(features_of(part, {}).points);
  std::vector<Vec3> points;
  for (const Vec3 point : make_ball(part.box.radius, 10).positions) {
    if (point.y >= 0) points.push_back(point + part.box.half);
    if (point.y <= 0) points.push_back(point - part.box.half);
  }
  return convex_hull(points);
}

}  // namespace supple
