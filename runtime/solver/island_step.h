// Takes one island through a step.
#pragma once

#include <span>

#include "island.h"
#include "program.h"
#include "team.h"

namespace supple {

/// With a team, its members share the tiles of each pass. Without, this thread does everything.
void step_island(const StepContext& context, std::span<const Pass> program, Island& island, Team* team);

}  // namespace supple
