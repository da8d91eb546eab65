// A step, written out as a list of passes. The list depends on the settings alone, never on the number of threads
// or the width of a vector, which is why every CPU gets the same bits.
#pragma once

#include <cstdint>
#include <vector>

#include "step_context.h"

namespace supple {

/// Where a pass runs. Neighbouring passes of one scope run together, with no barrier between them.
enum class Scope : std::uint8_t {
  tiles,   ///< Inside each tile, side by side.
  seams,   ///< On each tile's seam, side by side.
  island,  ///< On one thread: the corners between seams, and whatever joins actors.
};

enum class Operation : std::uint8_t {
  begin,
  clear_normals,
  sum_normals,
  prepare_plates,
  place_anchors,
  move_bodies,
  integrate,
  update_rest_lengths,
  tether,
  freeze_for_bend,
  bend,
  freeze_for_distance,
  distance,
  freeze_for_rod,
  stretch_shear,
  bend_twist,
  rod,  ///< Both, in one sweep.
  freeze_for_shapes,
  shape_matching,
  sum_volume,
  solve_volume,
  inflate,
  stitch,
  pin,
  pin_bodies,
  chain,
  contact,
  push_bodies,
  contact_again,
  surface_contact,
  flow,
  skin,
  settle_bodies,
  kick,
  correct,
  measure,
};

/// A set of constraint types.
using TypeMask = std::uint32_t;
constexpr TypeMask mask_of(ConstraintType type) { return 1U << static_cast<unsigned>(type); }

/// For actors whose edges and triangles may meet something.
inline constexpr TypeMask surface_mask = 1U << 31;
/// For islands with dynamic bodies, and their actors.
inline constexpr TypeMask body_mask = 1U << 30;
/// For strands whose rest shape changes during the step.
inline constexpr TypeMask rest_length_mask = 1U << 29;

/// For islands with fluids.
inline constexpr TypeMask fluid_mask = mask_of(ConstraintType::density);

struct Pass {
  Scope scope;
  Operation operation;
  /// The pass is only for actors that have these.
  TypeMask needs;
  int substep;
  Iteration iteration;
  /// It belongs to the run of passes that solves each actor's own batches, which a bundle can stand in for.
  bool internal = false;
};

inline bool applies(const Pass& pass, TypeMask types) { return (pass.needs & ~types) == 0; }

/// Whether the two constraints of a rod are solved alike.
bool rod_is_one_sweep(const SolverSettings& settings);
std::vector<Pass> write_program(const SolverSettings& settings);

}  // namespace supple
