// What an actor's damping acts against, so that steady motion changes nothing.
#pragma once

#include "actor.h"

namespace supple {

/// That of what bears it in this step: its wearer, or what it or a stitched neighbour is attached to, other than a
/// dynamic body. It leaves out the actor's drift and its vehicle's motion, which see to their own damping.
std::optional<Vec3> bearer_velocity_of(const StepContext& context, const Actor& actor);

}  // namespace supple
