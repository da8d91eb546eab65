#include "part_queries.h"

namespace supple {
namespace {

// The triangle straight above a point that is under a height field.
std::optional<std::uint32_t> ground_over(const Part& part, Vec3 point) {
  if (!overlap(part.bounds, {point, point})) return std::nullopt;
  const Solid& solid = *part.solid;
  const auto [columns, rows, spacing] = solid.grid;
  const float x = point.x / spacing;
  const float z = point.z / spacing;
  const std::uint32_t column = std::min(static_cast<std::uint32_t>(x), columns - 2);
  const std::uint32_t row = std::min(static_cast<std::uint32_t>(z), rows - 2);
  const std::uint32_t triangle =
      2 * (row * (columns - 1) + column) + (x + z - static_cast<float>(row + column) > 1 ? 1 : 0);
  const bool under = dot(point - solid.mesh.corners(triangle)[0], solid.mesh.normal(triangle)) < 0;
  return under ? std::optional(triangle) : std::nullopt;
}

// Only hulls and height fields have an inside that their triangles decide.
std::optional<Probe> probe_inside(const Part& part, Vec3 point) {
  const TriangleMesh& mesh = part.solid->mesh;
  if (part.kind == PartKind::height_field) {
    if (!ground_over(part, point)) return std::nullopt;
  } else {
    if (part.kind != PartKind::hull || !overlap(part.bounds, {point, point})) return std::nullopt;
    const auto exit = mesh.cast(point, {0, 1, 0}, 3e38F);
    if (!exit || mesh.normal(exit->triangle).y < 0) return std::nullopt;
  }
  // The way out of a height field is up, since past its walls there may be another.
  const Solid::Grid& grid = part.solid->grid;
  const std::uint32_t exits = grid.rows == 0 ? no_index : 2 * (grid.columns - 1) * (grid.rows - 1);
  const MeshPoint nearest = *mesh.nearest(
      point, 1e18F, [](const Box& /*box*/) { return true; }, [&](std::uint32_t triangle) { return triangle < exits; });
  return Probe{-nearest.distance, nearest.distance > 1e-6F ? -nearest.normal : mesh.normal(nearest.triangle)};
}

// Nothing if the point has slid out past a border, so that the mesh is no longer between it and that side.
std::optional<Probe> probe_behind(const Part& part, Vec3 point, Vec3 side) {
  const auto nearest = part.kind == PartKind::mesh ? part.solid->mesh.nearest(point, 1e18F) : std::nullopt;
  if (!nearest) return std::nullopt;
  if (nearest->distance < 1e-6F) return Probe{0, side};
  return dot(nearest->normal, side) < -0.5F ? std::optional(Probe{-nearest->distance, -nearest->normal}) : std::nullopt;
}

// Newton's method. A convex shape lies behind the plane at its nearest point, so stepping to that never overshoots.
std::optional<Probe> cast_at_convex(const Part& part, Vec3 origin, Vec3 direction, float reach) {
  double travelled = 0;
  for (int i = 0; i < 64 && travelled <= double{reach}; ++i) {
    const Vec3 point = narrow(widen(origin) + widen(direction) * travelled);
    const Probe nearest = *probe(part, point, 3e38F);
    const float tolerance = part.kind == PartKind::plane ? 1e-6F : 1e-6F * length(point);
    if (nearest.distance <= tolerance) return Probe{static_cast<float>(travelled), nearest.normal};
    const float closing = -dot(nearest.normal, direction);
    if (closing <= 1e-9F) break;
    travelled += double{nearest.distance / closing};
  }
  return std::nullopt;
}

Float4 plane_at(Vec3 point, const Probe& nearest) {
  return with_w(nearest.normal, dot(nearest.normal, point) - nearest.distance);
}

// The field is not convex, so the plane is taken where the particle would first touch.
void shelter_from_field(const DistanceField& field, Vec3 from, Vec3 to, float radius, Shelter& shelter) {
  const Probe here = field.probe(from);
  const float travel = length(to - from);
  shelter.radius = std::max({here.distance * 0.8F - radius, travel, field.cell() / 4});
  shelter.planes[0] = plane_at(from, here);
  if (here.distance - radius > shelter.radius) shelter.planes[0].w = -1e15F;
  float gone = 0;
  for (int i = 0; i < 32 && gone < travel; ++i) {
    const Vec3 point = from + (to - from) * (gone / travel);
    const Probe there = field.probe(point);
    const Float4 plane = plane_at(point, there);
    if (there.distance < radius && gone > 0 && dot(plane.xyz(), from) - plane.w > radius) {
      shelter.planes[1] = plane;
      return;
    }
    gone += std::max(there.distance, field.cell() / 4);
  }
  if (gone < travel) shelter.radius = gone;
}

// The nearest triangle gives a plane, which also stands for every triangle behind it. Then the nearest of the rest.
void shelter_from_triangles(const TriangleMesh& mesh, Vec3 from, float radius, float wanted, Shelter& shelter) {
  const float slack = radius / 4;  // What pokes through a plane by less than this is still kept clear of.
  std::size_t count = 0;
  const auto exposed = [&](const auto& furthest_along) {
    return std::all_of(shelter.planes.begin(), shelter.planes.begin() + static_cast<std::ptrdiff_t>(count),
                       [&](const Float4& plane) { return furthest_along(plane.xyz()) > plane.w + slack; });
  };
  const auto box_exposed = [&](const Box& box) {
    return exposed([&](Vec3 n) { return dot(n, centre(box)) + dot(upper(n, -n), extent(box)) / 2; });
  };
  const auto triangle_exposed = [&](std::uint32_t triangle) {
    const Corners t = mesh.corners(triangle);
    return exposed([&](Vec3 n) { return std::max({dot(n, t[0]), dot(n, t[1]), dot(n, t[2])}); });
  };
  // Looking further than needed lets a particle that is well clear go a long time without asking again.
  shelter.radius = wanted * 8;
  while (const auto nearest = mesh.nearest(from, shelter.radius + radius, box_exposed, triangle_exposed)) {
    if (nearest->distance - radius > wanted || count == shelter.planes.size()) {
      shelter.radius = std::max(nearest->distance - radius, nearest->distance / 2);
      return;
    }
    shelter.radius = wanted;
    shelter.planes[count++] = plane_at(from, {nearest->distance, nearest->normal});
  }
}

}  // namespace

std::optional<Probe> probe(const Part& part, Vec3 point, float reach) {
  Probe nearest = {point.y};
  if (part.kind == PartKind::rounded_box) nearest = probe(part.box, point);
  if (part.kind == PartKind::cylinder) nearest = probe(part.cylinder, point);
  if (part.solid) {
    if (const std::optional<Probe> inside = probe_inside(part, point)) return inside;
    const bool in_field = part.kind == PartKind::distance_field && part.solid->field.probe(point).distance < 0;
    const auto found = part.solid->mesh.nearest(point, in_field ? 1e18F : std::min(reach, 1e18F));
    if (!found) return std::nullopt;
    nearest = in_field ? Probe{-found->distance, -found->normal} : Probe{found->distance, found->normal};
  }
  return nearest.distance <= reach ? std::optional(nearest) : std::nullopt;
}

std::optional<Probe> cast(const Part& part, Vec3 origin, Vec3 direction, float reach) {
  if (!part.solid) return cast_at_convex(part, origin, direction, reach);
  if (const std::optional<Probe> inside = probe(part, origin, 0)) return Probe{0, inside->normal};
  const auto hit = part.solid->mesh.cast(origin, direction, reach);
  return hit ? std::optional(Probe{hit->distance, hit->normal}) : std::nullopt;
}

Shelter shelter_at(const Part& part, Vec3 from, Vec3 to, float radius, float margin, std::optional<Vec3> came_from) {
  const float wanted = length(to - from) + margin;
  Shelter shelter = {std::sqrt(squared_distance(part.bounds, from)) - radius};
  shelter.planes.fill({0, 1, 0, -1e15F});
  if (const std::optional<Probe> behind = came_from ? probe_behind(part, from, *came_from) : std::nullopt) {
    shelter.radius = wanted - margin / 2;
    shelter.planes[0] = plane_at(from, *behind);
    return shelter;
  }
  if (shelter.radius > 2 * wanted) return shelter;
  if (part.kind == PartKind::distance_field) {
    shelter_from_field(part.solid->field, from, to, radius, shelter);
  } else if (const std::optional<Probe> inside = probe_inside(part, from)) {
    shelter.radius = wanted - margin / 2;
    shelter.planes[0] = plane_at(from, *inside);
  } else {
    shelter_from_triangles(part.solid->mesh, from, radius, wanted, shelter);
  }
  return shelter;
}

}  // namespace supple
