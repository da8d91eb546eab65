// Works out, for each step, which actors are awake and which of them may affect each other.
#pragma once

#include <span>
#include <vector>

#include "island.h"
#include "region_grid.h"
#include "slot_map.h"

namespace supple {

class IslandFinder {
 public:
  explicit IslandFinder(const SlotMap<ActorId, Actor>& actors) : actors_(actors) {}

  void add(Actor& actor);
  void remove(Actor& actor);
  /// Call when an actor's bounds have changed. Whatever sleeps where it was wakes.
  void relocate(Actor& actor);
  /// Wakes the actors in a box that meet the filter. They may be pushed by `travel` in this step.
  void wake_in(const WorldBox& box, Filter filter, float travel = 0) const;
  template <class Visit>
  void for_each_in(const WorldBox& box, Visit&& visit) const {
    grid_.for_each_in(box, [&](std::uint32_t index) { visit(actors_.at(index)); });
  }

  /// The islands to step. Each is an actor that is awake, with all that it is stitched to or may touch, which wake too.
  std::span<Island> find(const StepContext& context);
  /// Whether it was in one of the islands last found.
  bool ran(const Actor& actor) const { return actor.stamp == stamp_ && !actor.state.paused; }
  /// After the islands have run, for actors that went further than was foreseen. Returns whether one of them came near
  /// an actor outside its island. A new search would then foresee it.
  bool catch_up(const StepContext& context, std::span<const Island> islands);

 private:
  void set_reach(Actor& actor, const Box& reach);
  void plan(const StepContext& context, Actor& actor);
  void flood(const StepContext& context, Actor& seed, Island& island);

  const SlotMap<ActorId, Actor>& actors_;
  RegionGrid grid_;
  /// Instances of one blueprint are together, so that their islands can be bundled.
  std::vector<Actor*> order_;
  bool sorted_ = true;
  std::vector<Island> islands_;
  std::vector<Actor*> found_;
  std::uint64_t stamp_ = 0;
};

}  // namespace supple
