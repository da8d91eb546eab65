#include "scene_record.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>

namespace supple::cli {
namespace {

namespace fs = std::filesystem;

// A file, which is empty for the scene's own, and a key in it.
using ValueName = std::pair<std::string, std::string>;

// The rest of a key that starts with `list[index].`.
std::optional<std::string_view> key_in_item(std::string_view key, std::string_view list, std::size_t& index) {
  const std::size_t end = key.find("].");
  if (!key.starts_with(list) || !key.substr(list.size()).starts_with('[') || end == std::string_view::npos) return {};
  std::from_chars(key.data() + list.size() + 1, key.data() + end, index);
  return key.substr(end + 2);
}

// For each cue, its number among those that have been played, or none.
std::vector<std::optional<std::size_t>> played_cues(const Simulation& simulation) {
  std::vector<std::optional<std::size_t>> numbers;
  std::size_t played = 0;
  for (const Scene::Cue& cue : simulation.scene.script) {
    const bool is_over = cue.time < (simulation.frame - 0.5) / simulation.scene.settings.rate;
    numbers.push_back(is_over ? std::optional(played++) : std::nullopt);
  }
  return numbers;
}

// A key of the scene's own file, as the record has it. None if a resumed run takes its value from the scene.
std::optional<std::string> recorded_key(const std::string& key, const Scene& scene,
                                        std::span<const std::optional<std::size_t>> cues) {
  std::size_t index = 0;
  if (const auto rest = key_in_item(key, "script", index); rest && index < cues.size())
    return cues[index] ? std::optional(fmt::format("script[{}].{}", *cues[index], *rest)) : std::nullopt;
  const bool tints_an_actor = key_in_item(key, "actors", index) == "color" && index < scene.actors.size() &&
                              scene.actors[index].cooked.type() != ActorType::fluid;
  const bool is_free = tints_an_actor || key == "script" || key_in_item(key, "bodies", index) == "color" ||
                       key_in_item(key, "characters", index) == "color";
  return is_free ? std::nullopt : std::optional(key);
}

std::map<ValueName, const SourceValue*> values_of(const Simulation& simulation) {
  std::error_code failure;
  const fs::path own = fs::weakly_canonical(fs::absolute(simulation.file, failure), failure);
  const std::vector<std::optional<std::size_t>> cues = played_cues(simulation);
  std::map<fs::path, std::string> names;
  std::map<ValueName, const SourceValue*> values;
  for (const SourceValue& value : simulation.sources) {
    const auto [name, is_new] = names.try_emplace(value.file);
    if (is_new && value.file != own) name->second = value.file.lexically_proximate(own.parent_path()).generic_string();
    const std::optional<std::string> key =
        value.file == own ? recorded_key(value.key, simulation.scene, cues) : value.key;
    if (key) values[{name->second, *key}] = &value;
  }
  return values;
}

std::map<ValueName, std::string_view> values_in(std::string_view record) {
  const auto next = [&] {
    const std::string_view text = record.substr(0, record.find('\0'));
    record.remove_prefix(std::min(text.size() + 1, record.size()));
    return text;
  };
  std::map<ValueName, std::string_view> values;
  while (!record.empty()) {
    const std::string file(next());
    const std::string key(next());
    values[{file, key}] = next();
  }
  return values;
}

// A zero would end it early, and a line break would split a message.
std::string one_line(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' '; }, '?');
  return text;
}

}  // namespace

std::string scene_record(const Simulation& simulation) {
  std::string record;
  for (const auto& [name, value] : values_of(simulation)) {
    for (const std::string& text : {name.first, name.second, value->text}) record += one_line(text) + '\0';
  }
  return record;
}

std::vector<std::string> changes_since(std::string_view record, const Simulation& simulation) {
  std::map<ValueName, std::string_view> then = values_in(record);
  std::set<std::string> files_then;
  std::set<std::string> files_now = {""};
  for (const auto& [name, text] : then) files_then.insert(name.first);
  std::vector<std::string> changes;
  const auto note = [&](const ValueName& name, std::uint32_t line, const std::string& what) {
    const fs::path file = name.first.empty() ? simulation.file : simulation.file.parent_path() / name.first;
    changes.push_back(one_line(fmt::format("{}:{}:1: {} {}", file.lexically_normal().string(), line,
                                           name.second.empty() ? "this file" : name.second, what)));
  };
  // A file that only one of the two names needs no line of its own, since the key that names it has one.
  for (const auto& [name, value] : values_of(simulation)) {
    files_now.insert(one_line(name.first));
    const auto old = then.extract({one_line(name.first), one_line(name.second)});
    if (!old && files_then.contains(one_line(name.first))) note(name, value->line, "is new");
    if (!old || old.mapped() == one_line(value->text)) continue;
    const bool is_hashed = old.mapped().starts_with('#') || value->text.starts_with('#');
    note(name, value->line,
         is_hashed ? "has changed" : fmt::format("was {}, and is now {}", old.mapped(), value->text));
  }
  for (const auto& [name, text] : then) {
    if (files_now.contains(name.first)) note(name, 1, "has been removed");
  }
  return changes;
}

}  // namespace supple::cli
