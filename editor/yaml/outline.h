// Where each value of a YAML text starts and ends, so that one can be changed and the rest left as it was typed.
// LibYAML gives the places, since yaml-cpp cannot say where a value ends. Whether the text is a valid file is still for
// the readers to judge.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "supple/math.h"

namespace supple::editor {

struct Node {
  enum class Kind {
    null,
    scalar,
    list,
    map,
    alias,
    numbers,  ///< A long list of numbers in brackets. It has no children, so a painted map costs one node.
  };

  Kind kind = Kind::null;
  bool flow = false;  ///< In brackets.
  // Offsets into the text.
  std::size_t start = 0;    ///< Of its key or its dash.
  std::size_t key_end = 0;  ///< Before the colon.
  std::size_t lead = 0;     ///< After the colon or the dash, and before any anchor.
  std::size_t begin = 0;    ///< Of the value itself.
  std::size_t end = 0;
  std::string key;
  std::string anchor;
  std::string text;  ///< Of a scalar, without its quotes.
  std::vector<Node> children;
  const Node* target = nullptr;  ///< Of an alias.

  bool is_block() const { return !flow && (kind == Kind::list || kind == Kind::map); }
  const Node& resolved() const { return target != nullptr ? *target : *this; }
  /// The entry with this key, matched as the readers do. An alias is not followed.
  const Node* own(std::string_view name) const;
  /// The value for this key, through aliases and `<<`. Null if there is none.
  const Node* find(std::string_view name) const;
};

/// Null for a text that is not YAML, or not of a form that can be edited.
std::shared_ptr<const Node> outline_of(std::string_view text);

// These take null, and give nothing for a value of another kind.

std::string word_in(const Node* node);
std::optional<double> number_in(const Node* node);
std::optional<DVec3> vector_in(const Node* node);
std::optional<bool> flag_in(const Node* node);
std::size_t count_in(const Node* node);

}  // namespace supple::editor
