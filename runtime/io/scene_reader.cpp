#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "blueprint_reader.h"
#include "body_reader.h"
#include "placement.h"
#include "spelling.h"
#include "supple/io.h"
#include "text_file.h"

namespace supple {

// A bare vector is a steady wind.
template <>
struct YamlForm<Wind> {
  static void read(const YamlValue& value, const Field& field, Wind& out) {
    if (!value.is(YamlNode::Kind::map))
      return YamlForm<Vec3>::read(value, {field.name, -1e4, 1e4, "m/s"}, out.velocity);
    YamlMap map(value, field.name);
    map.read_fields(out);
    map.finish();
  }
};

// Written as [min, max], or with keys.
template <>
struct YamlForm<Range> {
  static void read(const YamlValue& value, const Field& field, Range& out) {
    if (value.is(YamlNode::Kind::map)) {
      YamlMap map(value, field.name);
      map.require("min", "-45");
      map.require("max", "45");
      map.read_fields(out);
      return map.finish();
    }
    if (value.node().items.size() != 2)
      return value.report(fmt::format("{} needs two numbers, as [min, max]", field.name));
    const std::vector<YamlValue> ends = value.items(field.name);
    auto end = ends.begin();
    describe(out, [&](const Field& part, float& number) {
      YamlForm<float>::read(*end++, {field.name, part.min, part.max, part.help}, number);
    });
  }
};

namespace {

constexpr std::size_t most_particles = 1U << 25;
constexpr std::size_t most_bodies = 1'000'000;

using Names = std::unordered_map<std::string, std::size_t>;

class SceneReader {
 public:
  SceneReader(Library& library, std::vector<std::string>* notes) : library_(library), notes_(notes) {}

  Scene read(const YamlValue& root) {
    YamlMap map(root, "scene");
    map.find("format");
    map.find("type");
    map.read({"solver"}, scene_.settings);
    read_list(map, "bodies", &SceneReader::add_body);
    read_list(map, "joints", &SceneReader::add_joint);
    read_list(map, "actors", &SceneReader::add_actor);
    read_list(map, "stitches", &SceneReader::add_stitch);
    read_list(map, "zones", &SceneReader::add_zone);
    map.finish();
    return std::move(scene_);
  }

  // Half its own size above a floor, and no more than a metre.
  Scene stage(const YamlValue& root) {
    const std::optional<LoadedBlueprint> loaded = blueprint(root);
    if (!loaded) return {};
    const auto [low, high] = loaded->cooked.bounds();
    const float drop = std::min(std::max({high.x - low.x, high.y - low.y, high.z - low.z}) / 2, 1.0F);
    const Pose pose = {{0, drop + loaded->cooked.properties().material.radius - low.y, 0}};
    scene_.actors.push_back({path_text(root.file().stem()), loaded->cooked, {pose}, {}, {}, loaded->mesh});
    scene_.bodies.push_back({"floor"});
    return std::move(scene_);
  }

 private:
  void read_list(YamlMap& map, std::string_view key, void (SceneReader::*add)(YamlMap&)) {
    const std::optional<YamlValue> list = map.find(key);
    if (!list) return;
    for (const YamlValue& item : list->items(key)) {
      if (library_.problems.full()) return;
      YamlMap keys(item, fmt::format("an item of {}", key));
      (this->*add)(keys);
      keys.finish();
    }
  }

  static std::string read_name(YamlMap& map, std::string_view kind, Names& taken, std::size_t index) {
    const std::optional<YamlValue> value = map.find("name");
    std::string name = fmt::format("{}{}", kind, taken.size() + 1);
    if (value) name = value->word("name").value_or(name);
    if (!taken.emplace(name, index).second) {
      value.value_or(map.value()).report(fmt::format("another {} is called {}; rename one", kind, in_quotes(name)));
    }
    return name;
  }

