// Fluids that stand still: paused, culled, or at a detail that is not simulated. Each then has a pool of its own.
#include <algorithm>

#include "float_mode.h"
#include "simulation.h"

namespace supple {

void Simulation::rehouse(Fluid& fluid, Filter filter, bool paused, const Pose& from, const Pose& to) {
  const FloatMode mode;
  recall_pools();
  if (!fluid.pool->is_dry) finder.wake_in(fluid.pool->place, fluid.filter);
  fluid.filter = filter;
  fluid.paused = paused;
  fluids.rehouse(fluid, from, to);
  fluid.pool->wake();
}

void Simulation::tend(Fluid& fluid) {
  if (!fluid.wants_rest() && std::exchange(fluid.resting, false)) rehouse(fluid, fluid.filter, false);
}

// One that wants to rest goes on while a collider stirs it, and does not stop while a body is in it.
void Simulation::tend_fluids() {
  if (stride_.only_mirrors) return;
  for (Fluid* fluid : fluids.all()) {
    if (!fluid->wants_rest() || (fluid->paused && !fluid->resting)) continue;
    const auto stirs = [&](const ColliderWorld::Change& change) {
      return change.solid && change.travel > 0 && fluid->filter.meets(change.filter) &&
             overlap(fluid->pool->place, change.place);
    };
    const bool rests = std::ranges::none_of(colliders.changes(), stirs) &&
                       (fluid->resting || !has_body_in(fluid->pool->place, fluid->filter));
    if (std::exchange(fluid->resting, rests) != rests) rehouse(*fluid, fluid->filter, rests);
  }
}

}  // namespace supple
