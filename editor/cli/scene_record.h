// What a scene's files said when a snapshot was saved, so that resuming can tell what has changed since.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "simulation.h"

namespace supple::cli {

/// Each value's file, key and text, with a zero after each. Files are named from the scene's folder.
std::string scene_record(const Simulation& simulation);

/// A line for each change that the snapshot would hide, as `FILE:LINE:1: what differs`. The simulation must be at the
/// snapshot's frame. Cues that are still to come, and the colours of pictures, are free to change.
std::vector<std::string> changes_since(std::string_view record, const Simulation& simulation);

}  // namespace supple::cli
