// Works out, for each step, which actors and bodies are awake and which of them may affect each other.
#pragma once

#include <span>
#include <vector>

#include "body_world.h"
#include "fluid_world.h"
#include "island.h"
#include "region_grid.h"
#include "slot_map.h"

namespace supple {

class IslandFinder {
 public:
  IslandFinder(const SlotMap<ActorId, Actor>& actors, BodyWorld& bodies, FluidWorld& fluids)
      : actors_(actors), bodies_(bodies), fluids_(fluids) {}

  void add(Actor& actor);
  void remove(Actor& actor);
  /// Call when an actor's bounds have changed. Whatever sleeps where it was wakes.
  void relocate(Actor& actor);
  /// Wakes what is in a box and meets the filter. Actors may be pushed by `travel` in this step.
  void wake_in(const WorldBox& box, Filter filter, float travel = 0) const;
  template <class Visit>
  void for_each_in(const WorldBox& box, Visit&& visit) const {
    grid_.for_each_in(box, [&](std::uint32_t index) {
      if (Actor& actor = actors_.at(index); overlap(actor.place, box)) visit(actor);
    });
  }

  /// The islands to step. Each is something that is awake, with all that it is joined to or may touch, which wake too.
  /// With `only_mirrors`, they are just those that have a mirror.
  std::span<Island> find(const StepContext& context, bool only_mirrors);
  /// Whether it was in one of the islands last found.
  bool ran(const Actor& actor) const { return actor.stamp == stamp_ && !actor.state.paused; }
  bool ran(const Body& body) const { return body.stamp == stamp_; }
  std::uint64_t stamp() const { return stamp_; }
  /// After the islands have run, for what went further than was foreseen. Returns where some of it came near a thing
  /// that it could not see. A new search would then foresee it.
  std::optional<DVec3> catch_up(const StepContext& context, std::span<const Island> islands);

 private:
  friend struct Saved;
  void close_gaps();
  void set_swept_bounds(Actor& actor, const Box& reach);
  void look_round(Actor& actor);
  void plan(const StepContext& context, Actor& actor);
  void take(Actor& actor);
  void take(Body& body);
  void take_pools_in(const WorldBox& box, Filter filter);
  void spread(const StepContext& context, Pool& pool);
  void spread(const StepContext& context, Actor& actor);
  void spread(const StepContext& context, Body& body);
  /// Takes all that is linked to what has been taken, and makes it an island or a part of one.
  void flood(const StepContext& context);
  Island& island_for_flood(const StepContext& context);
  bool actor_strayed(const StepContext& context, const Actor& actor) const;
  bool body_strayed(const StepContext& context, const Body& body, const WorldBox& passed) const;

  const SlotMap<ActorId, Actor>& actors_;
  BodyWorld& bodies_;
  FluidWorld& fluids_;
  RegionGrid grid_;
  /// Instances of one blueprint are together, so that their islands can be bundled.
  std::vector<Actor*> order_;
  bool sorted_ = true;
  bool has_gaps_ = false;  // Nulls, where actors have been removed since the last step.
  std::vector<Island> islands_;
  std::size_t island_count_ = 0;
  std::size_t open_island_ = no_index;  // One with no actors, which has room for more bodies.
  std::vector<Actor*> found_;
  std::vector<Body*> found_bodies_;
  std::vector<Pool*> found_pools_;
  using KeyedBody = std::pair<std::uint32_t, Body*>;  // Sorting these touches no body.
  std::vector<KeyedBody> keyed_bodies_;
  std::uint64_t stamp_ = 0;
};

}  // namespace supple
