// Levels of detail: when a skinned actor steps, and what is drawn in between.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "actor.h"

namespace supple {

/// A way to step that differs from the solver's own.
struct Pace {
  int steps = 0;  ///< How many of the solver's it covers, for an actor that touches nothing. Zero for any other.
  SolverSettings settings;
  std::vector<Pass> program;
};

class Paces {
 public:
  void reset(const SolverSettings& settings);
  const Pace& usual() const { return *paces_[0]; }
  /// It holds until the next `reset`.
  const Pace& find(int steps, int substeps);

 private:
  std::vector<std::unique_ptr<Pace>> paces_;
};

struct SkinTurn {
  int steps = 0;        ///< If not zero, it must now take a step of its own that covers this many.
  bool jumped = false;  ///< It has been put somewhere else.
};

/// For a skinned actor, at the start of each of the solver's steps.
SkinTurn begin_skin_turn(Actor& actor, float progress, float step);
/// After a step of its own.
void end_skin_turn(Actor& actor);
/// Skinning stretches cloth, which would snap back. This takes that out with no speed, and what is drawn fades to it.
void ease_off_skin(const StepContext& context, Actor& actor);
void pause_skinned(Actor& actor, bool paused);

/// By particle, on the last pose given. `share` is of the solver's last step, which took `step` seconds.
void draw_on_skin(const Actor& actor, float share, float step, ParticlePositions& out);

}  // namespace supple
