// The colliders near one tile of an actor.
#pragma once

#include <vector>

#include "part_sweep.h"

namespace supple {

struct NearPart : FoundPart {
  std::vector<Float4> cache;
  ContactTally tally;
  int stuck_in = -1;  ///< The last substep in which stickiness acted, which it does once in each.
};

struct TileContacts {
  /// About the actor's origin. `near` has every part that reaches into it.
  Box searched;
  /// Where the tile's particles were in the last substep, and its edges may have been.
  Box swept;
  std::vector<NearPart> near;  ///< In the order of their keys.
  std::vector<NearPart> spare;
  bool kicked = false;
  std::vector<Push> pushes;             ///< Those that bodies have yet to answer.
  const Body* heaviest_body = nullptr;  ///< Of those that have pushed it in this step.
};

}  // namespace supple
