// Edits to the path of a rope or a rod. Positions are in the blueprint's space.
#pragma once

#include "parts.h"

namespace supple::editor {

/// Its points and their handles, and how it is divided.
Path path_of(const Document& document, const Spot& blueprint);
/// The handles before and after a point, as the curve has them, whether or not they are written.
std::array<Vec3, 2> tangents_of(const Path& path, std::size_t point);

/// Makes a change that may alter the number of particles, and stretches groups and paint to suit.
void reshape_path(Document& document, const Spot& blueprint, const std::function<void()>& change);

void insert_point(Document& document, const Spot& blueprint, std::size_t index, Vec3 position,
                  std::uint64_t gesture = 0);
void set_point(Document& document, const Spot& blueprint, std::size_t index, const char* key, Vec3 value,
               std::uint64_t gesture = 0);
Status remove_point(Document& document, const Spot& blueprint, std::size_t index);
/// The group at a point. An inner one is given a name if it has none.
std::string group_at_point(Document& document, const Spot& blueprint, std::size_t index);

}  // namespace supple::editor
