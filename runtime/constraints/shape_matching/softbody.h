// What a softbody has besides its particles, and its parts of a step.
#pragma once

#include <vector>

#include "program.h"

namespace supple {

struct Actor;

/// Rocking and rolling work the material too, but are nearly rigid. They get this share of the damping while something
/// bears the body's weight.
inline constexpr float rocking_share = 0.4F;

struct Softbody {
  /// By slot: how each particle's cluster has turned from the blueprint's space.
  std::vector<Float4> orientations;
  std::vector<Float4> start_orientations;
  /// False once its particles have been placed from outside, until the orientations have caught up.
  bool aligned = true;
  /// Its own copy of the clusters, made when plasticity is first used.
  std::vector<Block<ShapeCluster>> dented;
  bool healing = false;  ///< A dent is fading, so it must not sleep.
};

/// Its numbers for this step. Call it before the step's passes.
ShapeCluster::Uniforms prepare_softbody(const StepContext& context, Actor& actor);
void match_shapes(const StepContext& context, Actor& actor, std::uint32_t patch);
/// Damps its wobbling, and lets it yield.
void finish_softbody(const StepContext& context, Actor& actor);

}  // namespace supple
