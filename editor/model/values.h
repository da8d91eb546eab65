// Reading and writing one setting, with the short forms and the rules between keys that the files have.
#pragma once

#include "document.h"

namespace supple::editor {

/// Null if it is left out. It finds `wind.velocity` in `wind: [1, 0, 0]`, and the like.
const Node* value_at(const Document& document, const Spot& spot);
/// Removes any key that cannot stand with it, such as `fit` for `scale`.
void set_value(Document& document, const Spot& spot, std::string_view value, std::uint64_t gesture = 0);
/// Goes back to the default, and removes the maps that this leaves empty.
void clear_value(Document& document, const Spot& spot);

/// For a constraint, a motor or another section that may be left out.
bool is_switched_on(const Document& document, const Spot& spot, bool usually);
void switch_option(Document& document, const Spot& spot, bool on);

}  // namespace supple::editor
