// An actor does not collide with a collider that it is attached to, where the two overlapped when it was attached.
#pragma once

#include <vector>

#include "actor.h"

namespace supple {

/// The slots, in rising order, that overlap the collider now, with the corners of any triangle that does.
std::vector<std::uint32_t> overlapping_slots(const Actor& actor, const ColliderDefinition& collider);

/// Works out `actor.exemptions` from its attachments.
void gather_exemptions(Actor& actor);

}  // namespace supple
