// Readies an actor for a step.
#pragma once

#include "actor.h"

namespace supple {

/// Sizes the actor's working memory for the settings, and works out its `types` and `uniforms`.
void prepare_actor(const StepContext& context, Actor& actor, bool among_bodies);

}  // namespace supple
