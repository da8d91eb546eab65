#include "busy_world.h"
#include "heap.h"
#include "test.h"

namespace {

void check_steady(Solver& solver) {
  const std::size_t at_start = allocation_count();
  run(solver, 200);
  const std::size_t before = allocation_count();
  run(solver, 30);
  const std::size_t after = allocation_count();
  CHECK(before > at_start);
  CHECK(after == before);
}

}  // namespace

TEST_CASE("A step allocates nothing while cloth blows about") {
  SolverSettings settings = busy_settings(GENERATE(false, true));
  settings[ConstraintType::particle_collision].enabled = false;
  Solver solver = must(Solver::create({settings, 2}));
  add_every_constraint(solver);
  check_steady(solver);
}

TEST_CASE("A step allocates nothing while contacts stay as they are") {
  Solver solver = must(Solver::create(wakeful()));
  must(solver.add_collider({}));
  must(solver.add_collider({{{-0.2, 0, 0}}, {1}, must(Shape::box({0.2F, 0.2F, 0.2F}))}));
  must(solver.add_collider({{{0.2, 0, 0}}, {1}, must(Shape::mesh(make_ball(0.1F, 3)))}));
  must(solver.add_collider({.shape = must(Shape::sphere(0.3F)), .trigger = true}));
  Blueprint cover = soft_sheet(10, 1, true);
  cover.properties.material.damping = 10;
  for (const double height : {0.15, 0.2}) must(solver.add_actor(must(cook(cover)), {{{0, height, 0}}, {}, {}, true}));
  check_steady(solver);
  CHECK(solver.events().size() >= 6);
}
