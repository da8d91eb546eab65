#include "cast.h"

#include <algorithm>

#include "palette.h"

namespace supple::view {

void Cast::recast(std::size_t index, const std::shared_ptr<const Character>& character) {
  if (const auto twin = std::ranges::find(members_, character, &Member::character); twin != members_.end()) {
    members_[index] = *twin;
    return;
  }
  const Result<Cooked> cooked = cook({.mesh = character->mesh, .properties = {{}, Constraints::none()}});
  members_[index] = cooked ? Member{character, *cooked, Surface(*cooked)} : Member{character};
}

void Cast::add_models(const Scene& scene, std::optional<double> time, std::vector<Model>& models) {
  members_.resize(scene.characters.size());
  std::vector<Transform> joints;
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const Scene::Performer& performer = scene.characters[i];
    if (members_[i].character != performer.character) recast(i, performer.character);
    auto& [character, cooked, surface] = members_[i];
    std::vector<Vec3> points = character->mesh.positions;
    if (!cooked || (time && (!performer.joints_at(*time, joints) || !skin_mesh(character->mesh, joints, points))))
      continue;
    ParticlePositions posed = {{}, std::vector<Vec3>(cooked->particle_count())};
    for (std::uint32_t vertex = 0; vertex < points.size(); ++vertex) {
      if (const std::uint32_t particle = cooked->particle_at_vertex(vertex); particle != no_index)
        posed.offsets[particle] = points[vertex];
    }
    if (!surface->update(posed)) continue;
    models.push_back({surface->vertices(), surface->indices(), performer.root_at(time.value_or(0)),
                      performer.color.value_or(surface->colors().empty() ? stone_color : Vec3{1, 1, 1}),
                      performer.color ? std::span<const Vec3>() : surface->colors()});
    models.back().name = &performer.name;
  }
}

}  // namespace supple::view
