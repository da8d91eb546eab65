// Ropes under the direct solver.
#include "strands.h"

TEST_CASE("A light rope swings a tonne without stretching or gaining energy") {
  const auto segments = GENERATE(3U, 100U);
  Solver solver = must(Solver::create(wakeful()));
  const ActorId rope = hang_strand(solver, bare_rope({}, {10, 0, 0}, segments));
  const ColliderId load = hang_weight(solver, rope, "end", 1000);
  double worst = 0;
  double top = -10;
  float tension = 0;
  for (int frame = 0; frame < 240; ++frame) {
    solver.step();
    worst = std::max(worst, length(place_of(solver, load)) / 10 - 1);
    // It passes the bottom at 1.87 s. Nothing damps the rope's own ringing, so that is averaged out.
    if (frame >= 108 && frame < 116) tension += strand_of(solver, rope).tension / 8;
    if (frame > 200) top = std::max(top, place_of(solver, load).y);
  }
  CHECK(worst < 1e-4);
  CHECK(top == Approx(-0.005).margin(0.005));
  CHECK(tension == within(3 * 1000 * gravity, 0.005));
}

TEST_CASE("An elastic rope stretches by Hooke's law under a chain") {
  Blueprint blueprint = damped(bare_rope({}, {0, -2, 0}, 20), 1);
  blueprint.properties.constraints.distance = DistanceSettings{.stiffness = 2e4F};
  Solver solver = must(Solver::create(wakeful()));
  const ActorId rope = hang_strand(solver, blueprint);
  must(solver.set_body_properties(hang_weight(solver, rope, "end", 100), {.mass = 100.0F, .damping = 15}));
  run(solver, 120);
  CHECK(strain_of(solver, rope) == within(100.1 * gravity / 2e4, 0.01));
  CHECK(sample_at(solver, rope, 1).tension == within(100.1 * gravity, 0.01));
}

TEST_CASE("A rope held at both ends hangs as a catenary and sleeps") {
  Solver solver = must(Solver::create({.threads = 1}));
  const ActorId rope = hang_strand(solver, damped(bare_rope({}, {2.3504F, 0, 0}, 60), 4));
  // With the parameter a = 1, a span of 2 takes 2 sinh 1 of rope, and sags by cosh 1 − 1.
  const AttachmentId end = must(solver.attach({{rope, "end"}}));
  for (int frame = 1; frame <= 300; ++frame) {
    must(solver.move_attachment(end, {{-0.3504 * std::min(frame / 30.0, 1.0), 0, 0}}));
    solver.step();
  }
  CHECK(lowest(points_of(solver, rope)) == within(1 - std::cosh(1.0), 0.005));
  CHECK(sample_at(solver, rope, 1.1752F).tension == within(0.1 * gravity, 0.02));
  CHECK(must(solver.actor_state(rope)).asleep);
}

TEST_CASE("A rope that is pulled past its length stays straight and still and recovers") {
  Solver solver = must(Solver::create(wakeful()));
  const ActorId rope = hang_strand(solver, bare_rope({}, {2, 0, 0}, 40));
  const AttachmentId end = must(solver.attach({{rope, "end"}}));
  const double pull = GENERATE(0.0, 1e-3, 1.0);
  for (int frame = 1; frame <= 90; ++frame) {
    must(solver.move_attachment(end, {{pull * std::min(frame / 20.0, 1.0), 0, 0}}));
    solver.step();
  }
  CHECK(lowest(points_of(solver, rope)) > -0.003);
  CHECK(fastest_of(solver, rope) < 0.05F);
  for (int frame = 1; frame <= 60; ++frame) {
    must(solver.move_attachment(end, {{pull - (pull + 0.3) * std::min(frame / 50.0, 1.0), 0, 0}}));
    solver.step();
  }
  CHECK(std::abs(strain_of(solver, rope)) < 1e-3);
  CHECK(fastest_of(solver, rope) < 5);
}

