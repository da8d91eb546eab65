// The public solver: dynamic bodies, and mirrors of the host's.
#include "float_mode.h"
#include "pose.h"
#include "solver_state.h"

namespace supple {
namespace {

constexpr Field force_field = {"force", -1e15, 1e15, "N, N·m or an impulse of either"};

Result<Body*> find_body(const Simulation& world, ColliderId id) {
  if (Body* body = world.bodies.find(id)) return body;
  if (!world.colliders.find_single(id) && !world.colliders.has_level(id)) return stale("body");
  return invalid("this collider has no mass; make it with add_body");
}

Result<Body*> find_mirror(const Simulation& world, ColliderId id) {
  Result<Body*> body = find_body(world, id);
  if (body && !(*body)->mirror) return invalid("this body is Supple's own; make it with mirror set");
  return body;
}

Result<BodyImpulse> about_centre(const Body& body, Vec3 push, std::optional<DVec3> point) {
  SUPPLE_TRY(validate(force_field, push));
  SUPPLE_TRY(validate_member(position_field, point));
  return BodyImpulse{push, point ? cross(narrow(*point - body.frame.position), push) : Vec3{}};
}

Status strike(Simulation& world, Body& body, const BodyImpulse& impulse) {
  const Screw before = body.velocity;
  body.add_impulse(impulse);
  if (!validate(velocity_field, body.velocity.linear) || !validate(spin_field, body.velocity.angular)) {
    body.velocity = before;
    return invalid("this impulse would make the body faster than the limit of 100,000 m/s or rad/s", "impulse");
  }
  if (body.mirror)
    body.mirror->received = {body.mirror->received.linear + impulse.linear,
                             body.mirror->received.angular + impulse.angular};
  if (body.velocity != before) world.bodies.wake(body);
  return {};
}

}  // namespace

Result<ColliderId> Solver::add_body(const BodyDefinition& definition, AggregateId aggregate) {
  const FloatMode mode;
  SUPPLE_TRY(validate_collider(definition.collider));
  SUPPLE_TRY(validate(velocity_field, definition.velocity));
  SUPPLE_TRY(validate(spin_field, definition.spin));
  if (definition.collider.trigger) return invalid("a trigger cannot have mass", "trigger");
  if (aggregate && !state_->colliders.has_aggregate(aggregate)) return stale("aggregate");
  const Result<MassProperties> mass = mass_properties(definition.collider.shape, definition.properties);
  SUPPLE_TRY(mass);
  return state_->bodies.add(definition, *mass, aggregate);
}

Result<BodyState> Solver::body_state(ColliderId body) const {
  const Result<Body*> found = find_body(*state_, body);
  SUPPLE_TRY(found);
  const Body& b = **found;
  return BodyState{b.collider->pose, b.frame.position, b.velocity.linear, b.velocity.angular / radians_per_degree,
                   b.asleep,         b.recoveries};
}

Result<BodyProperties> Solver::body_properties(ColliderId body) const {
  const Result<Body*> found = find_body(*state_, body);
  SUPPLE_TRY(found);
  return (*found)->properties;
}

Status Solver::set_body_properties(ColliderId body, const BodyProperties& properties) {
  const FloatMode mode;
  const Result<Body*> found = find_body(*state_, body);
  SUPPLE_TRY(found);
  const Result<MassProperties> mass = mass_properties((*found)->collider->shape, properties);
  SUPPLE_TRY(mass);
  (*found)->set_mass(properties, *mass);
  state_->bodies.relocate(**found);
  return {};
}

Status Solver::add_force(ColliderId body, Vec3 force, std::optional<DVec3> point) {
  const Result<Body*> found = find_body(*state_, body);
  SUPPLE_TRY(found);
  const Result<BodyImpulse> push = about_centre(**found, force, point);
  SUPPLE_TRY(push);
  state_->bodies.add_force(**found, {push->linear, push->angular});
  return {};
}

Status Solver::add_torque(ColliderId body, Vec3 torque) {
  const Result<Body*> found = find_body(*state_, body);
  SUPPLE_TRY(found);
  SUPPLE_TRY(validate(force_field, torque));
  state_->bodies.add_force(**found, {{}, torque});
  return {};
}

Status Solver::add_impulse(ColliderId body, Vec3 impulse, std::optional<DVec3> point) {
  const Result<Body*> found = find_body(*state_, body);
  SUPPLE_TRY(found);
  const Result<BodyImpulse> push = about_centre(**found, impulse, point);
  SUPPLE_TRY(push);
  return strike(*state_, **found, *push);
}

Status Solver::add_angular_impulse(ColliderId body, Vec3 impulse) {
  const Result<Body*> found = find_body(*state_, body);
  SUPPLE_TRY(found);
  SUPPLE_TRY(validate(force_field, impulse));
  return strike(*state_, **found, {{}, impulse});
}

Status Solver::mirror_body(ColliderId body, const Pose& pose, Vec3 velocity, Vec3 spin) {
  const FloatMode mode;
  const Result<Body*> found = find_mirror(*state_, body);
  SUPPLE_TRY(found);
  SUPPLE_TRY(validate(pose));
  SUPPLE_TRY(validate(velocity_field, velocity));
  SUPPLE_TRY(validate(spin_field, spin));
  Body& copy = **found;
  if (!copy.mirror->follow(copy, normalized(pose), {velocity, spin * radians_per_degree}, 1 / settings().rate))
    return teleport_collider(body, pose);
  if (!copy.mirror->is_still()) state_->bodies.wake(copy);
  return {};
}

Result<BodyImpulse> Solver::take_impulse(ColliderId body) {
  const Result<Body*> found = find_mirror(*state_, body);
  SUPPLE_TRY(found);
  return std::exchange((*found)->mirror->received, {});
}

}  // namespace supple
