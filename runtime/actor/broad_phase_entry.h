// Where an actor is expected to go in a step, and which island that puts it in.
#pragma once

#include <algorithm>

#include "constraint_type.h"
#include "world_box.h"

namespace supple {

struct BroadPhaseEntry : Feature<BroadPhaseEntry> {
  /// Call when particles are given a speed from outside, m/s.
  void expect_speed(Vec3 velocity) {
    speed_given += std::max({std::abs(velocity.x), std::abs(velocity.y), std::abs(velocity.z)});
  }
  void on_finish() { speed_given = 0; }
  void on_recover(Actor& /*actor*/) { speed_given = travel = 0; }

  std::uint64_t stamp = 0;    ///< The last search for islands that took it in.
  std::size_t island = 0;     ///< Its number in that search.
  std::size_t listed_at = 0;  ///< In the order of the `IslandFinder`.
  float travel = 0;           ///< The furthest that a particle moved along an axis in the last step.
  float speed_given = 0;
  Box swept_bounds;  ///< Where its particles are expected to stay in this step.
  WorldBox place;    ///< That in the world, with its thickness.
  /// Its box in the broad phase, with room to spare, and whether that is known to meet no other actor's.
  WorldBox fat_bounds;
  bool alone = false;
};

}  // namespace supple
