// The public world: making one, and its tick.
#include "world_state.h"

namespace supple::plugin {

Result<World> World::create(const Module& module, WorldDefinition definition) {
  const AllocationScope scope(module.hooks().allocator);
  SUPPLE_TRY(definition.space.check());
  auto state = std::make_unique<State>(module, definition);
  Result<Solver> solver =
      Solver::create({definition.settings, definition.threads, state->step_jobs.job_system(), definition.isa});
  SUPPLE_TRY(solver);
  state->solver = *std::move(solver);
  if (state->hooks.counter) state->solver->set_profile(&state->profile);
  return World(std::move(state));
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

Status World::State::place(Component& component) {
  const FloatMode mode;
  const Pose pose = component.pose();
  const bool moved = pose != component.placed;
  switch (component.role) {
    case Role::actor:
      if (component.joints.empty() || components.find(component.wearer) != nullptr) return {};
      SUPPLE_TRY(solver->pose_skin(component.parts.actor, pose, component.joints));
      break;
    case Role::figure:
      if (component.joints.empty()) return {};
      SUPPLE_TRY(component.pose_figure(*solver));
      break;
    case Role::collider:
      if (moved) SUPPLE_TRY(solver->move_collider(component.parts.collider, pose));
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
    case Role::body:
    case Role::none: break;
  }
  component.placed = pose;
  return {};
}

Status World::before_physics(double seconds) {
  State& state = *state_;
  const Visit visit(state);
  state.report_step();
  if (!(seconds >= 0) || !std::isfinite(seconds)) return invalid("a frame's time must be finite, and not negative");
  Status first;
  const auto note = [&](Status status) {
    if (first) first = std::move(status);
  };
  {
    const ProfileZone zone(state.hooks, "Supple components");
    for (Component& component : state.components.slots) {
      if (!component.asset || component.asset.revision() == component.asset_revision) continue;
      if (const Status status = state.respawn(component); !status)
        call_hook(state.hooks.log, LogLevel::error, component.asset_name + ": " + status.error().message);
    }
    for (Component& component : state.components.slots) {
      if (component.user != nullptr && state.objects.read && component.role != Role::body) {
        const ObjectState last = state.host_state(component);
        ObjectState next = last;
        call_hook(state.objects.read, component.user, next);
        if (next.transform != last.transform || next.velocity != last.velocity || next.spin != last.spin)
          note(state.take_state(component, next));
      }
      note(state.place(component));
    }
  }
  state.frame_seconds = seconds;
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
    solver->advance(frame_seconds);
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
    call_hook(hooks.log, LogLevel::warning,
              (component != nullptr ? "An instance of " + component->asset_name : std::string("An actor")) +
                  " stopped being finite, and was put back at rest");
  }
  for (std::size_t part = 0; hooks.counter && part < step_part_names.size(); ++part)
    call_hook(hooks.counter, step_part_names[part].data(),
              static_cast<double>(profile.nanoseconds[part].exchange(0)) / 1e6);
  for (const Component& component : components.slots) {
    if (component.role != Role::mirror || component.user == nullptr || !objects.push) continue;
    const Result<BodyImpulse> impulse = solver->take_impulse(component.parts.collider);
    if (impulse && (impulse->linear != Vec3{} || impulse->angular != Vec3{}))
      call_hook(objects.push, component.user,
                BodyImpulse{space.to_host(impulse->linear), space.torque_to_host(impulse->angular)});
  }
}

void World::after_physics() {
  State& state = *state_;
  const Visit visit(state);
  state.report_step();
  for (Component& component : state.components.slots) {
    if (component.role != Role::body || component.user == nullptr || !state.objects.write) continue;
    const Result<BodyState> body = state.solver->body_state(component.parts.collider);
    if (!body) continue;
    if (std::exchange(component.was_awake, !body->asleep) || !body->asleep)
      call_hook(state.objects.write, component.user, state.host_state(component));
  }
}

}  // namespace supple::plugin
