// A world that uses every constraint type, with actors large enough to be tiled and alike enough to be bundled.
#pragma once

#include "scenes.h"

namespace supple::testing {

inline void add_every_constraint(Solver& solver) {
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

inline void add_every_contact(Solver& solver) {
  const Cooked coarse = must(cook(soft_sheet(12, 1, true)));
  Blueprint beads = soft_sheet(8, 0.4F, true);
  beads.properties.material = {.radius = 0.03F, .self_collision = true, .collision = ContactForm::particles};
  const DVec3 stage = {0, 0, -3};
  must(solver.add_actor(coarse, {{stage + DVec3{0, 0.1, 0}}, {0, -3, 0}, {}, true}));
  must(solver.add_actor(coarse, {{stage + DVec3{0, 0.7, 0}, Quat::from_degrees({80, 20, 0})}, {0, -6, 0}}));
  for (const double height : {1.3, 1.4})
    must(solver.add_actor(must(cook(beads)), {{stage + DVec3{0, height, 0}}, {0, -5, 0}}));
  const Mesh lump = lumpy_ball(0.15F, 4);
  const std::array shapes = {Shape::capsule(0.05F, 0.3F), Shape::box({0.1F, 0.3F, 0.2F}),
                             Shape::cylinder(0.1F, 0.2F), Shape::mesh(lump),
                             Shape::hull(lump.positions), Shape::distance_field(lump, 12)};
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const Quat turn = Quat::about({0, 1, 0}, 60 * static_cast<float>(i));
    const ColliderId id =
        must(solver.add_collider({{stage + turn * DVec3{0.35, -0.15, 0}, turn}, {.stickiness = 1}, *shapes[i]}));
    if (i % 2 == 0) must(solver.set_collider_velocity(id, {}, {0, 100, 0}));
  }
  must(solver.add_collider({{{9, 4.5, 0.2}}, {}, must(Shape::sphere(0.1F))}));
  must(solver.add_collider({.pose = {stage}, .shape = must(Shape::sphere(0.2F)), .trigger = true}));
}

inline void fill_with_everything(Solver& solver) {
  add_every_constraint(solver);
  add_every_contact(solver);
}

inline SolverSettings busy_settings(bool parallel) {
  SolverSettings settings = {.substeps = 5, .wind = {{2, 0, 3}, 1}};
  if (parallel) settings.constraints.fill({true, 2, SolveMode::parallel, 1.1F});
  return settings;
}

}  // namespace supple::testing