TEST_CASE("A slack rope that is jerked taut stops a heavy load and does not throw it back") {
  Random random(GENERATE(1U, 2U, 3U));
  Blueprint blueprint = bare_rope({}, {0.5F, 0, 0}, 50);
  blueprint.path.points.insert(blueprint.path.points.begin() + 1, {Vec3{0.25F, -2, 0} + random.in_cube(0.2F)});
  Solver solver = must(Solver::create(wakeful()));
  const ActorId rope = hang_strand(solver, blueprint);
  const ColliderId load = hang_weight(solver, rope, "end", 500);
  const double whole = strand_of(solver, rope).rest_length;
  double furthest = 0;
  double top = -10;
  for (int frame = 0; frame < 150; ++frame) {
    solver.step();
    furthest = std::max(furthest, length(place_of(solver, load)));
    if (frame > 80) top = std::max(top, place_of(solver, load).y);
  }
  CHECK(furthest == within(whole, 0.005));
  CHECK(top < -0.9 * whole);
}

TEST_CASE("A rope goes slack and does not hold up a load that is thrown along it") {
  Solver solver = must(Solver::create(wakeful()));
  const ActorId rope = hang_strand(solver, bare_rope({}, {0, -3, 0}, 30));
  const ColliderId load = hang_weight(solver, rope, "end", 20, {0, 5, 0});
  run(solver, 30);
  CHECK(place_of(solver, load).y + 3 == within(25 / (2 * gravity), 0.03));
  run(solver, 90);
  // It hangs again, and does not hop on the twanging rope.
  for (int frame = 0; frame < 30; ++frame) {
    CHECK(length(place_of(solver, load)) == within(3, 0.005));
    run(solver, 1);
  }
}

TEST_CASE("A chain between two bodies keeps their momentum") {
  Solver solver = weightless();
  const ActorId rope = must(solver.add_actor(must(cook(bare_rope({}, {2, 0, 0}, 20)))));
  const std::array bodies = {hang_weight(solver, rope, "start", 30, {-1, 2, 0}),
                             hang_weight(solver, rope, "end", 200, {1, 0, 1})};
  const auto measure = [&] {
    Momentum sum;
    sum.add(solver, rope);
    for (const ColliderId body : bodies) sum.add(solver, body, ball_of(0.05F));
    return sum;
  };
  const Momentum before = measure();
  run(solver, 120);
  CHECK(length(measure().linear - before.linear) < 1e-3 * length(before.linear));
  CHECK(length(measure().angular - before.angular) < 2e-3 * length(before.angular));
  CHECK(measure().energy < before.energy);
}

TEST_CASE("A light hook carries a tonne from a rope and its joint reads the weight") {
  Solver solver = must(Solver::create(wakeful()));
  const ActorId rope = hang_strand(solver, bare_rope({}, {0, -3, 0}, 30));
  const ColliderId hook = drop(solver, box_of({0.05F, 0.2F, 0.05F}), {{0, -3.1, 0}}, 0.5F);
  const ColliderId load = drop(solver, box_of({0.5F, 0.5F, 0.5F}), {{0, -3.5, 0}}, 1000, {0.5F, 0, 0});
  const AttachmentId pin = must(solver.attach({{rope, "end"}, {}, 0, {}, hook}));
  const JointId joint = must(solver.add_joint({JointType::ball, load, hook, {0, -3.2, 0}}));
  run(solver, 180);
  CHECK(length(place_of(solver, load)) == within(3.5, 0.002));
  CHECK(speed_of(solver, hook) < 0.6F);
  CHECK(must(solver.joint_state(joint)).force.y == within(1000 * gravity, 0.03));
  CHECK(must(solver.attachment_state(pin)).force.y == within(1000.5 * gravity, 0.03));
}

TEST_CASE("A tonne that lands on a light pallet on ropes rests there") {
  Solver solver = must(Solver::create(wakeful()));
  const ColliderId pallet = drop(solver, box_of({1, 0.05F, 1}), {}, 8);
  std::vector<ActorId> ropes;
  for (const DVec3 corner : {DVec3{0.45, 0, 0.45}, {-0.45, 0, 0.45}, {0, 0, -0.45}}) {
    ropes.push_back(hang_strand(solver, bare_rope({0, 2, 0}, {}, 10), {corner}));
    must(solver.attach({{ropes.back(), "end"}, {}, 0, {}, pallet}));
  }
  const ColliderId load =
      drop(solver, GENERATE(false, true) ? ball_of(0.2F) : box_of({0.4F, 0.4F, 0.4F}), {{0, 0.4, 0}}, 1000);
  run(solver, 60);
  CHECK(length(place_of(solver, pallet)) < 2e-3);
  CHECK(place_of(solver, load).y == Approx(0.225).margin(1e-3));
  CHECK(strand_of(solver, ropes[2]).tension == within(504 * gravity, 0.01));
}

