// Cloths of a typed material, and what hangs from them.
#pragma once

#include "test.h"

namespace supple::testing {

inline constexpr float strip_density = 0.2F;

/// Level, 1 m long along Z, and with only these constraints. Its first row is the group `near`.
inline Blueprint strip(std::uint32_t cells_across, std::uint32_t cells_along, const Constraints& constraints) {
  const float width = static_cast<float>(cells_across) / static_cast<float>(cells_along);
  Blueprint blueprint = {.mesh = make_sheet(cells_across + 1, cells_along + 1, width, 1),
                         .groups = {{"near", Box{{-1, -1, -1}, {9, 1, 1e-4F}}}}};
  blueprint.properties = {{.density = strip_density, .damping = 12}, constraints};
  return blueprint;
}

inline Constraints only(const DistanceSettings& distance) {
  Constraints constraints = Constraints::none();
  constraints.distance = distance;
  return constraints;
}

inline Constraints only(const WeaveSettings& weave) {
  Constraints constraints = Constraints::none();
  constraints.weave = weave;
  return constraints;
}

/// Moves each inner vertex of a level sheet by up to this far.
inline void jiggle(Mesh& mesh, float most) {
  Random random(3);
  const Vec3 end = mesh.positions.back();
  for (Vec3& p : mesh.positions) {
    const Vec3 nudge = random.in_cube(most);
    if (p.x > 0 && p.z > 0 && p.x < end.x && p.z < end.z) p += Vec3{nudge.x, 0, nudge.z};
  }
}

/// How far the last row of a `strip` hangs below its first, once it is still.
inline double hanging_length(const Cooked& cooked, const SolverDefinition& definition = wakeful(), int steps = 60) {
  Solver solver = must(Solver::create(definition));
  const ActorId actor = hang(solver, cooked, "near", upright());
  run(solver, steps);
  const Points points = points_of(solver, actor);
  const auto row = static_cast<std::ptrdiff_t>(must(cooked.group("near")).size());
  return -centre_of({points.end() - row, points.end()}).y;
}

/// Of a metre of `strip` that hangs, by Hooke's law.
inline double elongation_for(double stiffness) { return double{strip_density} * gravity / (2 * stiffness); }

}  // namespace supple::testing