  // Cooked once, whether it is named by path or by alias.
  std::optional<LoadedBlueprint> blueprint(const YamlValue& keys) {
    const auto [entry, is_new] = blueprints_.try_emplace(&keys.node());
    if (is_new) entry->second = read_cooked(keys, library_);
    if (is_new && entry->second && notes_ != nullptr) {
      for (const std::string& repair : entry->second->cooked.repairs()) {
        notes_->push_back(
            fmt::format("{}:{}:{}: note: {}", path_text(keys.file()), keys.place().line, keys.place().column, repair));
      }
    }
    return entry->second;
  }

  std::optional<LoadedBlueprint> blueprint_of(YamlMap& actor) {
    const std::optional<YamlValue> value = actor.require("blueprint", "FILE.yaml");
    if (!value || particles_ > most_particles) return std::nullopt;
    if (value->is(YamlNode::Kind::map)) return blueprint(*value);
    const std::optional<std::string> path = value->word("blueprint");
    const auto root = path ? library_.document(resolve_path(value->file(), *path), &*value) : std::nullopt;
    if (!root) return std::nullopt;
    if (!is_scene(*root)) return blueprint(*root);
    value->report(in_quotes(*path) + " is a scene; name a blueprint");
    return std::nullopt;
  }

  static void check_group(const Cooked& cooked, const std::string& group, const YamlValue& named_at) {
    if (named_at.problems().full()) return;
    if (const auto particles = cooked.group(group); !particles) named_at.report(particles.error().message);
  }

  std::optional<std::size_t> find_body(const YamlValue& value) const {
    const std::optional<std::string> name = value.word("body");
    if (!name || library_.problems.full()) return std::nullopt;
    if (const auto found = body_names_.find(*name); found != body_names_.end()) {
      if (found->second != no_index) return found->second;
      value.report(
          fmt::format("{} repeats; name one of its copies, such as {}", in_quotes(*name), in_quotes(*name + "_1")));
      return std::nullopt;
    }
    std::vector<std::string_view> names;
    for (const Scene::Body& body : scene_.bodies) names.emplace_back(body.name);
    value.report(fmt::format("the scene has no body {}; {}", in_quotes(*name), suggest(*name, names)));
    return std::nullopt;
  }

  Scene::Attachment read_attachment(const YamlValue& value, const std::optional<LoadedBlueprint>& loaded) const {
    Scene::Attachment attachment;
    YamlMap map(value, "an attachment");
    if (const std::optional<YamlValue> group = map.require("group", "NAME")) {
      attachment.group = group->word("group").value_or("");
      if (loaded && !attachment.group.empty()) check_group(loaded->cooked, attachment.group, *group);
    }
    map.read(compliance_field, attachment.compliance);
    map.read(breaking_force_field, attachment.breaking_force);
    if (const std::optional<YamlValue> body = map.find("body")) attachment.body = find_body(*body);
    map.finish();
    return attachment;
  }

  void add_actor(YamlMap& map) {
    const std::optional<LoadedBlueprint> loaded = blueprint_of(map);
    const std::string name = read_name(map, "actor", actor_names_, loaded ? scene_.actors.size() : no_index);
    ActorDefinition definition = {read_pose(map)};
    map.read(velocity_field, definition.velocity);
    definition.filter = read_filter(map);
    std::optional<Vec3> color;
    map.read(color_field, color);
    std::vector<Scene::Attachment> attachments;
    if (const std::optional<YamlValue> list = map.find("attachments")) {
      for (const YamlValue& item : list->items("attachments")) attachments.push_back(read_attachment(item, loaded));
    }
    if (!loaded) return;
    scene_.actors.push_back({name, loaded->cooked, definition, std::move(attachments), color, loaded->mesh});
    particles_ += loaded->cooked.particle_count();
    if (particles_ > most_particles)
      map.value().report(fmt::format("the scene has more than the limit of {} particles", most_particles));
  }

