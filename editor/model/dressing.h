// Binds a garment to a character. Where a worn actor stands is then its blueprint's `wearer`, in the character's space.
#pragma once

#include "parts.h"

namespace supple::editor {

/// The character that wears an actor.
std::optional<ScenePart> wearer_of(const Document& document, const ScenePart& actor);
bool is_worn(const Document& document, const Spot& blueprint);
/// It stays where it is. What was pinned follows the character exactly, or with no pins the group `top` does.
void bind(Document& document, const ScenePart& actor, const ScenePart& character);
void unbind(Document& document, const ScenePart& actor);

}  // namespace supple::editor
