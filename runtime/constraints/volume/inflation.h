// The passes of the volume constraint.
//
// Gauss-Seidel solves each constraint at slightly different positions, so under tension their forces add up to a
// torque. Pressure keeps that tension up for ever, so each piece measures the torque and turns back by as much.
#pragma once

#include "actor.h"

namespace supple {

/// Once a step.
void prepare_pieces(const StepContext& context, Actor& actor);
void sum_piece(const StepContext& context, Actor& actor, std::uint32_t tile);
/// Fills the actor's `inflations` from its sums.
void solve_pieces(const StepContext& context, Actor& actor, Iteration iteration);

}  // namespace supple
