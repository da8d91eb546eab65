#include "character_list.h"

#include <algorithm>

#include "placement.h"

namespace supple {
namespace {

constexpr std::size_t most_characters = 10'000;

// Left out, it is the first.
std::optional<std::size_t> read_animation(YamlMap& map, const Character* character) {
  const std::optional<YamlValue> value = map.find("animation");
  const std::optional<std::string> name = value ? value->word("animation") : std::nullopt;
  if (character == nullptr) return std::nullopt;
  const std::vector<Animation>& all = character->animations;
  if (!name) return all.empty() ? std::nullopt : std::optional<std::size_t>(0);
  const auto found = std::ranges::find(all, *name, &Animation::name);
  if (found != all.end()) return found - all.begin();
  if (*name != "none")
    value->report(fmt::format("the character has no animation {}; {}", in_quotes(*name), suggest_name(*name, all)));
  return std::nullopt;
}

}  // namespace

void CharacterList::read_model(YamlMap& map, Scene::Performer& performer) {
  float scale = 1;
  std::uint32_t count = 16;
  map.read(scale_field, scale);
  map.read({"capsules", 0, 256, "the most that are fitted to its skeleton"}, count);
  const std::optional<YamlValue> path = map.require("mesh", "FILE.gltf");
  const std::shared_ptr<const Character> source = path ? library_.character(*path) : nullptr;
  if (!source) return;
  Model& model = models_[{source.get(), scale}];
  if (!model.character)
    model.character = scale == 1 ? source : std::make_shared<const Character>(scaled(*source, scale));
  const auto is_near = [](Vec3 position) { return double{length(position)} < size_limit / 4; };
  if (!model.capsules.contains(count)) {
    model.capsules.emplace(
        count, std::ranges::all_of(model.character->mesh.positions, is_near)
                   ? fit_capsules(model.character->mesh, count)
                   : invalid("the character reaches more than 25 km from its origin; set its scale", "mesh"));
  }
  const Result<std::vector<JointCapsule>>& capsules = model.capsules.at(count);
  if (!capsules) return map.value().report(capsules.error());
  performer.character = model.character;
  performer.capsules = *capsules;
}

void CharacterList::add(YamlMap& map) {
  if (characters_.size() == most_characters)
    map.value().report("the scene has more than the limit of 10,000 characters");
  Scene::Performer performer = {read_name(map, "character", names_, characters_.size())};
  read_model(map, performer);
  performer.animation = read_animation(map, performer.character.get());
  map.read({"speed", -100, 100, "of its animation"}, performer.speed);
  map.read({"phase", 0, 1, "the share of its animation that is over at the start"}, performer.phase);
  performer.collider.pose = read_pose(map);
  map.read(velocity_field, performer.velocity);
  map.read({"turn", -1e4, 1e4, "about Y, degrees a second"}, performer.turn);
  map.read_fields(performer.collider.material);
  performer.collider.filter = read_filter(map);
  map.read(color_field, performer.color);
  std::vector<Transform> joints;
  if (const Status status = performer.character ? performer.joints_at(0, joints) : Status(); !status)
    map.value().report(status.error());
  characters_.push_back(std::move(performer));
}

std::optional<std::size_t> CharacterList::find(const YamlValue& value) const {
  const std::optional<std::string> name = value.word("character");
  if (!name || value.problems().full()) return std::nullopt;
  if (const auto found = names_.find(*name); found != names_.end()) return found->second;
  value.report(fmt::format("the scene has no character {}; {}", in_quotes(*name), suggest_name(*name, characters_)));
  return std::nullopt;
}

}  // namespace supple
