// A world that uses every constraint type, with actors large enough to be tiled and alike enough to be bundled.
#pragma once

#include "scenes.h"

namespace supple::testing {

inline void fill_with_everything(Solver& solver) {
  const auto usual = [](Blueprint blueprint) {
    blueprint.properties = {};
    return must(cook(blueprint));
  };
  must(solver.add_collider({{{0, -0.3, 0}}, {0.4F, 0.6F, 0.3F}}));
  const ActorId large = hang(solver, usual(irregular_sheet(51, 2)));
  const Cooked small = usual(bare_sheet(7, 0.5F));
  for (int i = 0; i < 11; ++i) hang(solver, small, i == 3 ? "far" : "near", {{4.0 + i, 5, 0}});
  const ActorId sewn = must(solver.add_actor(small, {{{0, 0.1, 2.1}}}));
  must(solver.stitch({{sewn, "near"}, {large, "", {5, 6, 700}}}));
  must(solver.attach({{sewn, "far"}, {}, 0.5F, 0.3F}));
  Blueprint ball = {.mesh = make_ball(0.4F, 17)};
  ball.properties.constraints.volume = {1.2F};
  must(solver.add_actor(must(cook(ball)), {{{-2, 0.2, 0}}}));
  must(solver.add_zone({ZoneType::vortex, ZoneEffect::wind, {5, 5, 0}, {0, 1, 0}, 3}));
  must(solver.add_zone({ZoneType::radial, ZoneEffect::acceleration, {1, 0, 1}}));
}

inline SolverSettings busy_settings(bool parallel) {
  SolverSettings settings = {.substeps = 5, .wind = {{2, 0, 3}, 1}};
  if (parallel) settings.constraints.fill({true, 2, SolveMode::parallel, 1.1F});
  return settings;
}

}  // namespace supple::testing
