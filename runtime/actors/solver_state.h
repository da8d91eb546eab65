// What stands behind the public `Solver`.
#pragma once

#include "supple/solver.h"
#include "validation.h"
#include "world.h"

namespace supple {

struct WorldCopy;

struct Solver::State : World {
  using World::World;

  std::shared_ptr<WorldCopy> standby;  ///< For `restore`.
};

inline Error stale(std::string_view kind) {
  return {ErrorCode::stale_handle, "this " + std::string(kind) + " was removed, or never added", {}};
}

/// After a change from outside to where the actor is, or to what it meets.
inline void disturb(Actor& actor, World& world) {
  actor.wake();
  if (actor.fluid != nullptr) return actor.fluid->pool->wake();
  world.finder.relocate(actor);
  for (const Attachment* attachment : actor.attachments) {
    if (attachment->body != nullptr) world.bodies.wake(*attachment->body);
  }
  for (const Sewing* sewing : actor.sewings) {
    for (Actor* end : sewing->actors) end->wake();
  }
}

inline Status check_particle(const Actor& actor, std::uint32_t particle) {
  if (particle < actor.data().size()) return {};
  return invalid("there is no particle " + std::to_string(particle) + "; the actor's are numbered from 0 to " +
                     std::to_string(actor.data().size() - 1),
                 "particles");
}

}  // namespace supple
