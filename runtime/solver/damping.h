// What an actor's damping acts against, so that steady motion changes nothing.
#pragma once

#include "actor.h"

namespace supple {

/// That of what bears it in this step: its wearer, or what it or a stitched neighbour is attached to, other than a
/// dynamic body. With none of those it is the wind's. Its drift and its vehicle see to their own shares.
Vec3 bearer_velocity_of(const StepContext& context, const Actor& actor);

}  // namespace supple
