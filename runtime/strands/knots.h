// Keeps a tight knot still.
#pragma once

#include "actor.h"

namespace supple {

/// Where a rope under load presses on itself, its bending is a trifle beside its tension, but moves its light particles
/// so far in a substep that its contacts never settle. This takes those moves back, all but their mean.
void unbend_knots(const StepContext& context, Actor& rope);

}  // namespace supple