TEST_CASE("Heavy loads that snatch a rope round a post gain no energy") {
  Random random(GENERATE(11U, 12U, 13U, 14U));
  Solver solver = must(Solver::create(wakeful()));
  const float radius = random.between(0.05F, 0.2F);
  must(solver.add_collider({along_z(), {random.between(0, 0.6F)}, must(Shape::cylinder(radius, 3))}));
  const ActorId rope = must(solver.add_actor(must(cook(wrapped_rope(radius + 0.08F, 1.5F, 1, 0.06F)))));
  const std::array loads = {hang_weight(solver, rope, "start", 200, random.in_cube(1)),
                            hang_weight(solver, rope, "end", 200, random.in_cube(1))};
  double least = 1e9;
  double gain = 0;
  for (int frame = 0; frame < 40; ++frame) {
    solver.step();
    double head = 0;
    for (const ColliderId load : loads)
      head += (place_of(solver, load).y + std::pow(speed_of(solver, load), 2) / (2 * gravity)) / 2;
    gain = std::max(gain, head - (least = std::min(least, head)));
  }
  CHECK(gain < 0.03);
  CHECK(highest(points_of(solver, rope)) == Approx(radius + 0.01).margin(0.01));
}

TEST_CASE("Stitched ropes carry a load as one") {
  Solver solver = must(Solver::create(wakeful()));
  const ActorId upper = hang_strand(solver, bare_rope({}, {0, -1, 0}, 10));
  const ActorId lower = must(solver.add_actor(must(cook(bare_rope({0, -1, 0}, {0, -2, 0}, 10)))));
  const float compliance = GENERATE(0.0F, 1e-5F);
  must(solver.stitch({{upper, "end"}, {lower, "start"}, compliance}));
  const ColliderId load = hang_weight(solver, lower, "end", 500);
  must(solver.set_body_properties(load, {.mass = 500.0F, .damping = 20}));
  run(solver, 90);
  CHECK(-place_of(solver, load).y - 2 == Approx(500 * gravity * compliance).margin(5e-4));
}

TEST_CASE("A rope over a pulley carries 100 kg on each side") {
  const bool turns = GENERATE(false, true);
  Solver solver = must(Solver::create(wakeful()));
  const Shape wheel = must(Shape::cylinder(0.2F, 0.3F));
  if (turns) {
    must(solver.add_joint({JointType::hinge, drop(solver, wheel, along_z(), 2), {}, {}, {0, 0, 1}}));
  } else {
    must(solver.add_collider({along_z(), {0}, wheel}));
  }
  const ActorId rope = must(solver.add_actor(must(cook(wrapped_rope(0.2F, 0.5F, 2, 0.05F)))));
  const ColliderId light = hang_weight(solver, rope, "start", 100);
  const ColliderId heavy = hang_weight(solver, rope, "end", 110);
  double worst = 0;
  for (int frame = 0; frame < 120; ++frame) {
    solver.step();
    worst = std::max(worst, strain_of(solver, rope));
  }
  CHECK(worst < 1e-3);
  // Atwood's machine. The wheel adds half its mass.
  const double fall = 10 * gravity / (210.5 + (turns ? 1 : 0)) * 2;
  CHECK(-2 - place_of(solver, heavy).y == within(fall, 0.02));
  CHECK(place_of(solver, light).y + 2 == within(fall, 0.02));
  CHECK(highest(points_of(solver, rope)) == Approx(0.21).margin(0.002));
}

TEST_CASE("A rope round a post grips as the capstan equation says") {
  const float turns = GENERATE(0.5F, 1.5F);
  const float share = GENERATE(0.9F, 1.1F);
  const float friction = 0.25F;
  Solver solver = must(Solver::create(wakeful()));
  must(solver.add_collider({along_z(), {friction}, must(Shape::cylinder(0.1F, 1))}));
  Blueprint blueprint = wrapped_rope(0.1F, turns, 1, 0.03F);
  blueprint.properties.material.contact.friction = friction;
  const ActorId rope = must(solver.add_actor(must(cook(blueprint))));
  hang_weight(solver, rope, "start", 10);
  const ColliderId heavy =
      hang_weight(solver, rope, "end", 10 * share * std::exp(friction * turns * 2 * std::numbers::pi_v<float>));
  run(solver, 30);
  const double settled = place_of(solver, heavy).y;
  run(solver, 45);
  CAPTURE(turns, share, settled);
  if (share < 1) CHECK(settled - place_of(solver, heavy).y < 0.002);
  if (share > 1) CHECK(settled - place_of(solver, heavy).y > 0.1);
}

