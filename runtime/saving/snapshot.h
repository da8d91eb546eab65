// What stands behind the public `Snapshot`.
#pragma once

#include "component.h"
#include "copying.h"
#include "simulation.h"
#include "supple/saving.h"

namespace supple {

/// A world that is never stepped.
struct WorldCopy {
  explicit WorldCopy(const Kernels& kernels) : world(kernels, 1, {}) {}

  Simulation world;
  Relocations relocations;
};

struct Snapshot::Contents : WorldCopy {
  using WorldCopy::WorldCopy;

  bool has_components = false;  ///< A `plugin::World` saved it.
  plugin::ComponentTable components;
};

}  // namespace supple
