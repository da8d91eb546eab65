// Changes a strand's rest shape smoothly through a step: for winches, eyelets, steering and posing.
#pragma once

#include "actor.h"
#include "step_context.h"

namespace supple {

bool has_changing_rest_lengths(const Actor& actor);
bool has_eyelet(const Actor& actor);
/// Once the particles have been predicted.
void update_rest_lengths(const StepContext& context, Actor& actor, int substep);
/// Gives back some of what a winch has taken in during this substep, and slows it by as much.
void slip_back(const StepContext& context, Actor& actor, RunningWinch& winch, float metres);
/// Between steps: adds and removes particles where winches are, so that segments stay near their spacing through the
/// next, and retires those that have stopped.
void prepare_winches(const StepContext& context, Actor& actor);
/// After a step: that, and the same for eyelets.
void finish_rest_lengths(const StepContext& context, Actor& actor);

}  // namespace supple
