// An actor does not collide with a collider that it is attached to, where the two overlapped when it was attached.
#pragma once

#include <vector>

#include "actor.h"

namespace supple {

/// The slots, in rising order, that overlap the collider now, with the corners of any triangle that does.
std::vector<std::uint32_t> overlapping_slots(const Actor& actor, const ColliderDefinition& collider);

/// At the start of a step: brings `actor.exemptions` up to date.
void update_exemptions(Actor& actor, const ColliderWorld& colliders);

}  // namespace supple
