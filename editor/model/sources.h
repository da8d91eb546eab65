// Fluids, and where they come from and go.
#pragma once

#include "catalog.h"

namespace supple::editor {

/// An actor's fills, and then its emitters.
std::vector<ScenePart> sources_of(const Document& document, std::size_t actor);
/// A fluid of one of the presets, with a tap that pours it.
ScenePart add_fluid(Document& document, const std::string& preset, const Site& site);
/// `list` is "emitters" or "fill".
ScenePart add_source(Document& document, std::size_t actor, const std::string& list, const Site& site);
ScenePart add_drain(Document& document, const Site& site);
/// Four walls, which stand on a floor at zero.
ScenePart add_basin(Document& document, const Site& site);

}  // namespace supple::editor
