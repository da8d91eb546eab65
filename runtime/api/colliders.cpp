// The public solver: colliders and events.
#include "pose.h"
#include "solver_state.h"

namespace supple {
namespace {

Status check_single(const ColliderWorld& colliders, ColliderId id) {
  if (colliders.has_level(id)) return invalid("a level cannot be changed; remove it and add another");
  return colliders.find_single(id) ? Status() : stale("collider");
}

void remove_body(Simulation& world, Body& body) {
  while (!body.attachments.empty()) body.attachments.back()->snap();
  world.bodies.remove(body);
}

}  // namespace

Result<ColliderId> Solver::add_collider(const ColliderDefinition& definition, AggregateId aggregate) {
  SUPPLE_TRY(validate_collider(definition));
  if (aggregate && !state_->colliders.has_aggregate(aggregate)) return stale("aggregate");
  return state_->colliders.add(definition, aggregate);
}

Result<ColliderId> Solver::add_level(const Level& level) { return state_->colliders.add(level); }

Status Solver::remove_collider(ColliderId collider) {
  if (!state_->colliders.has_level(collider)) SUPPLE_TRY(check_single(state_->colliders, collider));
  if (Body* body = state_->bodies.find(collider)) {
    remove_body(*state_, *body);
  } else {
    state_->colliders.remove(collider);
    state_->bodies.drop_orphaned_joints();
  }
  return {};
}

Status Solver::move_collider(ColliderId collider, const Pose& pose) {
  SUPPLE_TRY(check_single(state_->colliders, collider));
  SUPPLE_TRY(validate(pose));
  if (state_->bodies.find(collider) != nullptr)
    return invalid("forces move a body; give it a velocity, teleport it, or join it to a collider and move that");
  state_->colliders.set_target(collider, pose);
  return {};
}

Status Solver::set_collider_velocity(ColliderId collider, Vec3 velocity, Vec3 spin) {
  SUPPLE_TRY(check_single(state_->colliders, collider));
  SUPPLE_TRY(validate(velocity_field, velocity));
  SUPPLE_TRY(validate(spin_field, spin));
  if (Body* body = state_->bodies.find(collider)) {
    body->velocity = {velocity, spin * radians_per_degree};
    state_->bodies.wake(*body);
  } else {
    state_->colliders.set_velocity(collider, velocity, spin);
  }
  return {};
}

Status Solver::teleport_collider(ColliderId collider, const Pose& pose) {
  SUPPLE_TRY(check_single(state_->colliders, collider));
  SUPPLE_TRY(validate(pose));
  if (Body* body = state_->bodies.find(collider)) {
    state_->colliders.note_change(collider);
    state_->bodies.teleport(*body, normalized(pose));
  } else {
    state_->colliders.teleport(collider, pose);
  }
  return {};
}

Status Solver::set_filter(ColliderId collider, Filter filter) {
  SUPPLE_TRY(check_single(state_->colliders, collider));
  state_->colliders.set_filter(collider, filter);
  if (Body* body = state_->bodies.find(collider)) state_->bodies.relocate(*body);
  return {};
}

Result<Pose> Solver::collider_pose(ColliderId collider, Moment moment) const {
  SUPPLE_TRY(check_single(state_->colliders, collider));
  const FoundCollider found = *state_->colliders.find_single(collider);
  if (moment == Moment::latest) return found.definition->pose;
  return state_->drawn_pose(found);
}

Result<Shape> Solver::collider_shape(ColliderId collider) const {
  SUPPLE_TRY(check_single(state_->colliders, collider));
  return state_->colliders.find_single(collider)->definition->shape;
}

AggregateId Solver::add_aggregate(bool self_collision) { return state_->colliders.add_aggregate(self_collision); }

Status Solver::remove_aggregate(AggregateId aggregate) {
  if (!state_->colliders.has_aggregate(aggregate)) return stale("aggregate");
  for (Body* body : state_->colliders.bodies_in(aggregate)) remove_body(*state_, *body);
  state_->colliders.remove({aggregate.index, aggregate.generation});
  state_->bodies.drop_orphaned_joints();
  return {};
}

std::span<const ContactEvent> Solver::events() const { return state_->log.events(); }

}  // namespace supple
