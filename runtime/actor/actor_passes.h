// What each pass of a step does to one actor.
#pragma once

#include "actor.h"
#include "program.h"

namespace supple {

/// Sizes the actor's working memory for the settings, and works out its `types` and `uniforms`.
void prepare_actor(const StepContext& context, Actor& actor, bool among_bodies);

/// Runs a pass on one tile or one seam, or for `Scope::island` on the actor as a whole.
void run_pass(const StepContext& context, const Pass& pass, Actor& actor, std::uint32_t tile);

}  // namespace supple
