// The forces that an actor's edges and segments carry, between steps.
#pragma once

#include "actor.h"
#include "step_context.h"

namespace supple {

/// A chain knows its tensions. For the rest, keeping multipliers would slow every actor, so this solves the next
/// substep on a copy. It reuses `scratch`, and fills its `loads`.
void measure_tensions(const StepContext& context, const Actor& actor, TensionScratch& scratch);

/// Of each of a strand's segments, N.
std::vector<float> tensions_along(const StepContext& context, const Actor& actor);

}  // namespace supple
