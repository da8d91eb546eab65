// The public solver: force zones and colliders.
#include "pose.h"
#include "solver_state.h"
#include "weather.h"

namespace supple {
namespace {

void note_change(const ForceZone& zone, World& world) {
  world.relist();
  world.actors.for_each([&](ActorId /*id*/, Actor& actor) {
    if (reaches(zone, actor)) actor.wake();
  });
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

Result<ColliderId> Solver::add_collider(const ColliderDefinition& definition) {
  SUPPLE_TRY(validate(definition.pose));
  SUPPLE_TRY(validate(definition.material));
  state_->relist();
  state_->wake_all();
  return state_->colliders.add({{definition.pose.position, normalized(definition.pose.rotation)}, definition.material});
}

Status Solver::remove_collider(ColliderId collider) {
  if (!state_->colliders.remove(collider)) return stale("collider");
  state_->relist();
  state_->wake_all();
  return {};
}

}  // namespace supple
