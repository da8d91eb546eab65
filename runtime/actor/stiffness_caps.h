// How stiff a cloth's own constraints can be, and what follows from that.
//
// One pass leaves a constraint as if a spring were in series with it, whose compliance is a share of its inverse mass:
// its *lag*. Taking the lag off the typed compliance makes that exact, up to a cap. The shares here are measured, on
// hanging strips and on cantilevers.
#pragma once

#include "cooked_data.h"
#include "step_context.h"

namespace supple {

inline constexpr float edge_lag = 0.33F;
inline constexpr float weave_lag = 0.5F;
inline constexpr float hinge_lag = 1;
/// The cap in N/m is this times a particle's mass, over the substep squared.
inline constexpr float edge_reach = 1.15F;
/// The cap in N·m is this times a particle's mass and its area, over the substep squared.
inline constexpr float hinge_reach = 0.07F;

/// For a cloth that is solved in one plain pass. Any other has no lag taken off.
inline float lag_of(float share, const CookedData& data, const ConstraintSettings& solve) {
  const bool is_plain = solve.iterations == 1 && solve.mode == SolveMode::sequential && solve.relaxation == 1;
  return is_plain && data.type == ActorType::cloth ? share : 0;
}

/// The load at which a strip of the cloth buckles, for each metre of its width, times the squares of its length and of
/// the substep. Nothing if it never does.
std::optional<float> buckling_of(const StepContext& context, const Actor& actor);

/// Of a particle, weighted by area. Masses are at a density of one.
struct Coarseness {
  static Coarseness of(const CookedData& data);

  float mean_mass = 0;
  float mean_area = 0;
  float total_area = 0;
  float weakest = 1;  ///< The least factor on the `tear_force`.
};

}  // namespace supple
