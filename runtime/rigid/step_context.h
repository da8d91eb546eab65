// What every part of a step may read, and none may change.
#pragma once

#include "collider_world.h"
#include "kernels.h"
#include "supple/settings.h"
#include "zone_index.h"

namespace supple {

struct StepProfile;

/// The game's frame that a step belongs to. All times are in seconds.
struct FrameSpan {
  float seconds = 0;    ///< As the game counts it.
  float simulated = 0;  ///< By all of its steps, for an island that drops nothing.
  /// Less than a substep is left over at each of its ends.
  float lag_before = 0;
  float lag_after = 0;
  bool ends = true;  ///< This is its last step.
};

struct StepContext {
  const Kernels& kernels;
  const SolverSettings& settings;
  const ZoneIndex& zones;
  const ColliderWorld& colliders;
  double time;    ///< At the start of the step.
  float step;     ///< s
  float substep;  ///< s
  /// How much of the way to their targets moving frames go in this step.
  float progress;
  FrameSpan frame;
  float last_step;                 ///< The length of the one before, s.
  float usual_substep;             ///< That of an island with the solver's own number of them, s.
  StepProfile* profile = nullptr;  ///< Null unless the step is being timed.

  /// A target is `late` if it was given for an earlier frame, whose steps stopped just short of it.
  float progress_to(bool late) const { return late ? 1 : progress; }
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
