// The stages of cooking, in order.
#include <algorithm>
#include <numeric>

#include "bounds.h"
#include "cloth_constraints.h"
#include "drawn_mesh.h"
#include "float_mode.h"
#include "particle_sets.h"
#include "spelling.h"
#include "strand.h"
#include "strand_layout.h"
#include "supple/cooking.h"
#include "tether_set.h"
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

// In the order of `ParticleMaps`.
struct CookedMaps {
  std::vector<float> mass;
  std::vector<float> radius;
  std::vector<float> distance_compliance;
  std::vector<float> bend_compliance;
  std::vector<float> tear_force;
};

Result<CookedMaps> cook_maps(const ParticleMaps& wanted, const CookedData& data) {
  std::vector<Result<std::vector<float>>> maps;
  describe(wanted, [&](const Field& field, const ParticleMap& map) { maps.push_back(cook_map(field, map, data)); });
  for (const auto& map : maps) SUPPLE_TRY(map);
  return CookedMaps{*maps[0], *maps[1], *maps[2], *maps[3], *maps[4]};
}

Status cook_cloth(const Blueprint& blueprint, CookedData& data) {
  Result<WeldedMesh> welded = weld(blueprint.mesh);
  SUPPLE_TRY(welded);
  data.repairs = welded->repairs;
  data.particle_at_vertex = welded->point_at_vertex;
  SUPPLE_TRY(scale_to_metres(blueprint, welded->points, data));
  SUPPLE_TRY(cook_groups(blueprint.groups, welded->points, data));
  const std::vector<std::uint32_t> part_starts = assign_slots(*welded, data);

  const Result<CookedMaps> maps = cook_maps(blueprint.maps, data);
  SUPPLE_TRY(maps);
  data.radius_factors = maps->radius;
  data.tear_factors = maps->tear_force;
  SUPPLE_TRY(cook_cloth_constraints({maps->mass, maps->distance_compliance, maps->bend_compliance}, part_starts, data));
  data.surface = cook_surface(blueprint.mesh, *welded);
  return {};
}

Status cook_strand(const Blueprint& blueprint, CookedData& data) {
  SUPPLE_TRY(check_tube(blueprint.tube));
  data.tube = blueprint.tube;
  Result<std::vector<Group>> groups =
      data.type == ActorType::bones ? cook_bones(blueprint.bones, data) : cook_path(blueprint.path, data);
  SUPPLE_TRY(groups);
  data.bounds = bounds_of(data.rest);
  data.slot_of_particle.resize(data.rest.size());
  std::iota(data.slot_of_particle.begin(), data.slot_of_particle.end(), 0U);
  data.particle_at_vertex = data.slot_of_particle;
  groups->insert(groups->end(), blueprint.groups.begin(), blueprint.groups.end());
  SUPPLE_TRY(cook_groups(*groups, data.rest, data));
  const Result<CookedMaps> maps = cook_maps(blueprint.maps, data);
  SUPPLE_TRY(maps);
  for (std::size_t slot = 0; slot < data.links.size(); ++slot) {
    Link& link = data.links[slot];
    link.radius *= maps->radius[slot];
    if (!link.has_segment()) continue;
    const auto mean = [&](const std::vector<float>& map) { return (map[link.from] + map[slot]) / 2; };
    link.density *= mean(maps->mass);
    link.stretch_compliance = mean(maps->distance_compliance);
    link.bend_compliance = mean(maps->bend_compliance);
    link.tear_force = std::min(maps->tear_force[link.from], maps->tear_force[slot]);
  }
  lay_out_strand(data);
  data.spacing = static_cast<float>(rest_length_of(data.links) / static_cast<double>(data.triangles.size()));
  return {};
}

Status cook_tethers(const std::string& group, CookedData& data) {
  const auto particles = find_group(data, group);
  if (!particles) return invalid(particles.error().message, "constraints.tether.group");
  std::vector<std::uint32_t> anchors;
  for (const std::uint32_t particle : *particles) anchors.push_back(data.slot_of_particle[particle]);
  data.tethers = measure_tethers(data, anchors);
  return {};
}

}  // namespace

Result<Cooked> cook(const Blueprint& blueprint) {
  const FloatMode mode;
  SUPPLE_TRY(validate_member({"type"}, blueprint.type));
  SUPPLE_TRY(validate_properties(blueprint.type, blueprint.properties));
  auto data = std::make_shared<CookedData>();
  data->type = blueprint.type;
  data->properties = blueprint.properties;
  SUPPLE_TRY((blueprint.type == ActorType::cloth ? cook_cloth : cook_strand)(blueprint, *data));
  const std::optional<TetherSettings>& tether = blueprint.properties.constraints.tether;
  if (tether && !tether->group.empty()) SUPPLE_TRY(cook_tethers(tether->group, *data));
  return Cooked(std::move(data));
}

ActorType Cooked::type() const { return data_->type; }
std::uint32_t Cooked::particle_count() const { return data_->size(); }
std::uint32_t Cooked::triangle_count() const {
  return data_->is_strand() ? 0 : static_cast<std::uint32_t>(data_->triangles.size());
}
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
