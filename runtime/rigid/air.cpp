#include "air.h"

#include <numbers>

#include "part_sweep.h"
#include "shape_data.h"

namespace supple {
namespace {

struct GustShape {
  DVec3 heading;   // Cycles for each `gust_size`.
  double tempo;    // Cycles for each `gust_period`. No two are in a simple ratio, so the pattern does not repeat.
  Vec3 direction;  // Along each axis the three add up to one.
};

constexpr std::array<GustShape, 3> gust_shapes = {{
    {{0.80, 0.10, 0.59}, 1.0, {0.55F, 0.20F, -0.35F}},
    {{-0.93, 0.71, 1.31}, 2.236, {0.25F, -0.35F, 0.45F}},
    {{2.41, -1.73, -0.87}, 4.123, {-0.20F, 0.45F, 0.20F}},
}};

// Of its shadow along a unit vector in its own space.
float shadow_area(const Part& part, Vec3 way) {
  constexpr float half_turn = std::numbers::pi_v<float>;
  const Vec3 cosines = upper(way, -way);
  const auto sine = [](float cosine) { return std::sqrt(std::max(1 - cosine * cosine, 0.0F)); };
  if (part.kind == PartKind::cylinder) {
    const auto [radius, half_length] = part.cylinder;
    return radius * (half_turn * radius * cosines.y + 4 * half_length * sine(cosines.y));
  }
  if (part.kind == PartKind::rounded_box) {
    const auto [half, radius] = part.box;
    const float outline = 4 * dot(half, {sine(cosines.x), sine(cosines.y), sine(cosines.z)});
    return 4 * dot(cosines, {half.y * half.z, half.z * half.x, half.x * half.y}) +
           radius * (outline + half_turn * radius);
  }
  const Polyhedron& hull = part.solid->polyhedron;
  double twice = 0;
  for (std::size_t face = 0; face < hull.normals.size(); ++face) {
    if (dot(hull.normals[face], widen(way)) <= 0) continue;
    const auto corners = hull.corners[face];
    for (std::size_t i = 0; i < corners.size(); ++i)
      twice += dot(cross(hull.points[corners[i]], hull.points[corners[(i + 1) % corners.size()]]), widen(way));
  }
  return static_cast<float>(twice / 2);
}

}  // namespace

std::array<Gusts::Wave, 3> gust_waves(const StepContext& context, DVec3 origin, float share) {
  const Wind& wind = context.settings.wind;
  std::array<Gusts::Wave, 3> waves{};
  for (std::size_t i = 0; i < gust_shapes.size(); ++i) {
    const DVec3 per_metre = gust_shapes[i].heading / double{wind.gust_size};
    const double cycles = dot(origin, per_metre) - context.time * gust_shapes[i].tempo / double{wind.gust_period};
    waves[i] = {narrow(per_metre), static_cast<float>(cycles - std::floor(cycles)),
                gust_shapes[i].direction * (wind.gust * share)};
  }
  return waves;
}

Vec3 wind_at(const StepContext& context, DVec3 place) {
  const Float4 point = {};
  Float4 air = with_w(context.settings.wind.velocity, 0);
  if (context.settings.wind.gust > 0) context.kernels.apply(Gusts{&point, &air, gust_waves(context, place, 1)}, {0, 1});
  context.zones.for_each_near(WorldBox::around(place, 0), [&](const ForceZone& zone) {
    if (zone.effect == ZoneEffect::wind) context.kernels.apply(zone_field(zone, place, &point, &air), {0, 1});
  });
  return air.xyz();
}

// F = ρ C A |u| u / 2, taken implicitly, so that a light body never overshoots the air.
float drag_share(const StepContext& context, const Body& body, Quat rotation, Vec3 flow) {
  const Vec3 way = rotation.inverse() * normalized(flow);
  float area = 0;
  for (const Part& part : body.collider->shape.data().parts)
    area += shadow_area(part, part.pose.rotation.inverse() * way);
  const float rate = context.settings.air_density / 2 * body.properties.drag * area * length(flow) * body.inverse_mass;
  return 1 - 1 / (1 + rate * context.substep);
}

}  // namespace supple
