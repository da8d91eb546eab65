// A glTF 2 scene as one mesh, with its skeleton and animations.
#pragma once

#include "gltf_file.h"
#include "supple/character.h"

namespace supple {

/// `part`, unless empty, names the node, mesh or material to take. A mesh that is not for a character has joints only
/// if it is skinned, and its animations are not read. Throws `GltfFault`.
Character read_gltf(GltfFile& file, std::string_view part, bool for_character);

}  // namespace supple
