// Cloth that has crossed, or has been pressed through a mesh, comes back.
#include "cloth_trials.h"
#include "figures.h"
#include "test.h"

namespace {

ClothTrial weightless_trial(std::uint64_t seed) {
  SolverDefinition definition = wakeful();
  definition.settings.gravity = {};
  return ClothTrial(seed, definition);
}

// Returns the greatest speed of any particle on the way.
double run_until_clear(ClothTrial& trial, int most_steps) {
  REQUIRE(trial.crossings() > 0);
  double fastest = 0;
  for (int step = 0; step < most_steps && trial.crossings() != 0; ++step) {
    const Points before = points_of(trial.solver, trial.actors.back());
    trial.solver.step();
    fastest = std::max(fastest, 60 * farthest_move(before, points_of(trial.solver, trial.actors.back())));
  }
  CHECK(trial.crossings() == 0);
  return fastest;
}

}  // namespace

TEST_CASE("A bump that starts through a sheet draws back within a second, calmly, and then collides") {
  ClothTrial trial = weightless_trial(GENERATE(1U, 2U, 3U));
  Blueprint dome = cotton_square(15);
  const Vec3 top = trial.nudge(0.15F);
  for (Vec3& p : dome.mesh.positions)
    p.y = 0.12F * (std::exp(-30 * ((p.x - top.x) * (p.x - top.x) + (p.z - top.z) * (p.z - top.z))) - 0.4F);
  dome.groups.clear();
  const ActorId flat = trial.add(cotton_square(14), {});
  const ActorId domed = trial.add(dome, {});
  CHECK(run_until_clear(trial, 60) < 1.5);
  CHECK(centre_of(points_of(trial.solver, domed)).y < centre_of(points_of(trial.solver, flat)).y);

  must(trial.solver.add_velocity(domed, {0, 2, 0}));
  run(trial.solver, 30);
  CHECK(trial.crossings() == 0);
  CHECK(centre_of(points_of(trial.solver, flat)).y > 0.1);
}

TEST_CASE("Sheets that start through each other at any angle slide apart") {
  ClothTrial trial = weightless_trial(GENERATE(range(1U, 7U)));
  trial.add(cotton_square(10, 0.6F), {});
  trial.add(cotton_square(11, GENERATE(0.3F, 0.6F)), widen(trial.nudge(0.03F)), Vec3{60, 0, 0} + trial.nudge(30));
  CHECK(run_until_clear(trial, 120) < 2.5);
}

TEST_CASE("Sheets that fall to the floor in an X come apart there", "[cpu]") {
  ClothTrial trial(GENERATE(1U, 2U, 3U));
  must(trial.solver.add_collider({}));
  for (const float tilt : {-30.0F, 30.0F})
    trial.add(cotton_square(13, 0.8F), widen(Vec3{0, 0.3F, 0} + trial.nudge(0.02F)), Vec3{tilt, 0, 0} + trial.nudge(4));
  run_until_clear(trial, 150);
}

TEST_CASE("A strip that starts in a loop through itself comes undone", "[cpu]") {
  ClothTrial trial = weightless_trial(GENERATE(1U, 2U));
  Blueprint strip = {.mesh = make_sheet(5, 41, 0.1F, 1), .properties = preset(Fabric::cotton)};
  const float drift = 0.04F + trial.nudge(0.01F).x;
  for (Vec3& p : strip.mesh.positions) {
    const float t = 2.6F * p.z - 1.3F;
    p = {p.x + drift * t / 2, 0.2F * t * t, 0.2F * t * (t * t - 1)};
  }
  trial.add(strip, {});
  CHECK(run_until_clear(trial, 120) < 2.5);
}

