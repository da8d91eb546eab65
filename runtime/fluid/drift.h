// Lets drops of a lighter liquid rise through a heavier one.
#pragma once

#include "neighbourhood.h"

namespace supple {

/// At the end of a step, while the lists and the walls are still those of its last substep. Returns whether any rose.
bool drift_apart(const StepContext& context, FluidParticles& particles, Neighbourhood& neighbourhood,
                 std::uint32_t steps_taken, WorkerGroup* workers);

}  // namespace supple
