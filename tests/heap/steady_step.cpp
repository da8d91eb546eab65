#include "busy_world.h"
#include "fluids.h"
#include "heap.h"
#include "small_world.h"
#include "soft_world.h"
#include "supple/saving.h"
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

TEST_CASE("A step allocates nothing while cloth and strands blow about") {
  SolverSettings settings = busy_settings(GENERATE(false, true));
  settings[ConstraintType::particle_collision].enabled = false;
  Solver solver = must(Solver::create({settings, 2}));
  add_every_constraint(solver);
  add_steady_strands(solver);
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

TEST_CASE("A step allocates nothing while bodies rest and swing") {
  Solver solver = must(Solver::create({wakeful().settings, 2}));
  must(solver.add_collider({}));
  const Shape cube = must(Shape::box({1, 1, 1}));
  for (int i = 0; i < 6; ++i)
    must(solver.add_body({.collider = {{{5, 0.5 + i, 0}}, {}, cube}, .report_contacts = true}));
  const ColliderId bob = must(solver.add_body({{{{-5, 3, 0}}, {}, cube}}));
  must(solver.add_joint({JointType::hinge, bob, {}, {-6, 3, 0}, {0, 0, 1}}));
  must(solver.add_actor(must(cook(soft_sheet(10, 1))), {{{0, 0.005, 0}}}));
  must(solver.add_body({{{{0, 0.11, 0}}, {}, must(Shape::box({0.3F, 0.2F, 0.3F}))}}));
  check_steady(solver);
}

TEST_CASE("A step allocates nothing while a fountain plays on a floating ball") {
  Solver solver = must(Solver::create({wakeful(5).settings, 2}));
  add_tank(solver, 0.2, 0.2);
  must(solver.add_body({{{{0.1, 0.15, 0.1}}, {}, must(Shape::sphere(0.05F))}, {.density = 400}}));
  const ActorId water = pour(solver, fluid_of(FluidPreset::water), {{}, {0.2F, 0.08F, 0.2F}});
  must(solver.add_emitter(water, {.position = {0.1F, 0.3F, 0.1F}, .radius = 0.02F, .lifetime = 0.3F}));
  check_steady(solver);
}

TEST_CASE("A step allocates nothing while softbodies rest and figures walk") {
  SoftWorld world({wakeful(5).settings, 2});
  for (int frame = 0; frame < 240; ++frame) world.step();
  const std::size_t before = allocation_count();
  for (int frame = 0; frame < 30; ++frame) world.step();
  CHECK(allocation_count() == before);
}

TEST_CASE("Saving and restoring allocate nothing once they have been done before") {
  Solver solver = must(Solver::create(wakeful(4)));
  fill_small_world(solver);
  run(solver, 11);  // The winch adds or takes no particle in the next.
  Snapshot snapshot;
  std::size_t allocations = 0;
  for (int round = 0; round < 6; ++round) {
    std::size_t before = allocation_count();
    solver.save(snapshot);
    if (round >= 3) allocations += allocation_count() - before;
    CHECK((round > 0 || allocation_count() > before));
    solver.step();
    before = allocation_count();
    must(solver.restore(snapshot));
    if (round >= 3) allocations += allocation_count() - before;
  }
  CHECK(allocations == 0);
}
