// The clips of a glTF file.
#pragma once

#include "gltf_nodes.h"

namespace supple {

/// What they do to morph targets counts only towards their length.
std::vector<Animation> read_gltf_animations(GltfFile& file, const GltfNodes& nodes);

}  // namespace supple
