// What can be asked of cooked data.
#include "cooked_data.h"
#include "packing.h"
#include "particle_sets.h"

namespace supple {

ActorType Cooked::type() const { return data_->type; }
std::uint32_t Cooked::particle_count() const { return data_->size(); }
std::uint32_t Cooked::triangle_count() const {
  return data_->is_strand() ? 0 : static_cast<std::uint32_t>(data_->triangles.size());
}
Vec3 Cooked::rest_position(std::uint32_t particle) const { return data_->rest[data_->slot_of_particle[particle]]; }
bool Cooked::drives_mesh() const { return !data_->drive.empty(); }
const std::vector<std::string>& Cooked::joints() const { return data_->skin.joints; }
float Cooked::scale() const { return data_->scale; }
float Cooked::spacing() const { return data_->spacing; }
Box Cooked::bounds() const { return data_->bounds; }
const ActorProperties& Cooked::properties() const { return data_->properties; }
const std::vector<std::string>& Cooked::repairs() const { return data_->repairs; }
Result<std::span<const std::uint32_t>> Cooked::group(std::string_view name) const { return find_group(*data_, name); }

std::uint32_t Cooked::particle_at_vertex(std::uint32_t vertex) const {
  return vertex < data_->particle_at_vertex.size() ? data_->particle_at_vertex[vertex] : no_index;
}

std::array<std::uint32_t, 3> Cooked::triangle(std::uint32_t index) const {
  const auto [a, b, c] = data_->triangles[index];
  return {data_->particle_in_slot[a], data_->particle_in_slot[b], data_->particle_in_slot[c]};
}

std::uint32_t Cooked::segment_start(std::uint32_t particle) const {
  return particle < data_->links.size() ? data_->links[particle].from : no_index;
}

std::vector<ConstraintLine> Cooked::lines(ConstraintType type) const {
  std::vector<ConstraintLine> found;
  ConstraintTypes::for_each([&](auto own) {
    if (own.type == type) own.add_lines(*data_, found);
  });
  return found;
}

std::vector<Warp> Cooked::warps() const {
  std::vector<Warp> found;
  for (const Block<Weave>& block : data_->weave.blocks) {
    for (std::uint32_t lane = 0; lane < block.used_lanes(); ++lane) {
      auto [corners, fields] = constraint_at(block, lane);
      for (std::uint32_t& corner : corners) corner = data_->particle_in_slot[corner];
      found.push_back({corners, {fields[Weave::warp_b], fields[Weave::warp_c]}});
    }
  }
  return found;
}

std::optional<Vec3> Cooked::skinned_position(std::uint32_t particle, std::span<const Transform> matrices) const {
  const SkinLayout& skin = data_->skin;
  if (particle >= skin.influences.size() || matrices.size() != skin.joints.size()) return std::nullopt;
  const std::uint32_t slot = data_->slot_of_particle[particle];
  const auto& [indices, weights] = skin.influences[slot];
  Vec3 place;
  for (std::size_t i = 0; i < indices.size(); ++i)
    place += matrices[indices[i]].point(skin.vertices[slot].position) * weights[i];
  return place;
}

}  // namespace supple
