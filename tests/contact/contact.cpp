// Collision and friction with a floor.
#include <numbers>

#include "test.h"

namespace {

ActorId drop(Solver& solver, const ContactMaterial& material, const ActorDefinition& definition) {
  Blueprint blueprint = bare_sheet(6, 1);
  blueprint.properties.material.contact = material;
  must(solver.add_collider({.material = material}));
  return must(solver.add_actor(must(cook(blueprint)), definition));
}

double slide_on_slope(const ContactMaterial& material, Vec3 velocity = {}, bool friction_enabled = true) {
  SolverDefinition definition = wakeful();
  definition.settings.gravity = Quat::from_degrees({0, 0, 20}) * definition.settings.gravity;
  definition.settings[ConstraintType::friction].enabled = friction_enabled;
  Solver solver = must(Solver::create(definition));
  const ActorId actor = drop(solver, material, {{{0, 0.005, 0}}, velocity});
  run(solver, 60);
  return centre_of(points_of(solver, actor)).x - 0.5;
}

double slide_by_coulomb(double friction) {
  const double angle = std::numbers::pi / 9;
  return gravity / 2 * (std::sin(angle) - friction * std::cos(angle));
}

}  // namespace

TEST_CASE("Friction follows Coulomb's law") {
  CHECK(std::abs(slide_on_slope({0.4F})) < 1e-4);
  CHECK(slide_on_slope({0.2F}) == within(slide_by_coulomb(0.2), 0.01));
  CHECK(slide_on_slope({0.4F}, {}, false) == within(slide_by_coulomb(0), 0.01));
}

TEST_CASE("Static friction holds what dynamic friction lets slide") {
  CHECK(std::abs(slide_on_slope({0.2F, 0.5F})) < 1e-4);
  CHECK(slide_on_slope({0.2F, 0.5F}, {1, 0, 0}) == within(1 + slide_by_coulomb(0.2), 0.01));
}

TEST_CASE("A bounce reaches the height that restitution gives and then dies out") {
  const float restitution = GENERATE(0.0F, 0.5F, 0.8F);
  Solver solver = must(Solver::create(wakeful()));
  const ActorId actor = drop(solver, {.restitution = restitution}, {{{0, 1.005, 0}}});
  run(solver, 28);
  double top = 0;
  for (int frame = 0; frame < 40; ++frame) {
    solver.step();
    top = std::max(top, highest(points_of(solver, actor)) - 0.005);
  }
  CHECK(top == Approx(restitution * restitution).margin(0.015));
  run(solver, 240);
  CHECK(highest(points_of(solver, actor)) == within(0.005, 0.02));
}

TEST_CASE("Something that starts under the floor rises at the set speed and stops there") {
  Solver solver = must(Solver::create(wakeful()));
  const ActorId actor = drop(solver, {}, {{{0, -0.5, 0}}});
  run(solver, 15);
  CHECK(highest(points_of(solver, actor)) == within(-0.25, 0.01));
  for (int frame = 0; frame < 40; ++frame) {
    solver.step();
    REQUIRE(highest(points_of(solver, actor)) < 0.0051);
  }
  CHECK(lowest(points_of(solver, actor)) == within(0.005, 0.01));
}
