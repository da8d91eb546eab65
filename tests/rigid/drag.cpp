// Bodies in the air and the wind.
#include "bodies.h"

TEST_CASE("A body falls at the terminal speed of the area that it turns to the air") {
  const std::vector<Vec3> corners = {{-0.1F, -0.1F, -0.2F}, {0.1F, -0.1F, -0.2F}, {0, -0.1F, 0.2F}, {0, 0.3F, 0}};
  const Quat tilt = Quat::about({0, 0, 1}, 30);
  const double cosine = std::cos(30 * degree);
  const double pi = std::numbers::pi;
  const std::vector<std::tuple<Shape, Quat, double>> cases = {
      {ball_of(0.2F), tilt, pi * 0.04},
      {box_of({0.4F, 0.2F, 0.3F}), tilt, 0.3 * (0.4 * cosine + 0.1)},
      {must(Shape::capsule(0.1F, 0.6F)), tilt, pi * 0.01 + 0.2 * 0.3},
      {must(Shape::cylinder(0.1F, 0.6F)), tilt, pi * 0.01 * cosine + 0.2 * 0.3},
      {must(Shape::hull(corners)), {}, 0.04}};
  const float mass = GENERATE(1e-5F, 0.02F);
  for (const auto& [shape, turn, area] : cases) {
    CAPTURE(mass, area);
    Solver solver = must(Solver::create(wakeful()));
    const ColliderId body = must(solver.add_body({{{{}, turn}, {}, shape}, {.mass = mass, .drag = 0.8F}}));
    run(solver, 90);
    CHECK(speed_of(solver, body) == within(std::sqrt(2 * mass * gravity / (1.225 * 0.8 * area)), 0.005));
  }
}

TEST_CASE("A wind zone wakes a body with drag and blows it along, and leaves one with none") {
  Solver solver = must(Solver::create({.settings = {.gravity = {}}, .threads = 1}));
  const ColliderId balloon = must(solver.add_body({{{}, {}, ball_of(0.2F)}, {.mass = 0.05F, .drag = 0.47F}}));
  const ColliderId stone = drop(solver, ball_of(0.2F), {{0, 1, 0}}, 0.05F);
  run(solver, 90);
  REQUIRE(state_of(solver, balloon).asleep);
  must(solver.add_zone({.effect = ZoneEffect::wind, .direction = {1, 0, 0}, .radius = 100, .strength = 4}));
  run(solver, 60);
  // What it lacks of the wind's speed falls as u′ = −k u².
  const double k = 1.225 / 2 * 0.47 * std::numbers::pi * 0.04 / 0.05;
  CHECK(state_of(solver, balloon).velocity.x == within(4 - 4 / (1 + 4 * k), 0.005));
  CHECK(state_of(solver, stone).asleep);
}
