#include "yaml_value.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <unordered_set>

#include "spelling.h"
#include "supple/files/text_file.h"

namespace supple {
namespace {

using Kind = YamlNode::Kind;

std::string canonical(std::string_view key) {
  std::string result = lower_case(key);
  std::replace_if(
      result.begin(), result.end(), [](char c) { return c == '-' || c == ' '; }, '_');
  return result;
}

// Takes off the curly quotes that word processors put in place of straight ones.
std::string_view unquoted(std::string_view text) {
  const bool curly = (text.starts_with("“") && text.ends_with("”")) || (text.starts_with("‘") && text.ends_with("’"));
  return curly ? text.substr(3, text.size() - 6) : text;
}

std::string found(const YamlNode& node) {
  if (node.kind == Kind::scalar) return in_quotes(node.text);
  return node.kind == Kind::null ? "empty" : node.kind == Kind::list ? "a list" : "a set of keys";
}

}  // namespace

// The parser places an empty value at whatever follows it, and a block map at its first key.
YamlValue YamlValue::child(const YamlNode::Entry& entry) const {
  YamlValue value(*entry.value, *file_, *problems_);
  if (entry.value->kind == Kind::null || entry.value->place.line != entry.key->place.line)
    value.place_ = entry.key->place;
  return value;
}

void YamlValue::report(const Error& error) const {
  std::size_t index = 0;
  const char* const end = error.key.data() + error.key.size();
  if (const auto [rest, failure] = std::from_chars(error.key.data(), end, index);
      failure == std::errc() && is(YamlNode::Kind::list)) {
    const std::vector<YamlValue> list = items("");
    if (index < list.size())
      return list[index].report(Error{error.code, error.message, {std::min(rest + 1, end), end}});
  }
  for (const YamlNode::Entry& entry : node_->entries) {
    for (const std::string& key : {entry.key->text, canonical(entry.key->text)}) {
      if (error.key != key && !error.key.starts_with(key + ".")) continue;
      return child(entry).report(
          Error{error.code, error.message, error.key.substr(std::min(key.size() + 1, error.key.size()))});
    }
  }
  report(error.message);
}

std::vector<YamlValue> YamlValue::items(std::string_view name) const {
  if (!is(Kind::list) && !is(Kind::null)) {
    report(fmt::format("{} is {}; write a list, in [brackets] or with '- ' before each item", name, found(*node_)));
  }
  std::vector<YamlValue> values;
  values.reserve(node_->items.size());
  for (const YamlNode* item : node_->items) values.emplace_back(*item, *file_, *problems_);
  return values;
}

std::vector<std::pair<std::string_view, YamlValue>> YamlValue::entries(std::string_view name) const {
  if (!is(Kind::map) && !is(Kind::null)) {
    report(fmt::format("{} is {}; write keys and values, as 'key: value' with a space after the colon", name,
                       found(*node_)));
  }
  std::vector<std::pair<std::string_view, YamlValue>> values;
  values.reserve(node_->entries.size());
  for (const YamlNode::Entry& entry : node_->entries) values.emplace_back(unquoted(entry.key->text), child(entry));
  return values;
}

std::optional<double> YamlValue::number(const Field& field, bool whole) const {
  const std::optional<double> value = parse_number(unquoted(node_->text));
  if (!is(Kind::scalar)) {
    report(fmt::format("{} is {}; write a number ({})", field.name, found(*node_), field.help));
  } else if (!value) {
    report(fmt::format("{} is {}", field.name, not_a_number(node_->text)));
  } else if (const Status status = validate(field, *value); !status) {
    report(status.error().message);
  } else if (whole && *value != std::floor(*value)) {
    report(fmt::format("{} is {}; write a whole number", field.name, found(*node_)));
  } else {
    return value;
  }
  return std::nullopt;
}

std::optional<DVec3> YamlValue::vector(const Field& field) const {
  if (node_->items.size() != 3) {
    report(
        fmt::format("{} needs three numbers, as [x, y, z]{}", field.name,
                    node_->items.size() > 3 ? "; write decimals with a point, not a comma" : ", with commas between"));
    return std::nullopt;
  }
  const std::vector<YamlValue> parts = items(field.name);
  const std::array numbers = {parts[0].number(field), parts[1].number(field), parts[2].number(field)};
  if (!numbers[0] || !numbers[1] || !numbers[2]) return std::nullopt;
  return DVec3{*numbers[0], *numbers[1], *numbers[2]};
}

std::optional<bool> YamlValue::flag(std::string_view name) const {
  const std::string text = lower_case(unquoted(node_->text));
  if (text == "true" || text == "yes" || text == "on" || text == "1") return true;
  if (text == "false" || text == "no" || text == "off" || text == "0") return false;
  report(fmt::format("{} is {}; write true or false", name, found(*node_)));
  return std::nullopt;
}

std::optional<std::string> YamlValue::word(std::string_view name) const {
  if (!unquoted(node_->text).empty()) return std::string(unquoted(node_->text));
  report(fmt::format("{} is {}; write a name", name, is(Kind::scalar) ? "empty" : found(*node_)));
  return std::nullopt;
}

std::optional<std::size_t> YamlValue::choice(std::string_view name, std::span<const std::string_view> choices) const {
  const std::string text = canonical(unquoted(node_->text));
  const auto match = std::find(choices.begin(), choices.end(), text);
  if (match != choices.end()) return static_cast<std::size_t>(match - choices.begin());
  report(fmt::format("{} is {}; {}", name, found(*node_), suggest(text, choices)));
  return std::nullopt;
}

YamlMap::YamlMap(const YamlValue& value, std::string_view name) : value_(value) {
  std::unordered_set<std::string> seen;
  for (const auto& [key, child] : value.entries(name)) {
    keys_.push_back(canonical(key));
    if (!seen.insert(keys_.back()).second) child.report(in_quotes(keys_.back()) + " is given twice; keep one");
  }
}

const YamlNode::Entry* YamlMap::entry(std::string_view key) const {
  const auto match = std::find(keys_.begin(), keys_.end(), key);
  return match == keys_.end() ? nullptr : &value_.node().entries[static_cast<std::size_t>(match - keys_.begin())];
}

std::optional<YamlValue> YamlMap::find(std::string_view key) {
  if (std::find(known_.begin(), known_.end(), key) == known_.end()) known_.push_back(key);
  const YamlNode::Entry* match = entry(key);
  return match != nullptr ? std::optional(value_.child(*match)) : std::nullopt;
}

std::optional<YamlValue> YamlMap::require(std::string_view key, std::string_view example) {
  std::optional<YamlValue> value = find(key);
  if (!value && (value_.is(Kind::map) || value_.is(Kind::null))) {
    value_.report(fmt::format("{0} is missing; add it, as in '{0}: {1}'", key, example));
  }
  return value;
}

void YamlMap::exclude(std::string_view key, std::string_view other) {
  if (entry(key) == nullptr || entry(other) == nullptr) return;
  value_.child(*entry(other)).report(fmt::format("{} and {} say the same thing in two ways; keep one", key, other));
}

void YamlMap::finish() {
  for (std::size_t i = 0; i < keys_.size() && !abandoned_ && !value_.problems().full(); ++i) {
    if (std::find(known_.begin(), known_.end(), keys_[i]) != known_.end()) continue;
    const YamlNode& key = *value_.node().entries[i].key;
    const std::string advice = parse_number(key.text)                    ? "write decimals with a point, not a comma"
                               : key.text.find(':') != std::string::npos ? "put a space after the colon"
                                                                         : suggest(keys_[i], known_);
    value_.problems().add(value_.file(), key.place, fmt::format("unknown key {}; {}", in_quotes(key.text), advice));
  }
}

}  // namespace supple
