// What a world does about an actor whose state has stopped being finite.
#include <algorithm>

#include "island_step.h"
#include "simulation.h"

namespace supple {
namespace {

// Contacts are read back during a step, so they may have taken in what an actor did on its way to blowing up.
void forget_impulses(const Island& island) {
  for (Body* body : island.bodies) {
    for (Manifold& manifold : body->manifolds) manifold.impulses = {};
  }
}

}  // namespace

// On its way it may have flung whatever it touched, so its island takes the step again with it paused.
void Simulation::bench_blown_up(std::span<Island> islands) {
  for (Island& island : islands) {
    while (std::ranges::any_of(island.actors, &Actor::has_blown_up)) {
      const std::size_t first = benched_.size();
      std::ranges::copy_if(island.actors, std::back_inserter(benched_), &Actor::has_blown_up);
      rewind_island(island);
      forget_impulses(island);
      for (Actor* actor : std::span(benched_).subspan(first)) {
        actor->recover();
        actor->state.paused = true;
      }
      std::erase_if(island.tiles, [](Island::Tile tile) { return tile.actor->state.paused; });
      std::erase_if(island.actors, [](const Actor* actor) { return actor->state.paused; });
      const StepContext own = context_at(*island.step_rate);
      begin_island(own, island);
      run_program(own, island.step_rate->program, island, &workers);
    }
  }
}

void Simulation::recover_benched() {
  for (Actor* actor : benched_) {
    actor->state.paused = actor->skin && actor->skin->level != Skin::Level::simulated;
    recovered.push_back(actor->id);
  }
  benched_.clear();
  // A pool has seen to itself.
  for (const auto& pool : fluids.pools()) {
    if (!std::exchange(pool->blew_up, false)) continue;
    for (const auto& fluid : pool->particles.fluids) {
      ++fluid->recoveries;
      recovered.push_back(fluid->id);
    }
  }
  std::ranges::sort(recovered, {}, &ActorId::index);
  recovered.erase(std::unique(recovered.begin(), recovered.end()), recovered.end());
}

}  // namespace supple
