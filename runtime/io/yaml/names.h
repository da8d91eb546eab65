// The names that a scene gives its actors and bodies.
#pragma once

#include <fmt/format.h>

#include <unordered_map>
#include <vector>

#include "spelling.h"
#include "yaml_value.h"

namespace supple {

using Names = std::unordered_map<std::string, std::size_t>;

/// Makes one up if the map has none.
inline std::string read_name(YamlMap& map, std::string_view kind, Names& taken, std::size_t index) {
  const std::optional<YamlValue> value = map.find("name");
  std::string name = fmt::format("{}{}", kind, taken.size() + 1);
  if (value) name = value->word("name").value_or(name);
  if (!taken.emplace(name, index).second) {
    value.value_or(map.value()).report(fmt::format("another {} is called {}; rename one", kind, in_quotes(name)));
  }
  return name;
}

/// What `suggest` says of the names of these actors, bodies or bones.
template <class Range>
std::string suggest_name(std::string_view name, const Range& named) {
  std::vector<std::string_view> names;
  names.reserve(named.size());
  for (const auto& item : named) names.emplace_back(item.name);
  return suggest(name, names);
}

}  // namespace supple
