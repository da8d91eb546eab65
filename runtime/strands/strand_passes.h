// What a step does to ropes, rods and bones alone, but for the chain and for changes of rest length.
#pragma once

#include "actor.h"
#include "step_context.h"

namespace supple {

/// Sizes its working memory for the types that it uses, and keeps what a second attempt at the step would need.
void prepare_strand(Actor& actor);

/// Gives each particle the sum of its segments, which the air flows across.
void sum_tangents(Actor& actor);
void turn_frames(const StepContext& context, Actor& actor, SlotRange range, bool correct, bool predict);

/// After a step: lets it yield, and has a rope's frames follow it.
void finish_strand(const StepContext& context, Actor& actor);

}  // namespace supple
