#include "checks.h"
#include "format_1.h"
#include "members.h"

namespace supple {

struct Saved::Format1 {
  static void keep_reserved(SlotMap<ActorId, Actor>& actors, ActorId id) { actors.slots_[id.index].item.reset(); }
};

Status format_1::move_fluids_out(const FluidActors& fluid_actors, Simulation& world) {
  return check_each(world.actors, [&](ActorId id, const Actor& actor) -> Status {
    const auto found = fluid_actors.find(&actor);
    if (found == fluid_actors.end()) return {};
    Fluid& fluid = *found->second;
    SUPPLE_NEED("the links between its fluids", !fluid.cooked);
    fluid.id = id;
    fluid.cooked = actor.cooked;
    fluid.recoveries = actor.state.recoveries;
    Saved::Format1::keep_reserved(world.actors, id);
    return {};
  });
}

}  // namespace supple
