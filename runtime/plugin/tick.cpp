// The public world: making one, and its tick.
#include <chrono>

#include "slot_map.h"
#include "world_state.h"

namespace supple::plugin {
namespace {

void follow(const Component& prefab, double seconds, Component& member) {
  member.object = prefab.object;
  member.offset.position += widen(member.glide) * seconds;
  if (member.twirl == Vec3{}) return;
  const auto degrees = static_cast<float>(std::fmod(double{length(member.twirl)} * seconds, 360));
  member.offset.rotation = normalized(Quat::about(member.twirl, degrees) * member.offset.rotation);
}

}  // namespace

Result<World> World::create(const Module& module, WorldDefinition definition) {
  const AllocationScope scope(module.hooks().allocator);
  SUPPLE_TRY(definition.space.check());
  auto state = std::make_unique<State>(module, definition);
  const std::uint32_t tag = definition.handle_tag ? *definition.handle_tag : new_handle_tag();
  state->components.first_generation = first_generation(tag);
  Result<Solver> solver =
      Solver::create({definition.settings, definition.threads, state->step_jobs.job_system(), definition.isa, tag});
  SUPPLE_TRY(solver);
  state->solver = *std::move(solver);
  if (state->hooks.counter) state->solver->set_profile(&state->profile);
  World world(std::move(state));
  if (definition.backend) SUPPLE_TRY(world.set_backend(std::move(definition.backend)));
  return world;
}

World::World(std::unique_ptr<State> state) : state_(std::move(state)) {}
World::World(World&& other) noexcept = default;
World& World::operator=(World&& other) noexcept = default;
World::~World() = default;

const Space& World::space() const { return state_->space; }

Solver& World::solver() {
  const Visit visit(*state_);
  ++state_->moment;
  return *state_->solver;
}

Status World::set_backend(std::shared_ptr<Backend> backend) {
  const Visit visit(*state_);
  SUPPLE_TRY(visit.may_change());
  if (backend && state_->background)
    return invalid("a world that ticks in the background cannot use the GPU, whose context belongs to one thread",
                   "backend");
  state_->solver->set_backend(std::move(backend));
  return {};
}

Status World::State::place(Component& component) {
  const FloatMode mode;
  if (const Component* prefab = component.follows ? components.find(component.prefab) : nullptr)
    follow(*prefab, frame_seconds, component);
  const Pose pose = component.pose();
  const bool moved = pose != component.placed;
  switch (component.role) {
    case Role::actor:
      if (components.find(component.wearer) != nullptr) return {};
      if (const std::optional<Vehicle> vehicle = vehicle_of(component);
          std::exchange(component.riding, vehicle.has_value()) || vehicle) {
        const Result<Cooked> cooked = solver->cooked(component.parts.actor);
        if (!cooked || cooked->type() != ActorType::fluid)
          SUPPLE_TRY(solver->set_vehicle(component.parts.actor, vehicle));
      }
      if (component.joints.empty()) return {};
      SUPPLE_TRY(solver->pose_skin(component.parts.actor, pose, component.joints));
      break;
    case Role::figure:
      if (component.joints.empty()) return {};
      SUPPLE_TRY(component.pose_figure(*solver, vehicle_of(component)));
      break;
    case Role::collider:
    case Role::prefab:
      if ((std::exchange(component.jumped, false) || moved) &&
          (component.parts.collider || component.role == Role::collider))
        SUPPLE_TRY(solver->move_collider(component.parts.collider, pose));
      break;
    case Role::mirror:
      SUPPLE_TRY(solver->mirror_body(component.parts.collider, pose, component.object.velocity, component.object.spin));
      break;
    case Role::attachment:
      if ((std::exchange(component.jumped, false) || moved) && component.parts.attachment &&
          !component.attachment.collider)
        SUPPLE_TRY(solver->move_attachment(component.parts.attachment, pose));
      break;
    case Role::zone:
      if (moved) SUPPLE_TRY(solver->set_zone(component.parts.zone, placed_zone(component.zone, pose)));
      break;
    case Role::drain:
      if (const Result<Drain> drain = solver->drain(component.parts.drain); drain && moved)
        SUPPLE_TRY(solver->set_drain(component.parts.drain, {drain->shape, pose}));
      break;
    case Role::vehicle: return {};  // Its riders still need to know where it was.
    case Role::joint:
    case Role::stitch:
    case Role::body:
    case Role::none: break;
  }
  component.placed = pose;
  return {};
}

Status World::before_physics(double seconds) {
  State& state = *state_;
  const Visit visit(state);
  SUPPLE_TRY(visit.may_change());
  state.report_step();
  if (!(seconds >= 0) || !std::isfinite(seconds)) return invalid("a frame's time must be finite, and not negative");
  Status first;
  const auto note = [&](const Component& component, const Status& status) {
    if (!first || status) return;
    first = Error{status.error().code, state.components.describe(component) + ": " + status.error().message,
                  status.error().key};
  };
  state.frame_seconds = seconds;
  {
    const ProfileZone zone(state.hooks, "Supple components");
    // A prefab that is reloaded may add components.
    for (std::size_t i = 0; i < state.components.slots.size(); ++i) {
      if (!state.components.slots[i].is_outdated()) continue;
      if (const Status status = state.reload(state.components.id_of(state.components.slots[i])); !status)
        state.call_host(state.hooks.log, LogLevel::error,
                        state.components.slots[i].asset_name + ": " + status.error().message);
    }
    for (Component& component : state.components.slots) {
      if (component.user == nullptr || !state.objects.read || component.role == Role::body || component.follows)
        continue;
      const ObjectState last = state.host_state(component);
      ObjectState next = last;
      state.call_host(state.objects.read, component.user, next);
      if (next.transform != last.transform || next.velocity != last.velocity || next.spin != last.spin)
        note(component, state.take_state(component, next));
    }
    state.carry_riders();
    for (Component& component : state.components.slots) note(component, state.place(component));
    for (Component& component : state.components.slots) {
      if (component.role == Role::vehicle && seconds > 0) component.placed = component.pose();
      component.fresh = component.fresh && seconds == 0;
    }
    state.budget.keep(*state.solver, state.components, seconds);
  }
  state.stepped = state.reported = false;
  if (state.background) {
    const JobSystem jobs = state.tick_jobs.job_system();
    const auto tick = [](void* its_state) {
      State& own = *static_cast<State*>(its_state);
      own.tick_failure.guard([&] { own.step(); });
    };
    state.ticket = jobs.start(tick, &state, jobs.user);
  } else {
    state.step();
    state.report_step();
  }
  return first;
}

void World::State::step() {
  {
    const ProfileZone zone(hooks, "Supple step");
    const auto now = [&] {
      return hooks.clock ? hooks.clock()
                         : std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
    };
    const double start = budget.is_set() ? now() : 0;
    solver->advance(frame_seconds);
    if (budget.is_set() && frame_seconds > 0) budget.spend((now() - start) * 1e3);
  }
  ++moment;
  stepped = true;
  if (!background) return;
  const ProfileZone zone(hooks, "Supple surfaces");
  for (Component& component : components.slots) {
    if (component.appearance && std::exchange(component.appearance->wanted, false))
      static_cast<void>(refresh_appearance(component));  // Asking for it tries again, and gets the error.
  }
}

bool World::State::wait() {
  if (ticket == nullptr) return false;
  const JobSystem jobs = tick_jobs.job_system();
  jobs.wait(std::exchange(ticket, nullptr), jobs.user);
  return true;
}

void World::State::join() {
  if (!wait()) return;
  tick_failure.rethrow();
  // A job system may withdraw a job that it has not started.
  if (!stepped) step();
}

void World::State::report_step() {
  if (std::exchange(reported, true)) return;
  for (const ActorId actor : solver->recovered()) {
    const Component* component = components.owner({actor});
    call_host(hooks.log, LogLevel::warning,
              (component == nullptr ? std::string("An actor")
               : component->asset   ? "An instance of " + component->asset_name
                                    : "The " + components.describe(*component)) +
                  " stopped being finite, and was put back at rest");
  }
  // A fault that lasts is logged each time that its count doubles.
  const Faults faults = solver->faults();
  const auto log_fault = [&](std::uint64_t Faults::*count, const char* what) {
    if (faults.*count <= 2 * logged_faults.*count) return;
    logged_faults.*count = faults.*count;
    call_host(hooks.log, LogLevel::warning, what + (" (" + std::to_string(faults.*count) + " so far)"));
  };
  log_fault(&Faults::energy_gains, "Something gained energy that nothing gave it");
  log_fault(&Faults::missed_contacts, "Something sped up too suddenly for all its contacts to be found");
  for (std::size_t part = 0; hooks.counter && part < step_part_names.size(); ++part)
    call_host(hooks.counter, step_part_names[part].data(),
              static_cast<double>(profile.nanoseconds[part].exchange(0)) / 1e6);
  for (const Component& component : components.slots) {
    if (component.role != Role::mirror || component.user == nullptr || !objects.push) continue;
    const Result<BodyImpulse> impulse = solver->take_impulse(component.parts.collider);
    if (impulse && (impulse->linear != Vec3{} || impulse->angular != Vec3{}))
      call_host(objects.push, component.user,
                BodyImpulse{space.to_host(impulse->linear), space.torque_to_host(impulse->angular)});
  }
}

void World::after_physics() {
  State& state = *state_;
  const Visit visit(state);
  if (!visit.may_change()) return;
  state.report_step();
  for (Component& component : state.components.slots) {
    if (component.role != Role::body || component.user == nullptr || !state.objects.write) continue;
    const Result<BodyState> body = state.solver->body_state(component.parts.collider);
    if (!body) continue;
    if (std::exchange(component.was_awake, !body->asleep) || !body->asleep)
      state.call_host(state.objects.write, component.user, state.host_state(component));
  }
}

}  // namespace supple::plugin
