// A scene's bodies from YAML.
#pragma once

#include "library.h"
#include "supple/scene.h"

namespace supple {

/// Reads every key of a body but its name.
ColliderDefinition read_body(YamlMap& map, Library& library);

}  // namespace supple
