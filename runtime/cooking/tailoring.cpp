#include "tailoring.h"

#include <algorithm>

#include "matrix.h"
#include "validation.h"

namespace supple {
namespace {

constexpr float most_rest_scale = 100;

// With V along x. It is zero for a triangle that has no UVs.
std::vector<FlatTriangle> uv_triangles(const Mesh& mesh, const WeldedMesh* welded, const CookedData& data) {
  std::vector<FlatTriangle> found(data.triangles.size());
  if (welded == nullptr) return found;
  for (Triangle corners : welded->drawn) {
    if (std::ranges::any_of(corners, [&](std::uint32_t corner) { return mesh.corners[corner].uv == no_index; }))
      continue;
    const auto slot = [&](std::uint32_t corner) {
      return data.slot_of_particle[welded->point_at_vertex[mesh.corners[corner].position]];
    };
    std::rotate(corners.begin(), std::ranges::min_element(corners, {}, slot), corners.end());
    // Cooking may have turned it over.
    for (int side = 0; side < 2; ++side, std::swap(corners[1], corners[2])) {
      const Triangle slots = {slot(corners[0]), slot(corners[1]), slot(corners[2])};
      const auto place = std::ranges::lower_bound(data.triangles, slots);
      if (place == data.triangles.end() || *place != slots) continue;
      const auto to = [&](std::size_t i) {
        const Vec2 from = mesh.uvs[mesh.corners[corners[0]].uv];
        const Vec2 uv = mesh.uvs[mesh.corners[corners[i]].uv];
        return Vec2{uv.y - from.y, uv.x - from.x};
      };
      found[static_cast<std::size_t>(place - data.triangles.begin())] = {{to(1), to(2)}};
    }
  }
  return found;
}

bool has_shape(const FlatTriangle& flat) {
  const float size = std::max(flat.length_of(0), flat.length_of(1));
  return flat.area() > 1e-4F * size * size && size < 1e9F;
}

// The typed grain, or else V, or else up, or else Z: the first that does not stand square to the triangle.
Vec3 warp_for(const std::array<Vec3, 2>& sides, Vec3 normal, const FlatTriangle& uv, const WeaveSettings& weave) {
  const auto [b, c] = uv.sides;
  const Vec3 along_v = has_shape(uv) ? normalized(sides[0] * c.y - sides[1] * b.y) : Vec3{};
  Vec3 warp = perpendicular(normal);
  for (const Vec3 choice : {Vec3{0, 0, 1}, Vec3{0, 1, 0}, along_v, normalized(weave.grain.value_or(Vec3{}))}) {
    if (const Vec3 flat = square_to(choice, normal); length(flat) > 0.2F) warp = normalized(flat);
  }
  return Quat::about(normal, weave.turn) * warp;
}

// The same shape, turned so that what was `warp` in `like` lies along x.
FlatTriangle with_warp_of(const FlatTriangle& like, const FlatTriangle& shape) {
  const auto [b, c] = like.sides;
  const auto [p, q] = shape.sides;
  const Vec3 warp = normalized(Vec3{p.x, p.y, 0} * c.y - Vec3{q.x, q.y, 0} * b.y, {1, 0, 0});
  const auto turned = [&](Vec2 v) { return Vec2{v.x * warp.x + v.y * warp.y, v.y * warp.x - v.x * warp.y}; };
  return {{turned(p), turned(q)}};
}

FlatTriangle scaled(const FlatTriangle& flat, float by) {
  const auto [b, c] = flat.sides;
  return {{{{b.x * by, b.y * by}, {c.x * by, c.y * by}}}};
}

// Metres for each unit of the UVs: as typed, or so that the pattern has the mesh's area.
Result<float> pattern_scale(std::span<const FlatTriangle> uvs, const CookedData& data) {
  double mesh_area = 0;
  double uv_area = 0;
  for (std::size_t i = 0; i < uvs.size(); ++i) {
    if (!has_shape(uvs[i])) continue;
    mesh_area += double{length(area_normal(data.triangles[i], data.rest))} / 2;
    uv_area += double{uvs[i].area()};
  }
  if (!(uv_area > 0)) {
    return invalid(
        "a pattern is taken from the UVs of the mesh that is simulated, and it has none with any area; unwrap it and "
        "use no proxy, "
        "or leave pattern out",
        "pattern");
  }
  return data.properties.pattern->scale.value_or(static_cast<float>(std::sqrt(mesh_area / uv_area)));
}

Status note_rest_scales(std::span<const FlatTriangle> flats, CookedData& data) {
  data.rest_scales.assign(data.size(), 1 / most_rest_scale);
  for (std::size_t i = 0; i < flats.size(); ++i) {
    const Triangle& t = data.triangles[i];
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Edge edge = {t[corner], t[(corner + 1) % 3]};
      const float scale = flats[i].length_of(corner) / (length(data.rest[edge[0]] - data.rest[edge[1]]) + 1e-20F);
      if (has_shape(flats[i]) && !(scale <= most_rest_scale && scale >= 1 / most_rest_scale))
        return invalid(
            "an edge of the pattern is over 100 times longer or shorter than in the mesh; check its UVs and scale",
            "pattern");
      for (const std::uint32_t slot : edge)
        data.rest_scales[slot] = std::max(data.rest_scales[slot], std::min(scale, most_rest_scale));
    }
  }
  return {};
}

}  // namespace

