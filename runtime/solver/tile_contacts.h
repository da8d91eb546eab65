// The colliders near one tile of an actor.
#pragma once

#include <vector>

#include "collider_contact.h"
#include "substep_poses.h"

namespace supple {

struct NearPart {
  FoundCollider collider;
  std::uint32_t index = 0;  ///< Of the part in its shape.
  WorldBox bounds;          ///< Of all that it sweeps through in the step.
  std::vector<Float4> cache;
  ContactTally tally;
  int stuck_in = -1;  ///< The last substep in which stickiness acted, which it does once in each.

  const Part& part() const { return collider.definition->shape.data().parts[index]; }
  auto key() const { return std::pair(key_of(collider.thing), index); }
};

struct TileContacts {
  /// About the actor's origin. `near` has every part that reaches into it.
  Box searched;
  /// Where the tile's particles were in the last substep, and its edges may have been.
  Box swept;
  std::vector<NearPart> near;  ///< In the order of their keys.
  std::vector<NearPart> spare;
  bool kicked = false;
  std::vector<Push> pushes;  ///< Those that bodies have yet to answer.
};

}  // namespace supple
