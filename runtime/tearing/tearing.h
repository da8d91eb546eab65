// Parts ropes, rods and cloth between steps. Each split adds to the actor's `tears`.
#pragma once

#include "actor.h"
#include "step_context.h"

namespace supple {

/// A segment, by the slot of its end, and a share of the way along it.
struct StrandPlace {
  std::uint32_t segment = 0;
  float share = 0;
};

/// A distance past either end gives that end.
StrandPlace place_along(std::span<const Link> links, float distance);

/// Wherever the tension is past the actor's `tear_force`, the worst first. A strand parts once in a step.
void tear(const StepContext& context, Actor& actor);
/// Does nothing at the end of a piece.
void cut_strand(Actor& actor, StrandPlace place, float force = 0);
void cut(Actor& actor, const Blade& blade);

}  // namespace supple
