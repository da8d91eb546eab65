// What every part of a step may read, and none may change.
#pragma once

#include <span>

#include "collider_world.h"
#include "kernels.h"
#include "supple/settings.h"

namespace supple {

struct StepProfile;

struct StepContext {
  const Kernels& kernels;
  const SolverSettings& settings;
  std::span<const ForceZone> zones;
  const ColliderWorld& colliders;
  double time;    ///< At the start of the step.
  float step;     ///< s
  float substep;  ///< s
  /// How much of the way to their targets moving frames go in this step.
  float progress;
  StepProfile* profile = nullptr;  ///< Null unless the step is being timed.

  /// How much of the step is over at the start of a substep.
  float share_at(int index) const { return static_cast<float>(index) / static_cast<float>(settings.substeps); }
  /// α̃ = α / h²
  float per_substep(float compliance) const { return compliance / (substep * substep); }
};

/// The share of a velocity that is left after decaying for `x` time constants: about e⁻ˣ, and positive for any x.
inline float decay(float x) { return 1 / (1 + x * (1 + x * (0.5F + x / 6))); }

/// Which of a constraint type's iterations a pass is.
struct Iteration {
  bool first = true;
  bool last = true;
};

}  // namespace supple
