// What a step does to ropes, rods and bones alone, but for the chain and for feeding.
#pragma once

#include "actor.h"
#include "step_context.h"

namespace supple {

/// Sizes its working memory for the types that it uses, and keeps what a second attempt at the step would need.
void prepare_strand(const StepContext& context, Actor& actor, TypeMask types);
/// With both of a rod's constraints at full strength, where it has them.
RodElement::Uniforms rod_uniforms(const StepContext& context, const Actor& actor);

/// Gives each particle the sum of its segments, which the air flows across.
void sum_tangents(Actor& actor);
void turn_frames(const StepContext& context, Actor& actor, SlotRange range, bool correct, bool predict);
void freeze_frames(Actor& actor, SlotRange range);
void project_rod(const StepContext& context, const Pass& pass, Actor& actor, std::uint32_t patch);

/// After a step: lets it yield, and has a rope's frames follow it.
void finish_strand(const StepContext& context, Actor& actor);

}  // namespace supple
