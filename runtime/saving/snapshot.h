// What stands behind the public `Snapshot`.
#pragma once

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
};

}  // namespace supple
