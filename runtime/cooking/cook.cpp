// The stages of cooking, in order.
#include <algorithm>

#include "bounds.h"
#include "cloth_constraints.h"
#include "drawn_mesh.h"
#include "float_mode.h"
#include "particle_sets.h"
#include "spelling.h"
#include "supple/cooking.h"
#include "tiling.h"
#include "validation.h"
#include "welding.h"

namespace supple {
namespace {

Status scale_to_metres(const Blueprint& blueprint, std::vector<Vec3>& points, CookedData& data) {
  SUPPLE_TRY(validate(scale_field, double{blueprint.scale}));
  SUPPLE_TRY(validate_member(fit_field, blueprint.fit));
  data.scale = blueprint.fit ? *blueprint.fit / longest_side(bounds_of(points)) : blueprint.scale;
  for (Vec3& point : points) point = point * data.scale;
  data.bounds = bounds_of(points);
  const Box reach = merged(data.bounds, Vec3{});
  if (!std::isfinite(data.scale) || !(longest_side(reach) <= size_limit)) {
    return invalid("the mesh reaches more than " + number_text(size_limit) +
                       " m from its origin; set fit or scale, or move it nearer to its origin",
                   "mesh");
  }
  return {};
}

// Returns the first tile of each piece if the pieces need tiles of their own.
std::vector<std::uint32_t> assign_slots(const WeldedMesh& welded, CookedData& data) {
  std::vector<std::uint32_t> pieces = find_pieces(welded.triangles, welded.points.size());
  if (const std::uint32_t count = *std::max_element(pieces.begin(), pieces.end()) + 1; count > 1) {
    data.repairs.push_back("found " + std::to_string(count) + " separate pieces, which move apart unless stitched");
  }
  if (!data.properties.constraints.volume) std::fill(pieces.begin(), pieces.end(), 0U);
  Tiling tiling = make_tiling(welded.points, pieces);
  data.tile_starts = std::move(tiling.tile_starts);
  data.particle_in_slot = std::move(tiling.particle_in_slot);
  data.slot_of_particle.resize(welded.points.size());
  data.rest.reserve(welded.points.size());
  for (std::uint32_t slot = 0; slot < welded.points.size(); ++slot) {
    data.slot_of_particle[data.particle_in_slot[slot]] = slot;
    data.rest.push_back(welded.points[data.particle_in_slot[slot]]);
  }
  data.triangles = welded.triangles;
  for (Triangle& triangle : data.triangles) {
    for (std::uint32_t& index : triangle) index = data.slot_of_particle[index];
    std::rotate(triangle.begin(), std::min_element(triangle.begin(), triangle.end()), triangle.end());
  }
  std::sort(data.triangles.begin(), data.triangles.end());
  return std::move(tiling.part_starts);
}

Status cook_cloth(const Blueprint& blueprint, CookedData& data) {
  SUPPLE_TRY(validate(blueprint.properties));
  data.properties = blueprint.properties;
  Result<WeldedMesh> welded = weld(blueprint.mesh);
  SUPPLE_TRY(welded);
  data.repairs = welded->repairs;
  data.particle_at_vertex = welded->point_at_vertex;
  SUPPLE_TRY(scale_to_metres(blueprint, welded->points, data));
  SUPPLE_TRY(cook_groups(blueprint.groups, welded->points, data));
  const std::vector<std::uint32_t> part_starts = assign_slots(*welded, data);

  std::vector<Result<std::vector<float>>> maps;
  describe(blueprint.maps,
           [&](const Field& field, const ParticleMap& map) { maps.push_back(cook_map(field, map, data)); });
  for (const auto& map : maps) SUPPLE_TRY(map);
  data.radius_factors = *maps[1];
  SUPPLE_TRY(cook_cloth_constraints({*maps[0], *maps[2], *maps[3]}, part_starts, data));
  data.surface = cook_surface(blueprint.mesh, *welded);
  return {};
}

}  // namespace

Result<Cooked> cook(const Blueprint& blueprint) {
  const FloatMode mode;
  auto data = std::make_shared<CookedData>();
  SUPPLE_TRY(cook_cloth(blueprint, *data));
  return Cooked(std::move(data));
}

std::uint32_t Cooked::particle_count() const { return data_->size(); }
std::uint32_t Cooked::triangle_count() const { return static_cast<std::uint32_t>(data_->triangles.size()); }
Vec3 Cooked::rest_position(std::uint32_t particle) const { return data_->rest[data_->slot_of_particle[particle]]; }
float Cooked::scale() const { return data_->scale; }
Box Cooked::bounds() const { return data_->bounds; }
const ActorProperties& Cooked::properties() const { return data_->properties; }
const std::vector<std::string>& Cooked::repairs() const { return data_->repairs; }
Result<std::span<const std::uint32_t>> Cooked::group(std::string_view name) const { return find_group(*data_, name); }

std::uint32_t Cooked::particle_at_vertex(std::uint32_t vertex) const {
  return vertex < data_->particle_at_vertex.size() ? data_->particle_at_vertex[vertex] : no_index;
}

}  // namespace supple
