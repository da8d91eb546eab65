// Actors and bodies that affect each other. An island steps as one, and shares nothing with the others.
#pragma once

#include <vector>

#include "actor.h"
#include "chain.h"
#include "coupling.h"
#include "fluid_coupling.h"
#include "stitch_batch.h"

namespace supple {

struct StepRate;

struct Island {
  struct Tile {
    Actor* actor;
    std::uint32_t index;
  };

  bool is_coupled() const {
    return !bodies.empty() && (!actors.empty() || !pins.empty() || !pools.empty() || overloaded);
  }

  /// About how many particles would take as long to step.
  std::size_t work() const { return particle_count + 16 * bodies.size(); }

  /// Somewhere in it.
  DVec3 place() const { return actors.empty() ? bodies[0]->frame.position : actors[0]->origin; }

  std::vector<Actor*> actors;  ///< Those that are not paused.
  std::vector<StitchBatch*> stitch_batches;
  std::vector<Tile> tiles;
  std::size_t particle_count = 0;
  const StepRate* step_rate = nullptr;

  std::vector<Body*> bodies;
  /// An island sleeps and wakes as one, but one with no actors may hold several clumps of bodies, to fill its vectors.
  /// These are where each clump ends.
  std::vector<std::size_t> clump_ends;
  std::vector<Joint*> joints;
  std::vector<Attachment*> pins;  ///< The attachments to its bodies.
  BodyGroup group;
  Coupling coupling;
  std::vector<Pool*> pools;
  FluidCoupling fluid_coupling;
  bool overloaded = false;       ///< Its bodies have a weak link or unequal masses, and may need the chain.
  bool is_chained = false;       ///< In this step.
  bool gained_energy = false;    ///< In this step, from nothing.
  std::unique_ptr<Chain> chain;  ///< Made when it is first needed.
};

}  // namespace supple
