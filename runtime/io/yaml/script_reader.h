// The cues of a scene's script.
#pragma once

#include "names.h"
#include "supple/scene.h"

namespace supple {

/// `names` gives `no_index` for an actor whose own fault has been reported.
std::optional<Scene::Cue> read_cue(YamlMap& map, std::span<const Scene::Actor> actors, const Names& names);

}  // namespace supple
