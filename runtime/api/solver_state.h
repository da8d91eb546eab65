// What stands behind the public `Solver`.
#pragma once

#include "simulation.h"
#include "supple/solver.h"
#include "validation.h"

namespace supple {

struct WorldCopy;

struct Solver::State : Simulation {
  using Simulation::Simulation;

  std::shared_ptr<WorldCopy> standby;  ///< For `restore`.
};

inline Error stale(std::string_view kind) {
  return {ErrorCode::stale_handle, "this " + std::string(kind) + " was removed, or never added to this solver", {}};
}

/// For a handle that `actors` lacks, in a call that is not for fluids.
inline Error no_actor(const Simulation& world, ActorId actor, std::string_view action) {
  return world.fluids.find(actor) != nullptr ? invalid("a fluid cannot " + std::string(action), "actor")
                                             : stale("actor");
}

inline Status check_particle(const Actor& actor, std::uint32_t particle) {
  if (particle < actor.data().size()) return {};
  return invalid("there is no particle " + std::to_string(particle) + "; the actor's are numbered from 0 to " +
                     std::to_string(actor.data().size() - 1),
                 "particles");
}

}  // namespace supple
