// Reads typed values out of a YAML tree, reporting each fault and carrying on.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "validation.h"
#include "yaml_tree.h"

namespace supple {

/// A node, with what is needed to complain about it.
class YamlValue {
 public:
  YamlValue(const YamlNode& node, const std::filesystem::path& file, Problems& problems)
      : node_(&node), place_(node.place), file_(&file), problems_(&problems) {}

  const YamlNode& node() const { return *node_; }
  const std::filesystem::path& file() const { return *file_; }
  Place place() const { return place_; }
  Problems& problems() const { return *problems_; }
  bool is(YamlNode::Kind kind) const { return node_->kind == kind; }

  void report(std::string_view message) const { problems_->add(*file_, place_, message); }
  /// Reports a failure at the key that it names below this value, or as near as the file goes.
  void report(const Error& error) const;

  /// Nothing counts as an empty list or map.
  std::vector<YamlValue> items(std::string_view name) const;
  std::vector<std::pair<std::string_view, YamlValue>> entries(std::string_view name) const;

  std::optional<double> number(const Field& field, bool whole = false) const;
  std::optional<DVec3> vector(const Field& field) const;
  std::optional<bool> flag(std::string_view name) const;
  std::optional<std::string> word(std::string_view name) const;
  std::optional<std::size_t> choice(std::string_view name, std::span<const std::string_view> choices) const;

 private:
  friend class YamlMap;
  YamlValue child(const YamlNode::Entry& entry) const;

  const YamlNode* node_;
  Place place_;
  const std::filesystem::path* file_;
  Problems* problems_;
};

/// A map with a fixed set of keys. Case is ignored, and a hyphen counts as an underscore.
class YamlMap {
 public:
  YamlMap(const YamlValue& value, std::string_view name);

  const YamlValue& value() const { return value_; }
  std::optional<YamlValue> find(std::string_view key);
  /// Reports it if it is missing.
  std::optional<YamlValue> require(std::string_view key, std::string_view example);
  /// Reports it if both are given.
  void exclude(std::string_view key, std::string_view other);
  /// Makes `finish` report nothing, when a fault leaves it unknown which keys are right.
  void abandon() { abandoned_ = true; }
  /// Reports each key that was never asked for.
  void finish();

  template <class T>
  void read(const Field& field, T& out);
  template <Described T>
  void read_fields(T& out) {
    describe(out, [&](const Field& field, auto& member) { this->read(field, member); });
  }

 private:
  const YamlNode::Entry* entry(std::string_view key) const;

  YamlValue value_;
  std::vector<std::string> keys_;
  std::vector<std::string_view> known_;
  bool abandoned_ = false;
};

/// Specialise this for a type that is not written as its description says.
template <class T>
struct YamlForm {
  static void read(const YamlValue& value, const Field& field, T& out) {
    if constexpr (Described<T>) {
      YamlMap map(value, field.name);
      map.read_fields(out);
      map.finish();
    } else if constexpr (std::is_enum_v<T>) {
      if (const auto index = value.choice(field.name, names_of(out))) out = static_cast<T>(*index);
    } else if constexpr (std::is_same_v<T, bool>) {
      out = value.flag(field.name).value_or(out);
    } else if constexpr (std::is_same_v<T, std::string>) {
      out = value.word(field.name).value_or(out);
    } else if constexpr (std::is_arithmetic_v<T>) {
      if (const auto number = value.number(field, std::is_integral_v<T>)) out = static_cast<T>(*number);
    } else if (const auto vector = value.vector(field)) {
      using Part = decltype(out.x);
      out = {static_cast<Part>(vector->x), static_cast<Part>(vector->y), static_cast<Part>(vector->z)};
    }
  }
};

template <class T>
struct YamlForm<std::optional<T>> {
  static void read(const YamlValue& value, const Field& field, std::optional<T>& out) {
    if (!out) out = T{};
    YamlForm<T>::read(value, field, *out);
  }
};

template <class T>
struct YamlForm<std::vector<T>> {
  static void read(const YamlValue& value, const Field& field, std::vector<T>& out) {
    for (const YamlValue& item : value.items(field.name)) YamlForm<T>::read(item, field, out.emplace_back());
  }
};

template <class T>
void YamlMap::read(const Field& field, T& out) {
  if (const std::optional<YamlValue> value = find(field.name)) YamlForm<T>::read(*value, field, out);
}

}  // namespace supple