TEST_CASE("A corner that is dragged through its own cloth comes back when it is let go", "[cpu]") {
  ClothTrial trial = weightless_trial(0);
  Blueprint sheet = cotton_square(13, 0.6F);
  sheet.groups.push_back({"corner", Box{{0.299F, -1, 0.299F}, {1, 1, 1}}});
  sheet.groups.push_back({"half", Box{{-1, -1, -1}, {0, 1, 1}}});
  sheet.properties.material.damping = 2;
  const ActorId actor = trial.add(sheet, {});
  must(trial.solver.attach({{actor, "half"}}));
  const AttachmentId hand = must(trial.solver.attach({{actor, "corner"}}));
  for (int step = 1; step <= 60; ++step) {
    const double share = step / 60.0;
    must(trial.solver.move_attachment(
        hand, {{-0.41 * std::min(1.5 * share, 1.0), 0.6 * share * (0.9 - share), -0.12 * share}}));
    trial.solver.step();
  }
  must(trial.solver.detach(hand));
  run_until_clear(trial, 120);
}

TEST_CASE("A tangle that attachments hold in place comes to rest", "[cpu]") {
  ClothTrial trial = weightless_trial(0);
  Blueprint sheet = cotton_square(9, 0.5F);
  sheet.groups.push_back({"far", Box{{0.249F, -1, -1}, {1, 1, 1}}});
  sheet.properties.material.damping = 4;
  for (const float turn : {0.0F, 80.0F}) {
    const ActorId actor = trial.add(sheet, {0.01, 0, turn / 4000}, {turn, 0, 0});
    for (const char* group : {"edge", "far"}) must(trial.solver.attach({{actor, group}}));
  }
  run(trial.solver, 420);
  const Points before = points_of(trial.solver, trial.actors[0]);
  trial.solver.step();
  CHECK(trial.crossings() > 0);
  CHECK(60 * farthest_move(before, points_of(trial.solver, trial.actors[0])) < 0.02);
}

TEST_CASE("Cloth that is pressed through a mesh comes back on the side that it went in", "[cpu]") {
  const double side = GENERATE(1, -1);
  const bool floor_is_first = GENERATE(false, true);
  const double depth = GENERATE(0.02, 0.08);
  CAPTURE(side, floor_is_first, depth);
  SolverDefinition definition = wakeful();
  definition.settings.gravity = definition.settings.gravity * static_cast<float>(side);
  ClothTrial trial(0, definition);
  const ColliderDefinition floor = {{{-2, 0, -2}}, {}, must(Shape::mesh(make_sheet(5, 5, 4, 4)))};
  if (floor_is_first) must(trial.solver.add_collider(floor));
  const ColliderId foot = must(trial.solver.add_collider({{{0, side * 0.2, 0}}, {}, must(Shape::sphere(0.15F))}));
  if (!floor_is_first) must(trial.solver.add_collider(floor));
  const ActorId rug = trial.add(cotton_square(15, 0.6F), {0.01, side * 0.005, 0.02});
  for (int step = 0; step < 70; ++step) {
    must(trial.solver.move_collider(foot, {{0, side * (0.15 - depth + std::abs(step - 20) * (0.05 + depth) / 20), 0}}));
    trial.solver.step();
  }
  for (const DVec3 point : points_of(trial.solver, rug)) REQUIRE(side * point.y > 0.004);
}

TEST_CASE("Sheets in the same place, or layers a hair apart, part and hang like any others", "[cpu]") {
  ClothTrial trial;
  Blueprint sheet = cotton_square(15, 0.8F);
  sheet.groups.clear();
  const int count = GENERATE(1, 2, 4);
  if (count == 1) append_mesh(sheet.mesh, Mesh(sheet.mesh), {0, 1e-4F, 0});
  for (int i = 0; i < count; ++i) trial.add(sheet, {0, 0.45, 0});
  must(trial.solver.add_collider({{{0, 0.25, 0}}, {}, must(Shape::sphere(0.15F))}));
  run(trial.solver, 50);
  CHECK(trial.crossings() == 0);
  // Their corners are 0.57 m from the top of the ball.
  for (const ActorId actor : trial.actors) CHECK(lowest(points_of(trial.solver, actor)) < 0.05);
}
