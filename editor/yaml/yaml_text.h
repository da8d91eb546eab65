// A YAML text that is edited in place, so that its comments, order and layout survive.
#pragma once

#include <initializer_list>
#include <variant>

#include "outline.h"

namespace supple::editor {

/// A key of a map, or a place in a list.
using Step = std::variant<std::string, std::size_t>;
using Route = std::vector<Step>;

inline Route operator/(Route route, Step step) {
  route.push_back(std::move(step));
  return route;
}

/// Copies share their text, and are cheap.
///
/// A `value` is YAML in brackets or a scalar; lines after its first are indented to suit. One that starts with a line
/// break is a block, which is put into brackets if its place needs that. A route through an alias edits what the alias
/// names. An edit that does not fit the text does nothing.
class YamlText {
 public:
  YamlText() : YamlText(std::string()) {}
  explicit YamlText(std::string text);

  const std::string& text() const { return *text_; }
  /// Null if it cannot be edited.
  const Node* root() const { return root_.get(); }
  const Node* find(const Route& route) const;
  /// All those in a list, or in its lists.
  std::vector<float> numbers(const Node* node) const;
  /// On one line, without comments or aliases.
  std::string flow_text(const Node& node) const;
  /// As a value for another place, with its comments if it can keep them.
  std::string copy_of(const Node& node) const;
  /// The route to what is written on a line, counted from 1.
  Route route_to_line(std::size_t line) const;

  /// Makes the maps on the way, if they are missing.
  void set(const Route& route, std::string_view value);
  /// Into the list at `route`, which is made if it is missing. An index past the end appends.
  void insert(const Route& route, std::size_t index, std::string_view value);
  void append(const Route& route, std::string_view value) { insert(route, std::string::npos, value); }
  void remove(const Route& route);
  void rename(const Route& route, std::string_view key);

  bool operator==(const YamlText& other) const { return text_ == other.text_ || *text_ == *other.text_; }

 private:
  struct Reached;
  Reached reach(const Route& route) const;
  std::size_t column_of(std::size_t offset) const;
  std::size_t line_end(std::size_t offset) const;
  void splice(std::size_t begin, std::size_t end, std::string_view with);
  void replace(const Node& parent, const Node& node, std::string_view value);
  void add(const Node& parent, std::size_t index, std::string_view head, std::string_view value);
  void cut(const Node& parent, const Node& node);
  void write_out_aliases(const Route& route, bool own_anchor_too);

  std::shared_ptr<const std::string> text_;
  std::shared_ptr<const Node> root_;
};

/// `text`, with `spaces` more after each line break.
std::string indented(std::string_view text, std::size_t spaces);

}  // namespace supple::editor
