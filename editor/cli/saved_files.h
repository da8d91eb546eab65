// Snapshots of a simulation, as files.
#pragma once

#include <filesystem>

#include "simulation.h"
#include "supple/saving.h"

namespace supple::cli {

Status save_bytes(const std::filesystem::path& file, std::span<const std::byte> bytes);

/// By its first bytes.
bool is_snapshot_file(const std::string& file);
Result<Snapshot> load_snapshot(const std::string& file);

/// With its frame, and what its characters remember.
Status save_simulation(const Simulation& simulation, const std::string& file);
/// The simulation must have just been loaded from the scene that was saved.
Status resume_simulation(Simulation& simulation, const std::string& file);

}  // namespace supple::cli
