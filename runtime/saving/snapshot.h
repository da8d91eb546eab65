// What stands behind the public `Snapshot`.
#pragma once

#include "copying.h"
#include "supple/saving.h"
#include "world.h"

namespace supple {

/// A world that is never stepped.
struct WorldCopy {
  explicit WorldCopy(const Kernels& kernels) : world(kernels, 1, {}) {}

  World world;
  Relocations relocations;
};

struct Snapshot::Contents : WorldCopy {
  using WorldCopy::WorldCopy;
};

}  // namespace supple
