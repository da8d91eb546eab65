#include "script_reader.h"

namespace supple {
namespace {

constexpr std::array<std::string_view, 3> actions = {"winch", "cut", "steer"};

std::size_t read_cue_actor(YamlMap& map, std::span<const Scene::Actor> actors, const Names& names) {
  const std::optional<YamlValue> value = map.require("actor", "NAME");
  const std::optional<std::string> name = value ? value->word("actor") : std::nullopt;
  if (!name) return no_index;
  if (const auto found = names.find(*name); found != names.end()) return found->second;
  value->report(fmt::format("no actor is called {}; {}", in_quotes(*name), suggest_name(*name, actors)));
  return no_index;
}

Winch read_winch(const YamlValue& value) {
  Winch winch;
  YamlMap map(value, "winch");
  map.require("speed", "1");
  map.read_fields(winch);
  map.exclude("group", "at");
  map.finish();
  return winch;
}

void read_cut(const YamlValue& value, Scene::Cue& cue) {
  YamlMap map(value, "cut");
  std::optional<float> at;
  std::optional<std::vector<DVec3>> corners;
  map.read(at_field, at);
  map.read({"blade", -world_limit, world_limit, "m"}, corners);
  map.exclude("at", "blade");
  map.finish();
  cue.action = Scene::Cue::Cut{at.value_or(0)};
  if (corners && corners->size() == 3) {
    cue.action = Blade{{(*corners)[0], (*corners)[1], (*corners)[2]}};
  } else if (corners) {
    map.find("blade")->report("a blade is a triangle; give its three corners");
  } else if (!at && value.is(YamlNode::Kind::map)) {
    value.report("a cut needs {at: METRES} or {blade: [[x, y, z], [x, y, z], [x, y, z]]}");
  }
}

Status check_cue(const Scene::Cue& cue, const Cooked& cooked) {
  if (const auto* steering = std::get_if<Steering>(&cue.action)) return check_steering(cooked.type(), *steering);
  if (const auto* blade = std::get_if<Blade>(&cue.action)) return check_blade(cooked.type(), *blade);
  const auto* winch = std::get_if<Winch>(&cue.action);
  SUPPLE_TRY(check_has_path(cooked.type(), winch != nullptr ? "winched" : "cut at a distance"));
  if (winch == nullptr) return {};
  if (!winch->at) SUPPLE_TRY(cooked.group(winch->group));
  return validate_winch(*winch);
}

}  // namespace

std::optional<Scene::Cue> read_cue(YamlMap& map, std::span<const Scene::Actor> actors, const Names& names) {
  const std::size_t problems_before = map.value().problems().count();
  Scene::Cue cue;
  map.read({"time", 0, 1e9, "seconds from the start"}, cue.time);
  cue.actor = read_cue_actor(map, actors, names);
  std::optional<YamlValue> given;
  for (const std::string_view action : actions) {
    const std::optional<YamlValue> value = map.find(action);
    if (!value) continue;
    if (given) value->report("a cue does one thing; give this a cue of its own");
    given = value;
    if (action == "winch") cue.action = read_winch(*value);
    if (action == "cut") read_cut(*value, cue);
    if (action == "steer") YamlForm<Steering>::read(*value, {"steer"}, cue.action.emplace<Steering>());
  }
  if (!given && map.value().is(YamlNode::Kind::map)) map.value().report("a cue needs one of winch, cut and steer");
  if (!given || cue.actor == no_index || map.value().problems().count() != problems_before) return std::nullopt;
  if (const Status status = check_cue(cue, actors[cue.actor].cooked); !status) given->report(status.error());
  return cue;
}

}  // namespace supple
