// What stands behind the public `World`.
#pragma once

#include <atomic>

#include "calls.h"
#include "component.h"
#include "deferred_exception.h"
#include "float_mode.h"
#include "scoped_jobs.h"
#include "supple/profile.h"
#include "validation.h"

namespace supple::plugin {

struct World::State {
  State(Module its_module, WorldDefinition& definition)
      : module(std::move(its_module)),
        space(definition.space),
        objects(std::move(definition.objects)),
        background(definition.background) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { wait(); }

  /// Waits for the tick's job, if there is one. Returns whether there was.
  bool wait();
  /// Waits, and then throws what the job threw, or takes its step if it never ran.
  void join();
  void step();
  void report_step();
  /// Tells the solver where the component is, if that has changed.
  Status place(Component& component);
  Status take_state(Component& component, const ObjectState& in_host);
  ObjectState host_state(const Component& component) const;
  Result<AttachmentId> attach(const Component& attachment, ActorId actor);
  /// Gives an actor its asset as it is now. On failure it stays as it was.
  Status respawn(Component& actor);
  Status refresh_appearance(Component& actor);

  Module module;
  const Hooks& hooks = module.hooks();
  Space space;
  HostObjects objects;
  bool background;
  ScopedJobs step_jobs{hooks};
  ScopedJobs tick_jobs{hooks};
  StepProfile profile;
  std::optional<Solver> solver;
  ComponentTable components;
  // Working memory.
  std::vector<Transform> converted_joints;
  std::vector<Component> restored;
  std::vector<std::uint32_t> restored_free;

  double frame_seconds = 0;
  void* ticket = nullptr;
  DeferredException tick_failure;
  bool stepped = true;
  bool reported = true;
  std::uint64_t moment = 1;  ///< Rises whenever actors may have moved.
};

/// Every call that changes a world holds one.
class World::Visit {
 public:
  explicit Visit(State& state) : scope_(state.hooks.allocator) { state.join(); }

 private:
  AllocationScope scope_;
};

inline Error stale_component() { return {ErrorCode::stale_handle, "this component was removed, or never added"}; }

inline ForceZone placed_zone(ForceZone zone, const Pose& pose) {
  zone.position = pose.position + pose.rotation * zone.position;
  zone.direction = pose.rotation * zone.direction;
  return zone;
}

}  // namespace supple::plugin