  // Names may hold dots, so each dot is tried in turn.
  std::optional<Scene::StitchEnd> read_stitch_end(YamlMap& map, std::string_view key) {
    const std::optional<YamlValue> value = map.require(key, "ACTOR.GROUP");
    const std::optional<std::string> text = value ? value->word(key) : std::nullopt;
    if (!text) return std::nullopt;
    std::optional<Scene::StitchEnd> end;
    for (std::size_t dot = text->find('.'); dot < longest_name; dot = text->find('.', dot + 1)) {
      const auto actor = actor_names_.find(text->substr(0, dot));
      if (actor == actor_names_.end()) continue;
      if (actor->second == no_index) return std::nullopt;  // Its own fault has been reported.
      end = {actor->second, text->substr(dot + 1)};
      if (scene_.actors[end->actor].cooked.group(end->group)) return end;
    }
    if (end) {
      check_group(scene_.actors[end->actor].cooked, end->group, *value);
    } else {
      std::vector<std::string_view> names;
      for (const Scene::Actor& actor : scene_.actors) names.emplace_back(actor.name);
      value->report(fmt::format("{} must be ACTOR.GROUP, and names no actor; {}", in_quotes(*text),
                                suggest(text->substr(0, text->find('.')), names)));
    }
    return std::nullopt;
  }

  void add_stitch(YamlMap& map) {
    const auto a = read_stitch_end(map, "a");
    const auto b = read_stitch_end(map, "b");
    Scene::Stitch stitch = {a.value_or(Scene::StitchEnd{}), b.value_or(Scene::StitchEnd{})};
    map.read(compliance_field, stitch.compliance);
    map.read(closing_speed_field, stitch.closing_speed);
    if (!a || !b) return;
    const auto first = *scene_.actors[a->actor].cooked.group(a->group);
    const auto second = *scene_.actors[b->actor].cooked.group(b->group);
    if (a->actor == b->actor && first.size() == 1 && std::ranges::equal(first, second)) {
      map.value().report("a and b are the same particle; stitch it to another");
    }
    scene_.stitches.push_back(stitch);
  }

  // Copies are called NAME_1, NAME_2 and so on, counting along X, then Z, then Y.
  void add_copies(const Scene::Body& body, const YamlValue& value) {
    YamlMap map(value, "repeat");
    Vector3<double> count = {1, 1, 1};
    DVec3 step;
    const std::optional<YamlValue> counts = map.require("count", "[4, 1, 4]");
    map.require("step", "[1, 0, 1]");
    map.read({"count", 1, most_bodies, "copies along each axis"}, count);
    map.read({"step", -size_limit, size_limit, "between copies along each axis, m"}, step);
    map.finish();
    if (count != DVec3{std::floor(count.x), std::floor(count.y), std::floor(count.z)})
      return counts->report("count needs whole numbers");
    if (count.x * count.y * count.z + static_cast<double>(scene_.bodies.size()) > most_bodies)
      return value.report("the scene has more than the limit of 1,000,000 bodies");
    const auto across = static_cast<std::size_t>(count.x);
    const auto layer = across * static_cast<std::size_t>(count.z);
    for (std::size_t i = 0; i < layer * static_cast<std::size_t>(count.y); ++i) {
      Scene::Body copy = body;
      copy.name += fmt::format("_{}", i + 1);
      const auto [x, y, z] = std::array{i % across, i / layer, i % layer / across};
      copy.collider.pose.position +=
          {step.x * static_cast<double>(x), step.y * static_cast<double>(y), step.z * static_cast<double>(z)};
      if (const Status status = validate(copy.collider.pose); !status)
        return value.report("a copy's " + status.error().message);
      if (!body_names_.emplace(copy.name, scene_.bodies.size()).second)
        return value.report(fmt::format("another body is called {}; rename one", in_quotes(copy.name)));
      scene_.bodies.push_back(std::move(copy));
    }
  }

