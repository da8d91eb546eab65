// Bodies with axes that are locked.
#include "frames.h"

TEST_CASE("A locked body keeps to its free axes, whatever pushes it") {
  const std::string pusher = GENERATE(as<std::string>(), "floor", "cloth", "chain", "soft rope", "water");
  const bool mirror = GENERATE(false, true);
  if (mirror && pusher == "floor") return;
  CAPTURE(pusher, mirror);
  Solver solver = must(Solver::create(wakeful()));
  Pose pose = {{0.3, 0.35, 0.45}, Quat::from_degrees({0, 0, 20})};
  const BodyProperties properties = {.mass = 2, .lock_position = {1, 0, 0}, .lock_rotation = {1, 0, 1}};
  const ColliderId plank = must(solver.add_body(
      {.collider = {pose, {}, box_of({0.6F, 0.1F, 0.3F})}, .properties = properties, .mirror = mirror}));
  if (pusher == "cloth") {
    const ActorId sheet = hang(solver, must(cook(damped(bare_sheet(16, 1), 2))));
    must(solver.attach({{sheet, "far"}}));
  } else if (pusher == "floor") {
    must(solver.add_collider({}));
  } else if (pusher == "water") {
    for (const Vec3 way : {Vec3{}, Vec3{0, 0, -90}, Vec3{0, 0, 90}, Vec3{90, 0, 0}, Vec3{-90, 0, 0}}) {
      const Quat turn = Quat::from_degrees(way);
      must(solver.add_collider({{DVec3{0.3, 0.2, 0.45} - widen(turn * Vec3{0, 0.4F, 0}), turn}}));
    }
    Blueprint water = {.type = ActorType::fluid, .properties = usual_properties(ActorType::fluid)};
    water.properties.fluid->spacing = 0.08F;
    must(solver.fill(must(solver.add_actor(must(cook(water)))), {{-0.1F, -0.2F, 0.05F}, {0.7F, 0.12F, 0.85F}}));
  } else {
    const Vec3 corner = narrow(pose.to_world({0.25F, 0.05F, 0}));
    const ActorId rope =
        hang_strand(solver, damped(bare_rope(corner + Vec3{0.3F, 0.5F, 0}, corner, 8, pusher == "chain"), 2));
    must(solver.attach({.selection = {rope, "end"}, .collider = plank}));
  }
  Vec3 velocity;
  for (int frame = 0; frame < 120; ++frame) {
    if (mirror) must(solver.mirror_body(plank, pose, velocity, {}));
    solver.step();
    if (mirror) {
      const BodyImpulse impulse = must(solver.take_impulse(plank));
      REQUIRE(impulse.linear.x == 0);
      velocity += impulse.linear / 2 + Vec3{0, -9.81F / 60, 0};
      pose = {pose.position + widen(velocity) / 60.0, state_of(solver, plank).pose.rotation};
    }
    const Pose now = state_of(solver, plank).pose;
    REQUIRE(now.position.x == Approx(0.3).margin(1e-4));
    REQUIRE((now.rotation * Vec3{1, 0, 0}).y == Approx(std::sin(20 * degree)).margin(1e-3));
    REQUIRE(length(now.position - DVec3{0.3, 0.2, 0.45}) < 0.7);
  }
  if (pusher == "floor")
    CHECK(place_of(solver, plank).y ==
          Approx(0.3 * std::sin(20 * degree) + 0.05 * std::cos(20 * degree)).margin(0.003));
}
