// Spray, foam and bubbles.
#pragma once

#include "neighbourhood.h"

namespace supple {

/// At the end of a step: moves each fluid's diffuse particles on, and makes new ones where it churns. The grid must be
/// fresh.
void run_foam(const StepContext& context, FluidParticles& particles, const PointGrid& grid, std::uint32_t steps_taken,
              WorkerGroup* workers);

}  // namespace supple