FlatTriangle with_lengths(const FlatTriangle& flat, const std::array<float, 3>& lengths) {
  if (!has_shape(flat)) return flat;
  const auto [base, far, near] = lengths;
  const float along = (base * base + near * near - far * far) / (2 * base);
  const float least_height = flat.area() / flat.length_of(0) / 2;
  const float height = std::sqrt(std::max(near * near - along * along, least_height * least_height));
  return with_warp_of(flat, {{{{base, 0}, {along, height}}}});
}

Result<std::vector<FlatTriangle>> tailor(const Mesh& mesh, const WeldedMesh* welded, std::span<const float> lengths,
                                         CookedData& data) {
  const Constraints& has = data.properties.constraints;
  const bool is_tailored = data.properties.pattern || std::ranges::any_of(lengths, [](float f) { return f != 1; });
  if (has.weave && has.weave->grain == Vec3{})
    return invalid("grain has no direction; give one, or leave it out", "constraints.weave.grain");
  std::vector<FlatTriangle> flats;
  if (!is_tailored && !has.weave && !(has.bend && has.bend->weft)) return flats;
  const std::vector<FlatTriangle> uvs = uv_triangles(mesh, welded, data);
  const Result<float> scale = data.properties.pattern ? pattern_scale(uvs, data) : 0;
  SUPPLE_TRY(scale);
  flats.reserve(uvs.size());
  for (std::size_t i = 0; i < uvs.size(); ++i) {
    const auto [a, b, c] = data.triangles[i];
    const std::array sides = {data.rest[b] - data.rest[a], data.rest[c] - data.rest[a]};
    const Vec3 normal =
        normalized(cross(sides[0], sides[1]), perpendicular(normalized(sides[0] + sides[1] * 0.3F, {1, 0, 0})));
    const Vec3 warp = warp_for(sides, normal, uvs[i], has.weave.value_or(WeaveSettings{}));
    const auto laid = [&](Vec3 side) { return Vec2{dot(side, warp), dot(side, cross(normal, warp))}; };
    FlatTriangle flat = {{laid(sides[0]), laid(sides[1])}};
    if (*scale > 0 && has_shape(uvs[i])) flat = with_warp_of(flat, scaled(uvs[i], *scale));
    flats.push_back(scaled(flat, (lengths[a] + lengths[b] + lengths[c]) / 3));
  }
  if (is_tailored) SUPPLE_TRY(note_rest_scales(flats, data));
  return flats;
}

}  // namespace supple
