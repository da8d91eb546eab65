// The public world: components that ride in vehicles.
#include "world_state.h"

namespace supple::plugin {
namespace {

// Steps have yet to reach the last frame's own time, by `lag` frames. What is new is taken back to where the vehicle
// is for them, so that it moves through its first frame as the vehicle does, whether or not the game had moved the
// vehicle when it placed it.
void start_in(const Vehicle& vehicle, float lag, Solver& solver, ComponentTable& table, Component& rider) {
  const Component& holder = rider.followers.empty() ? rider : table.slots[rider.followers[0]];
  if (holder.attachment.collider) return;
  const Pose from = object_of(holder.placed, holder.offset);
  const Pose to =
      carried(holder.object.transform, vehicle.pose, extrapolated(vehicle.pose, *vehicle.last_pose, 1 + lag));
  std::vector<std::pair<Component*, Pose>> objects = {{&rider, rider.object.transform}};
  for (const std::uint32_t pin : rider.followers)
    objects.emplace_back(&table.slots[pin], table.slots[pin].object.transform);
  rider.object.transform = from;
  for (const Component* actor : table.actors_of(rider)) static_cast<void>(solver.set_vehicle(actor->parts.actor, {}));
  static_cast<void>(rider.role == Role::prefab ? carry_prefab(solver, table, rider, to)
                                               : carry_with_followers(solver, table, rider, from, to));
  for (const auto& [component, transform] : objects) component->object.transform = transform;
}

// It keeps its velocity in the vehicle when the vehicle's own changes, and its damping acts on that alone.
void carry_body(const Vehicle& vehicle, double seconds, Solver& solver, Component& body) {
  const ColliderId id = body.parts.collider;
  const Result<BodyState> state = solver.body_state(id);
  if (!state) return;
  const DVec3 place = state->centre_of_mass;
  const Vec3 flow = narrow((carried({place}, *vehicle.last_pose, vehicle.pose).position - place) / seconds);
  // A vehicle that has jumped says nothing of its speed.
  const bool has_jumped =
      vehicle.pose.position != vehicle.last_pose->position && vehicle_stride(*vehicle.last_pose, vehicle.pose) == 0;
  if (has_jumped || !validate(velocity_field, flow)) return;
  if (!std::exchange(body.riding, true))
    body.flow = !body.fresh && length(state->velocity - flow) < length(state->velocity) ? flow : Vec3{};
  const Vec3 gain = flow - std::exchange(body.flow, flow);
  if (gain != Vec3{}) static_cast<void>(solver.set_collider_velocity(id, state->velocity + gain, state->spin));
  const BodyProperties properties = *solver.body_properties(id);
  if (properties.damping == 0 || flow == Vec3{}) return;
  if (const Result<MassProperties> mass = mass_properties(*solver.collider_shape(id), properties))
    static_cast<void>(solver.add_force(id, flow * (properties.damping * mass->mass)));
}

}  // namespace

std::optional<Vehicle> World::State::vehicle_of(const Component& component) {
  const Component* const prefab = component.vehicle ? nullptr : components.find(component.prefab);
  const Component* const vehicle = components.find(prefab != nullptr ? prefab->vehicle : component.vehicle);
  if (vehicle == nullptr) return std::nullopt;
  return Vehicle{vehicle->pose(), vehicle->exposure, vehicle->placed};
}

void World::State::carry_riders() {
  if (frame_seconds == 0) return;
  const FloatMode mode;
  const auto lag = static_cast<float>(solver->lag() / frame_seconds);
  for (Component& rider : components.slots) {
    if (!rider.fresh || !rider.vehicle || rider.role == Role::figure || !rider.joints.empty()) continue;
    const std::optional<Vehicle> vehicle = vehicle_of(rider);
    if (vehicle && vehicle_stride(*vehicle->last_pose, vehicle->pose) > 0)
      start_in(*vehicle, lag, *solver, components, rider);
  }
  for (Component& body : components.slots) {
    if (body.role != Role::body || !body.prefab) continue;
    const std::optional<Vehicle> vehicle = vehicle_of(body);
    if (vehicle) carry_body(*vehicle, frame_seconds, *solver, body);
    body.riding = body.riding && vehicle;
  }
}

Status World::ride(ComponentId component, ComponentId vehicle) {
  const Visit visit(*state_);
  const Result<Component*> rider = visit.changing(component);
  SUPPLE_TRY(rider);
  SUPPLE_TRY(check_has_actors(**rider));
  if (state_->components.find((*rider)->wearer) != nullptr) return invalid("this actor is worn; let its figure ride");
  const Result<Cooked> cooked = state_->solver->cooked((*rider)->parts.actor);
  if (cooked && cooked->type() == ActorType::fluid)
    return invalid("a fluid cannot stand in a vehicle; move the colliders that hold it");
  const Component* const found = state_->components.find(vehicle);
  if (vehicle && found == nullptr) return stale_component();
  if (vehicle && found->role != Role::vehicle)
    return invalid("that component is not a vehicle; make one with add_vehicle", "vehicle");
  // The solver would take a change of vehicle for one enormous move.
  if (std::exchange((*rider)->vehicle, vehicle) == vehicle) return {};
  for (Component* actor : state_->components.actors_of(**rider))
    static_cast<void>(state_->solver->set_vehicle(actor->parts.actor, {}));
  (*rider)->figure.memory().vehicle.reset();
  return {};
}

}  // namespace supple::plugin
