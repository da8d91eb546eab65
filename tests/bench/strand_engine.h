// Ropes and rods, as Supple and Jolt each simulate them.
#pragma once

#include "engine.h"

namespace supple::bench {

/// Straight strands, each held at its start.
struct StrandScene {
  Blueprint blueprint;
  int copies = 1;
  float load = 0;  ///< On the end, kg.
  int substeps = bench::substeps;

  static DVec3 place(int copy) { return {copy % 32 * 6.0, 0, (copy - copy % 32) / 32.0 * 6}; }
};

/// Jolt has no pin between a soft body and a rigid one, so its load is the mass of the last vertex.
std::unique_ptr<Engine> make_jolt(const StrandScene& scene);

}  // namespace supple::bench
