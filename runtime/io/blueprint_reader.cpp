#include "blueprint_reader.h"

#include "path_reader.h"
#include "supple/io.h"

namespace supple {

template <class T>
concept HasStiffness = requires(T settings) {
  settings.stiffness;
};

template <HasStiffness T>
struct YamlForm<T> {
  static void read(const YamlValue& value, const Field& field, T& out) {
    YamlMap map(value, field.name);
    map.read_fields(out);
    map.exclude("stiffness", "compliance");
    map.finish();
  }
};

// Exactly those that are listed apply. Their numbers start from the preset's.
template <>
struct YamlForm<Constraints> {
  static void read(const YamlValue& value, const Field& field, Constraints& out) {
    if (value.is(YamlNode::Kind::null))
      value.report("constraints is empty; leave it out for the usual set, or write {} for none");
    YamlMap map(value, field.name);
    describe(out, [&]<class T>(const Field& type, std::optional<T>& settings) {
      const std::optional<YamlValue> given = map.find(type.name);
      if (!given || (given->is(YamlNode::Kind::scalar) && !switched_on(*given, type.name))) return settings.reset();
      if (!settings) settings.emplace();
      if (!given->is(YamlNode::Kind::scalar)) YamlForm<T>::read(*given, type, *settings);
    });
    map.finish();
  }

  static bool switched_on(const YamlValue& value, std::string_view name) {
    return value.flag(std::string(name) + ", which usually takes {key: value},").value_or(false);
  }
};

template <>
struct YamlForm<Box> {
  static void read(const YamlValue& value, const Field& field, Box& out) {
    YamlMap map(value, field.name);
    map.require("min", "[x, y, z]");
    map.require("max", "[x, y, z]");
    map.read_fields(out);
    map.finish();
    if (out.min.x > out.max.x || out.min.y > out.max.y || out.min.z > out.max.z) {
      value.report("the box's min is above its max on some axis; swap them");
    }
  }
};

template <>
struct YamlForm<ParticleMap> {
  static void read(const YamlValue& value, const Field& field, ParticleMap& out) {
    YamlMap map(value, field.name);
    map.read({"vertices", field.min, field.max, field.help}, out.vertices);
    map.read({"gradient"}, out.gradient);
    if (const std::optional<YamlValue> groups = map.find("groups")) {
      for (const auto& [name, factor] : groups->entries("groups")) {
        out.groups.push_back({std::string(name), static_cast<float>(factor.number(field).value_or(1))});
      }
    }
    map.finish();
  }
};

namespace {

constexpr std::size_t most_groups = 4096;

void read_groups(const YamlValue& value, std::vector<Group>& groups) {
  if (value.node().entries.size() > most_groups) {
    return value.report("there are more than the limit of " + std::to_string(most_groups) + " groups");
  }
  for (const auto& [name, keys] : value.entries("groups")) {
    Group& group = groups.emplace_back(Group{std::string(name)});
    YamlMap map(keys, "a group");
    map.read({"box"}, group.box);
    map.read({"vertices", 0, Mesh::max_vertices, "the mesh file's vertices, counted from 0"}, group.vertices);
    map.finish();
  }
}

struct ReadBlueprint {
  Blueprint blueprint;
  std::shared_ptr<const Mesh> mesh;
};

std::shared_ptr<const Mesh> read_cloth(YamlMap& map, Library& library, Blueprint& blueprint) {
  const std::optional<YamlValue> mesh_path = map.require("mesh", "FILE.obj");
  std::shared_ptr<const Mesh> mesh = mesh_path ? library.mesh(*mesh_path) : nullptr;
  map.read(scale_field, blueprint.scale);
  map.read(fit_field, blueprint.fit);
  map.exclude("scale", "fit");
  std::optional<Fabric> fabric;
  map.read({"preset"}, fabric);
  if (fabric) blueprint.properties = preset(*fabric);
  return mesh;
}

std::optional<ReadBlueprint> read_blueprint(const YamlValue& value, Library& library) {
  const std::size_t problems_before = library.problems.count();
  if (is_scene(value)) {
    value.report("this is a scene, where a blueprint is needed");
    return std::nullopt;
  }
  Blueprint blueprint;
  YamlMap map(value, "blueprint");
  map.find("format");
  // Which keys are right depends on the type.
  const auto actor_types = names_of(ActorType{});
  std::vector<std::string_view> types(actor_types.begin(), actor_types.end());
  types.emplace_back("scene");
  const std::optional<YamlValue> type = map.require("type", "cloth");
  const std::optional<std::size_t> choice = type ? type->choice("type", types) : std::nullopt;
  if (!choice || *choice >= actor_types.size()) return std::nullopt;
  blueprint.type = static_cast<ActorType>(*choice);
  blueprint.properties = usual_properties(blueprint.type);
  const bool is_cloth = blueprint.type == ActorType::cloth;
  const std::shared_ptr<const Mesh> mesh = is_cloth ? read_cloth(map, library, blueprint) : nullptr;
  if (blueprint.type == ActorType::bones) {
    read_bones(map, blueprint.bones);
  } else if (!is_cloth) {
    read_path(map, blueprint.path);
  }
  if (!is_cloth) read_tube(map, blueprint.tube);
  map.read_fields(blueprint.properties);
  if (const std::optional<YamlValue> groups = map.find("groups")) read_groups(*groups, blueprint.groups);
  map.read({"maps"}, blueprint.maps);
  map.finish();
  if ((is_cloth && !mesh) || library.problems.count() != problems_before || library.problems.full())
    return std::nullopt;
  if (mesh) blueprint.mesh = *mesh;
  return ReadBlueprint{std::move(blueprint), mesh};
}

}  // namespace

std::optional<LoadedBlueprint> read_cooked(const YamlValue& value, Library& library) {
  const std::optional<ReadBlueprint> read = read_blueprint(value, library);
  if (!read) return std::nullopt;
  const Result<Cooked> cooked = cook(read->blueprint);
  if (cooked) return LoadedBlueprint{*cooked, read->mesh};
  value.report(cooked.error());
  return std::nullopt;
}

Result<Blueprint> load_blueprint(const std::filesystem::path& file) {
  Library library;
  const std::optional<YamlValue> root = library.document(file, nullptr);
  std::optional<ReadBlueprint> read = root ? read_blueprint(*root, library) : std::nullopt;
  if (!read || library.problems.count() != 0) return library.problems.error();
  return std::move(read->blueprint);
}

Result<Cooked> load_cooked(const std::filesystem::path& file) {
  Library library;
  const std::optional<YamlValue> root = library.document(file, nullptr);
  const std::optional<LoadedBlueprint> loaded = root ? read_cooked(*root, library) : std::nullopt;
  if (!loaded || library.problems.count() != 0) return library.problems.error();
  return loaded->cooked;
}

}  // namespace supple
