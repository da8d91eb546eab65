// Only the damping that was asked for, and no spin or energy from nothing.
#include "strands.h"

TEST_CASE("A balloon does not start to spin, loose or on a pin, nor roll on a floor") {
  const int where = GENERATE(0, 1, 2);
  CAPTURE(where);
  Blueprint blueprint = {.mesh = make_ball(0.2F, 6), .properties = preset(Fabric::rubber)};
  blueprint.properties.material.self_collision = false;
  blueprint.properties.constraints.volume = {1.3F};
  Solver solver = where == 2 ? with_floor() : weightless();
  const ActorId ball = must(solver.add_actor(must(cook(blueprint)), {{{0, 0.23, 0}}}));
  run(solver, 60);
  if (where == 1) must(solver.attach({{ball, {}, {0}}}));
  // On a floor it first rocks on to its flattest side.
  run(solver, where == 2 ? 1200 : 180);
  const Points before = points_of(solver, ball);
  run(solver, 300);
  CHECK(farthest_move(before, points_of(solver, ball)) < 0.02);
}

TEST_CASE("Damping does not lean what is carried along, and a wind does not lean a rope that has no drag") {
  const bool carried = GENERATE(false, true);
  const Vec3 velocity = {30, 0, 0};
  SolverDefinition definition = wakeful();
  if (!carried) definition.settings.wind.velocity = velocity;
  Solver solver = must(Solver::create(definition));
  const Cooked cooked = must(cook(damped(bare_rope({}, {0, -1, 0}, 8, GENERATE(false, true)), 2)));
  // Enough of them to be bundled, each at its own speed.
  std::vector<ActorId> ropes;
  for (int i = 0; i < 5; ++i) {
    const Vec3 own = carried ? velocity * (static_cast<float>(i) / 4) : Vec3{};
    const ColliderId rail = must(solver.add_collider({{{0, 9, 10.0 * i}}, {}, ball_of(0.01F)}));
    must(solver.set_collider_velocity(rail, own));
    ropes.push_back(must(solver.add_actor(cooked, {{{0, 0, 10.0 * i}}, own})));
    must(solver.attach({.selection = {ropes.back(), "start"}, .collider = rail}));
  }
  run(solver, 120);
  for (const ActorId rope : ropes) CHECK(tip_of(solver, rope).x == Approx(points_of(solver, rope)[0].x).margin(0.002));
}

TEST_CASE("What nothing holds is damped towards the wind") {
  SolverDefinition definition = wakeful();
  definition.settings.wind.velocity = {4, 0, 0};
  Solver solver = weightless(definition);
  const ActorId rope = must(solver.add_actor(must(cook(damped(bare_rope({}, {0, -1, 0}, 4), 1)))));
  run(solver, 60);
  CHECK(must(solver.particle(rope, 0)).velocity.x == within(4 * (1 - std::exp(-1.0)), 0.01));
}

TEST_CASE("A rod that rings at 5 Hz, or a weight on an elastic rope, keeps its swing at any rate") {
  const float rate = GENERATE(30.0F, 60.0F, 144.0F);
  const bool is_rod = GENERATE(false, true);
  CAPTURE(rate, is_rod);
  SolverDefinition definition = wakeful();
  definition.settings.rate = rate;
  Solver solver = must(Solver::create(definition));
  Blueprint bungee = bare_rope({}, {0, -1, 0}, 8);
  bungee.properties.constraints.distance = DistanceSettings{.stiffness = 2000};
  const ActorId actor = hang_strand(solver, is_rod ? bare_rod(0.5F, 10, 2e8F) : bungee);
  if (!is_rod) hang_weight(solver, actor, "end", 5);
  // The root mean square of the tip's height about its mean, over a second.
  const auto swing = [&] {
    double sum = 0;
    double squares = 0;
    for (int step = 0; step < static_cast<int>(rate); ++step) {
      solver.step();
      sum += tip_of(solver, actor).y / rate;
      squares += tip_of(solver, actor).y * tip_of(solver, actor).y / rate;
    }
    return std::sqrt(squares - sum * sum);
  };
  const double first = swing();
  CHECK(swing() == within(first, 0.1));
}

TEST_CASE("An island that gains energy is counted, and one that is thrown by a spring is not", "[cpu]") {
  SolverDefinition definition = wakeful();
  const bool is_unstable = GENERATE(false, true);
  if (is_unstable) definition.settings[ConstraintType::distance].relaxation = 1.9F;
  Solver solver = must(Solver::create(definition));
  const ActorId sheet = hang(solver, must(cook(bare_sheet(12, 1))), "near", {{100, 0, 0}});
  Blueprint bungee = bare_rope({}, {0, -1, 0}, 8);
  bungee.properties.constraints.distance = DistanceSettings{.stiffness = 2000};
  const ColliderId stone = hang_weight(solver, hang_strand(solver, bungee), "end", 1, {0, -20, 0});
  double top = -1;
  for (int step = 0; step < 30; ++step) {
    solver.step();
    top = std::max(top, place_of(solver, stone).y);
  }
  CHECK(top > -0.5);
  CHECK(must(solver.actor_state(sheet)).recoveries == 0);
  CHECK((solver.faults().energy_gains != 0) == is_unstable);
  CHECK(solver.faults().place.x == Approx(is_unstable ? 100 : 0).margin(5));
}

TEST_CASE("A step whose retakes run out is counted") {
  const int balls = GENERATE(2, 12);
  Solver solver = weightless();
  // Newton's cradle: each is struck within the step, and flies into the next, which it had no reason to look for.
  for (int i = 0; i < balls; ++i)
    drop(solver, ball_of(0.05F), {{0.3 * i, 0, 0}}, 1, {i == 0 ? 100.0F : 0, 0, 0}, {0, {}, 1});
  solver.step();
  CHECK((solver.faults().missed_contacts != 0) == (balls > 2));
}
