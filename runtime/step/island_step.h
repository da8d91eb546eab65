// Takes one island through a step.
#pragma once

#include <span>

#include "island.h"
#include "program.h"
#include "worker_group.h"

namespace supple {

/// Wakes its actors and readies them for the settings.
void begin_island(const StepContext& context, Island& island);
/// Given workers, they share the tiles of each pass. Without, this thread does everything.
void run_program(const StepContext& context, std::span<const Pass> program, Island& island, WorkerGroup* workers);
/// After `watch_self_contact` and the step: takes it again if a cloth has met itself unawares.
void retake_if_needed(const StepContext& context, std::span<const Pass> program, Island& island, WorkerGroup* workers);
/// Undoes a step that has run and is not yet finished.
void rewind_island(const Island& island);
/// Moves origins and bodies' colliders, breaks pins and joints, and puts to sleep what has been calm for long enough.
void finish_island(const StepContext& context, Island& island, ColliderWorld& colliders, WorkerGroup* workers);

/// Whether it must stay awake however slow it is.
bool is_restless(const Actor& actor, const SolverSettings& settings);

}  // namespace supple
