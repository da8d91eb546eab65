// A step, written out as a list of passes. The list depends on the settings alone, never on the number of threads
// or the width of a vector, which is why every CPU gets the same bits.
#pragma once

#include <cstdint>
#include <vector>

#include "constraint_types.h"
#include "step_context.h"
#include "worker_group.h"

namespace supple {

/// Where a pass runs. Neighbouring passes of one scope run together, with no barrier between them.
enum class Scope : std::uint8_t {
  tiles,   ///< Inside each tile, side by side.
  seams,   ///< On each tile's seam, side by side.
  island,  ///< On one thread: the corners between seams, and whatever joins actors.
};

/// What a pass does, for a back end that does it in its own way.
enum class Operation : std::uint8_t {
  begin,
  clear_normals,
  sum_normals,
  move_bodies,
  integrate,
  update_rest_lengths,
  solve_levels,
  follow_levels,
  stitch,
  pin,
  pin_bodies,
  contact,
  push_bodies,
  contact_again,
  surface_contact,
  flow,
  settle_bodies,
  kick,
  correct,
  measure,
  // Those of a type in constraint_types.h.
  prepare,
  freeze,
  project,
  damp,
};

/// For actors whose edges and triangles may meet something.
inline constexpr TypeMask surface_mask = TypeMask{1} << 63;
/// For islands with dynamic bodies, and their actors.
inline constexpr TypeMask body_mask = TypeMask{1} << 62;
/// For strands whose rest shape changes during the step.
inline constexpr TypeMask rest_length_mask = TypeMask{1} << 61;
/// For cloth whose ripples are damped.
inline constexpr TypeMask ripple_mask = TypeMask{1} << 60;

/// For islands with fluids.
inline constexpr TypeMask fluid_mask = mask_of(ConstraintType::density);

struct Island;
struct IslandJob;
struct PassJob;
using ActorPass = void (*)(const PassJob&);
using IslandPass = void (*)(const IslandJob&);

struct Pass {
  Scope scope;
  Stage stage;
  Operation operation;
  Iteration iteration;
  /// The pass is only for actors that have these.
  TypeMask needs;
  int substep;
  ConstraintType type;  ///< Whose settings it follows, if anyone's.
  StepPart part;
  /// It has one or the other.
  ActorPass on_actor;
  IslandPass on_island;
};

/// A pass on one tile or one seam, or for `Scope::island` on an actor as a whole.
struct PassJob {
  const StepContext& context;
  const Pass& pass;
  Actor& actor;
  std::uint32_t tile;
  SlotRange range;
  std::uint32_t patch;  ///< Of each batch.

  const ConstraintSettings& settings() const { return context.settings[pass.type]; }
};

struct IslandJob {
  const StepContext& context;
  const Pass& pass;
  Island& island;
  WorkerGroup* workers;
};

inline bool applies(const Pass& pass, TypeMask types) { return (pass.needs & ~types) == 0; }

std::vector<Pass> write_program(const SolverSettings& settings);

}  // namespace supple
