// Blueprints from YAML.
#pragma once

#include "library.h"
#include "supple/cooking.h"

namespace supple {

struct LoadedBlueprint {
  Cooked cooked;
  std::shared_ptr<const Mesh> mesh;  ///< Null for a tube, and for a cooked file.
};

/// Reads and cooks the blueprint whose keys are `value`. `worn_by`, if not null, has the body and the scale that it is
/// for.
std::optional<LoadedBlueprint> read_cooked(const YamlValue& value, Library& library, const Wearer* worn_by = nullptr);

}  // namespace supple
