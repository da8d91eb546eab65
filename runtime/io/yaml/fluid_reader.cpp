#include "fluid_reader.h"

#include "placement.h"

namespace supple {
namespace {

// With aliases, a short file can ask for any number.
constexpr std::size_t most_emitter_sites = 1U << 23;

Fill read_fill(const YamlValue& value) {
  Fill fill;
  YamlMap map(value, "a fill");
  map.require("min", "[x, y, z]");
  map.require("max", "[x, y, z]");
  map.read_fields(fill);
  map.finish();
  return fill;
}

// Returns the count, if `read` found no fault and the count can be taken.
template <class Read, class Count>
std::size_t read_and_count(const YamlValue& value, const FluidProperties* fluid, const Read& read, const Count& count) {
  const std::size_t problems_before = value.problems().count();
  const auto& source = read();
  if (fluid == nullptr || value.problems().full() || value.problems().count() != problems_before) return 0;
  const Result<std::uint32_t> counted = count(source, fluid->spacing);
  if (!counted) value.report(counted.error());
  return counted ? *counted : 0;
}

}  // namespace

Emitter FluidReader::read_emitter(const YamlValue& value) {
  Emitter emitter;
  YamlMap map(value, "an emitter");
  if (map.find("mesh")) emitter.shape = EmitterShape::mesh;
  map.read_fields(emitter);
  if (emitter.shape == EmitterShape::mesh) emitter.volume = shapes_.read_volume(map);
  const bool round = emitter.shape == EmitterShape::disc || emitter.shape == EmitterShape::sphere;
  const std::string shape(names_of(emitter.shape)[static_cast<std::size_t>(emitter.shape)]);
  for (const auto& [key, used] : {std::pair{"radius", round}, std::pair{"size", emitter.shape == EmitterShape::box},
                                  std::pair{"mesh", emitter.shape == EmitterShape::mesh}}) {
    if (const std::optional<YamlValue> given = map.find(key); given && !used)
      given->report(std::string(key) + " has no use for shape " + shape + "; leave it out, or change the shape");
  }
  map.finish();
  return emitter;
}

FluidReader::Sources FluidReader::read_sources(YamlMap& actor, const Cooked* cooked, std::optional<Vec3> color) {
  Sources sources;
  const std::optional<YamlValue> fills = actor.find("fill");
  const std::optional<YamlValue> emitters = actor.find("emitters");
  const bool is_fluid = cooked != nullptr && cooked->type() == ActorType::fluid;
  if (cooked != nullptr && !is_fluid) {
    if (fills || emitters) (fills ? fills : emitters)->report("only a fluid has fills and emitters; leave this out");
    return sources;
  }
  const FluidProperties* const fluid = is_fluid ? &*cooked->properties().fluid : nullptr;
  const auto items = [](const std::optional<YamlValue>& value, std::string_view name) {
    return !value                           ? std::vector<YamlValue>()
           : value->is(YamlNode::Kind::map) ? std::vector{*value}
                                            : value->items(name);
  };
  for (const YamlValue& item : items(fills, "fill")) {
    const auto read = [&]() -> const Fill& { return sources.fills.emplace_back(read_fill(item)); };
    sources.particles += read_and_count(item, fluid, read, count_cells);
    if (!sources.fills.back().color) sources.fills.back().color = color;
  }
  if (sources.particles > FluidProperties::max_particles)
    fills->report("these fills come to more than the limit of 8,388,608 particles; use a wider spacing");
  for (const YamlValue& item : items(emitters, "emitters")) {
    if (sites_ > most_emitter_sites) break;
    const auto read = [&]() -> const Emitter& { return sources.emitters.emplace_back(read_emitter(item)); };
    sites_ += read_and_count(item, fluid, read, count_sites);
    if (sites_ > most_emitter_sites)
      item.report("the scene's emitters hold more than the limit of 8,388,608 particles");
    if (!sources.emitters.back().color) sources.emitters.back().color = color;
  }
  if (fluid != nullptr && !sources.emitters.empty()) sources.particles += fluid->capacity;
  return sources;
}

Drain FluidReader::read_drain(YamlMap& map) { return {shapes_.read_shape(map), read_pose(map)}; }

void stage_fluid(Scene& scene) {
  Scene::Actor& actor = scene.actors.back();
  const float spacing = actor.cooked.properties().fluid->spacing;
  actor.definition.pose = {};
  actor.fills.push_back({Vec3{-13, 3, -9} * spacing, Vec3{1, 23, 5} * spacing});
  for (int side = 0; side < 4; ++side) {
    const Quat turn = Quat::about({0, 1, 0}, 90 * static_cast<float>(side));
    const Pose pose = {turn * widen(Vec3{0, 5, 15.5F} * spacing), turn};
    scene.bodies.push_back({"wall" + std::to_string(side + 1), {pose, {}, *Shape::box(Vec3{32, 10, 1} * spacing)}});
  }
}

}  // namespace supple
