// Takes one island through a step.
#pragma once

#include <span>

#include "island.h"
#include "program.h"
#include "team.h"

namespace supple {

/// Wakes its actors and readies them for the settings.
void begin_island(const StepContext& context, Island& island);
/// With a team, its members share the tiles of each pass. Without, this thread does everything.
void run_program(const StepContext& context, std::span<const Pass> program, Island& island, Team* team);
/// Moves origins, breaks pins, and puts the island to sleep if it has been calm for long enough.
void finish_island(const StepContext& context, Island& island);

}  // namespace supple
