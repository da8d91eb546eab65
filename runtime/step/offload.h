// How a back end takes islands off the CPU's hands.
#pragma once

#include <memory>
#include <span>

#include "island.h"

namespace supple {

class Simulation;

/// A back end's part of one world. It keeps the particles of the islands that it takes, and the world's own are then a
/// copy, which may be late. Everything else stays the world's.
class Offload {
 public:
  virtual ~Offload() = default;

  /// Before anything else in a step: takes in the results that have arrived.
  virtual void collect() = 0;
  /// Moves the islands that it will step to the end, and gives back the particles of the others, whose number it
  /// returns. A later call in the same step takes its place.
  virtual std::size_t choose(std::span<Island> islands) = 0;
  /// Steps those that it chose, and finishes them.
  virtual void step() = 0;

  /// Waits until every copy is up to date.
  virtual void read_back() = 0;
  /// Call before changing an actor's particles, or what holds them. It gives them back.
  virtual void recall(Actor& actor) = 0;
  virtual void recall(const Pool& pool) = 0;
  virtual void recall_pools() = 0;
  /// Drops its particles, for an actor that is about to go. With none, drops those of everything.
  virtual void forget(const Actor* actor) = 0;
  virtual Whereabouts whereabouts(const Actor& actor) const = 0;
  virtual Whereabouts whereabouts(const Pool& pool) const = 0;
};

class Backend {
 public:
  virtual ~Backend() = default;
  virtual std::unique_ptr<Offload> serve(Simulation& world) = 0;
  /// Null unless it serves that solver.
  Offload* offload_of(const Solver& solver) const;
};

}  // namespace supple