  void add_body(YamlMap& map) {
    const std::optional<YamlValue> repeat = map.find("repeat");
    std::string name = read_name(map, "body", body_names_, repeat ? no_index : scene_.bodies.size());
    Scene::Body body = bodies_.read(map);
    body.name = std::move(name);
    if (!repeat) return scene_.bodies.push_back(std::move(body));
    if (body.name.size() > longest_repeated_name)
      return repeat->report("a body that repeats needs a name of at most 100 bytes");
    add_copies(body, *repeat);
  }

  // Returns false if it names nothing.
  bool read_joint_end(const std::optional<YamlValue>& value, std::optional<std::size_t>& end) const {
    if (!value) return true;
    const std::string& name = value->node().text;
    if (!body_names_.contains(name) && (lower_case(name) == "world" || lower_case(name) == "“world”")) return true;
    return (end = find_body(*value)).has_value();
  }

  void add_joint(YamlMap& map) {
    const std::size_t problems_before = library_.problems.count();
    Scene::Joint joint;
    JointDefinition& definition = joint.definition;
    map.require("type", "hinge");
    map.read({"type"}, definition.type);
    const bool named = read_joint_end(map.require("a", "BODY"), joint.a);
    if (read_joint_end(map.find("b"), joint.b) && named && map.find("a")) {
      const auto is_dynamic = [&](std::optional<std::size_t> end) { return end && scene_.bodies[*end].dynamic; };
      if (joint.a == joint.b) map.value().report("a and b are the same; join the body to another, or to world");
      if (joint.a != joint.b && !is_dynamic(joint.a) && !is_dynamic(joint.b))
        map.value().report("neither a nor b has mass, so the joint could move nothing; give one a mass");
    }
    // Left out, an anchor is the position of its body.
    const auto position = [&](std::optional<std::size_t> end) {
      return end ? std::optional(scene_.bodies[*end].collider.pose.position) : std::nullopt;
    };
    const bool two_ends = definition.type <= JointType::distance_range;
    definition.anchor = position(joint.a).value_or(position(joint.b).value_or(DVec3{}));
    if (two_ends) definition.anchor_b = position(joint.b);
    if (two_ends && !joint.a) map.require("anchor", "[x, y, z]");
    map.read(anchor_field, definition.anchor);
    map.read(anchor_b_field, definition.anchor_b);
    map.read(axis_field, definition.axis);
    map.read_fields(definition.settings);
    // A distance joint with a range can only mean one thing.
    if (definition.type == JointType::distance && definition.settings.range && !definition.settings.length)
      definition.type = JointType::distance_range;
    // To the world, one anchor alone is the world's end.
    if (two_ends && joint.a && !definition.anchor_b && map.find("anchor"))
      definition.anchor_b = std::exchange(definition.anchor, *position(joint.a));
    if (const Status status = validate_joint(definition); !status && library_.problems.count() == problems_before)
      map.value().report(status.error());
    scene_.joints.push_back(joint);
  }

  void add_zone(YamlMap& map) {
    ForceZone& zone = scene_.zones.emplace_back();
    map.read_fields(zone);
    if (const Status status = validate_zone(zone); !status) map.value().report(status.error());
  }

  static constexpr std::size_t longest_name = 4096;
  static constexpr std::size_t longest_repeated_name = 100;
  Library& library_;
  std::vector<std::string>* notes_;
  Scene scene_;
  BodyReader bodies_{library_};
  std::unordered_map<const YamlNode*, std::optional<LoadedBlueprint>> blueprints_;
  Names actor_names_;
  Names body_names_;
  std::size_t particles_ = 0;
};

}  // namespace

Result<Scene> load_scene(const std::filesystem::path& file, std::vector<std::string>* notes) {
  Library library;
  const std::optional<YamlValue> root = library.document(file, nullptr);
  if (!root) return library.problems.error();
  SceneReader reader(library, notes);
  Scene scene = is_scene(*root) ? reader.read(*root) : reader.stage(*root);
  if (library.problems.count() != 0) return library.problems.error();
  return scene;
}

}  // namespace supple