TEST_CASE("A loaded rope hangs over the edges of every shape") {
  const Mesh block = box_of({0.3F, 0.3F, 0.3F}).to_mesh();
  const std::array shapes = {box_of({0.3F, 0.3F, 0.3F}), must(Shape::capsule(0.15F, 0.3F)), must(Shape::mesh(block)),
                             must(Shape::hull(block.positions)), must(Shape::distance_field(block, 16))};
  const auto kind = GENERATE(0U, 1U, 2U, 3U, 4U);
  CAPTURE(kind);
  Solver solver = must(Solver::create(wakeful()));
  must(solver.add_collider({along_z(), {}, shapes[kind]}));
  const ActorId rope = must(solver.add_actor(must(cook(wrapped_rope(0.22F, 0.5F, 0.5F, 0.09F)))));
  const std::array loads = {hang_weight(solver, rope, "start", 50), hang_weight(solver, rope, "end", 50)};
  for (const ColliderId load : loads) must(solver.set_body_properties(load, {.mass = 50.0F, .damping = 5}));
  run(solver, 120);
  CHECK(std::abs(strain_of(solver, rope)) < 1e-3);
  CHECK(fastest_of(solver, rope) < 0.05F);
  double nearest = 1;
  for (float at = 0.5F; at < 1.2F; at += 0.01F)
    nearest = std::min<double>(
        nearest, solver.nearest(sample_at(solver, rope, at).pose.position, 1, {.actors = false}).distance);
  CHECK(nearest == Approx(0.01).margin(0.001));
}

TEST_CASE("A knot holds when it is pulled tight") {
  Blueprint blueprint = damped(bare_rope({}, {}, 1), 2);
  blueprint.properties.material.self_collision = true;
  blueprint.properties.constraints.bend = BendSettings{.stiffness = 1e-4F};
  blueprint.path = {.points = {{{0, 0.4F, 0}}}, .spacing = GENERATE(0.013F, 0.022F)};
  // Most of a trefoil.
  for (int i = -5; i <= 5; ++i) {
    const float t = static_cast<float>(i) * 0.45F;
    blueprint.path.points.push_back(
        {Vec3{std::cos(t) - 2 * std::cos(2 * t), std::sin(t) + 2 * std::sin(2 * t), std::sin(3 * t) * 1.2F} * 0.035F});
  }
  blueprint.path.points.push_back({{0, -0.4F, 0}});
  Solver solver = must(Solver::create(wakeful()));
  const ActorId rope = hang_strand(solver, blueprint);
  const ColliderId load = hang_weight(solver, rope, "end", 50);
  must(solver.set_body_properties(load, {.mass = 50.0F, .damping = 8}));
  run(solver, 120);
  // A tight overhand knot takes ten diameters of rope (Pieranski et al. 2001).
  const Points points = points_of(solver, rope);
  const double taken = strand_of(solver, rope).rest_length - length(points.back() - points.front());
  CHECK(taken / 0.02 == Approx(11).margin(2));
  CHECK(std::abs(strain_of(solver, rope)) < 2e-3);
  run(solver, 120);
  CHECK(speed_of(solver, load) < 0.005F);
}

TEST_CASE("A chain rope on a floor rests and reports its weight and drags with its friction") {
  Solver solver = with_floor(wakeful(), {0.5F});
  const ActorId rope =
      must(solver.add_actor(must(cook(bare_rope({0, 0.1F, 0}, {2, 0.1F, 0}, 20))), {.report_contacts = true}));
  run(solver, 40);
  CHECK(fastest_of(solver, rope) < 1e-3F);
  REQUIRE(solver.events().size() == 1);
  CHECK(solver.events()[0].impulse.y * 60 == within(0.2 * gravity, 0.02));
  must(solver.add_velocity(rope, {2, 0, 0}));
  run(solver, 40);
  CHECK(tip_of(solver, rope).x - 2 == within(4 / gravity, 0.05));
}
