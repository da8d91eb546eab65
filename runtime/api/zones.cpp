// The public solver: force zones.
#include "solver_state.h"
#include "weather.h"

namespace supple {
namespace {

void note_change(const ForceZone& zone, Simulation& world) {
  world.relist_zones();
  world.finder.for_each_in(bounds_of(zone), [&](Actor& actor) {
    if (reaches(zone, actor)) actor.wake();
  });
  if (zone.effect == ZoneEffect::acceleration) {
    world.bodies.wake_in(bounds_of(zone), {~0U, ~0U});
    world.fluids.wake_in(bounds_of(zone), {~0U, ~0U});
  } else if (!world.bodies.empty()) {
    world.colliders.for_each_body_in(bounds_of(zone), [&](Body& body) {
      if (body.properties.drag > 0) world.bodies.wake(body);
    });
  }
}

}  // namespace

Result<ZoneId> Solver::add_zone(const ForceZone& zone) {
  SUPPLE_TRY(validate_zone(zone));
  note_change(zone, *state_);
  return state_->zones.add(zone);
}

Status Solver::set_zone(ZoneId id, const ForceZone& zone) {
  ForceZone* found = state_->zones.find(id);
  if (found == nullptr) return stale("zone");
  SUPPLE_TRY(validate_zone(zone));
  note_change(*found, *state_);
  note_change(zone, *state_);
  *found = zone;
  return {};
}

Status Solver::remove_zone(ZoneId zone) {
  const ForceZone* found = state_->zones.find(zone);
  if (found == nullptr) return stale("zone");
  note_change(*found, *state_);
  state_->zones.remove(zone);
  return {};
}

}  // namespace supple
