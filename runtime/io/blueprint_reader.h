// Blueprints from YAML.
#pragma once

#include "library.h"
#include "supple/cooking.h"

namespace supple {

struct LoadedBlueprint {
  Cooked cooked;
  std::shared_ptr<const Mesh> mesh;  ///< Null for a strand.
};

/// Reads and cooks the blueprint whose keys are `value`.
std::optional<LoadedBlueprint> read_cooked(const YamlValue& value, Library& library);

}  // namespace supple
