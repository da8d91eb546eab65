// Actors that affect each other. An island steps, sleeps and wakes as one, and shares nothing with the others.
#pragma once

#include <vector>

#include "actor.h"
#include "sewing.h"

namespace supple {

struct Island {
  struct Tile {
    Actor* actor;
    std::uint32_t index;
  };

  std::vector<Actor*> actors;  ///< Those that are not paused.
  std::vector<Sewing*> sewings;
  std::vector<Tile> tiles;
  std::size_t particle_count = 0;
};

}  // namespace supple
