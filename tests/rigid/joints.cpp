#include <functional>

#include "bodies.h"

namespace {

using enum JointType;

JointState state_of(const Solver& solver, JointId joint) { return must(solver.joint_state(joint)); }

// A door of 12 kg, 1 m wide, which has a moment of 4 kg·m² about its hinge on the Y axis.
struct Door {
  explicit Door(const JointSettings& settings, float spin = 0)
      : body(must(solver.add_body({{{{0.5, 0, 0}}, {}, box_of({1, 2, 0.001F})},
                                   {12.0F},
                                   {0, 0, -spin * static_cast<float>(degree) / 2},
                                   {0, spin, 0}}))),
        joint(must(solver.add_joint({hinge, body, {}, {}, {0, 1, 0}, {}, settings}))) {}

  float angle_after(int steps) {
    run(solver, steps);
    return state_of(solver, joint).position;
  }

  Solver solver = must(Solver::create({.threads = 1}));
  ColliderId body;
  JointId joint;
};

double period_of(Solver& solver, const std::function<double()>& value) {
  std::vector<double> times;
  for (double last = value(); solver.time() < 8;) {
    solver.step();
    const double now = value();
    if (last > 0 && now <= 0) times.push_back(solver.time() + now / (last - now) / 60);
    last = now;
  }
  REQUIRE(times.size() > 2);
  return (times.back() - times[0]) / static_cast<double>(times.size() - 1);
}

}  // namespace

TEST_CASE("Pendulums keep time and their joints carry their weight") {
  const JointType type = GENERATE(distance, distance_range, ball, hinge);
  const float radius = GENERATE(0.01F, 0.3F);
  CAPTURE(type, radius);
  Solver solver = must(Solver::create(wakeful()));
  const DVec3 start = Quat::about({0, 0, 1}, 5) * DVec3{0, -1, 0};
  const ColliderId bob = drop(solver, ball_of(radius), {start}, 2);
  const bool turns = type == ball || type == hinge;
  const JointId joint = must(solver.add_joint(
      {type, bob, {}, turns ? DVec3{} : start, {0, 0, 1}, turns ? std::nullopt : std::optional(DVec3{})}));
  const double moment = 1 + (turns ? 0.4 * radius * radius : 0);
  CHECK(period_of(solver, [&] { return place_of(solver, bob).x; }) ==
        within(2 * std::numbers::pi * std::sqrt(moment / gravity), 0.002));
  CHECK(length(place_of(solver, bob)) == Approx(1).margin(1e-4));
  CHECK(state_of(solver, joint).force.y == within(2 * gravity, 0.01));
}

TEST_CASE("A fixed joint holds a beam level and reports the torque") {
  Solver solver = must(Solver::create());
  const ColliderId beam = drop(solver, box_of({2, 0.1F, 0.1F}), {{1, 0, 0}}, 50);
  const JointId joint = must(solver.add_joint({fixed, beam}));
  run(solver, 60);
  CHECK(length(place_of(solver, beam) - DVec3{1, 0, 0}) < 1e-4);
  CHECK(length(state_of(solver, joint).torque - Vec3{0, 0, 50 * 9.81F}) < 1);
  CHECK(state_of(solver, beam).asleep);
}

TEST_CASE("A slider runs down its axis to the end of its range") {
  Solver solver = must(Solver::create(wakeful()));
  const ColliderId body = drop(solver, box_of({1, 1, 1}), {{0, 0, 2}});
  const JointId joint = must(solver.add_joint({slider, body, {}, {}, {4, -3, 0}, {}, {.range = Range{-1, 4}}}));
  run(solver, 60);
  CHECK(state_of(solver, joint).position == within(0.3 * gravity, 0.005));
  run(solver, 60);
  CHECK(length(place_of(solver, body) - DVec3{3.2, -2.4, 2}) < 1e-3);
  CHECK(state_of(solver, body).pose.rotation.w == Approx(1));
}

TEST_CASE("A distance range is slack between its ends") {
  Solver solver = weightless();
  const float speed = GENERATE(-2.0F, 2.0F);
  const ColliderId body = drop(solver, ball_of(0.1F), {{2, 0, 0}}, 1, {speed, 0, 0});
  const JointId joint =
      must(solver.add_joint({distance_range, body, {}, {2, 0, 0}, {0, 1, 0}, DVec3{}, {.range = Range{1, 3}}}));
  run(solver, 15);
  CHECK(state_of(solver, joint).position == Approx(2 + speed / 4).margin(1e-4));
  run(solver, 45);
  CHECK(place_of(solver, body).x == Approx(2 + speed / 2).margin(1e-3));
}

TEST_CASE("A hinge stops at its range even past a whole turn") {
  const float spin = GENERATE(-400.0F, 400.0F);
  CHECK(Door({.range = Range{-30, 500}}, spin).angle_after(120) == Approx(spin < 0 ? -30 : 500).margin(0.1));
}

TEST_CASE("A ball joint keeps within its swing and its twist") {
  Solver solver = weightless();
  const ColliderId limb = drop(solver, must(Shape::capsule(0.05F, 0.4F)), {{0, 0.3, 0}});
  must(solver.add_joint({ball, limb, {}, {}, {0, 1, 0}, {}, {.swing = 40.0F, .twist = Range{-10, 25}}}));
  Random random(1);
  std::array<double, 3> extremes{};
  for (int step = 0; step < 600; ++step) {
    if (step % 20 == 0) must(solver.set_collider_velocity(limb, random.in_cube(2), random.in_cube(400)));
    solver.step();
    const Quat q = state_of(solver, limb).pose.rotation;
    const double twist = 2 * std::atan(q.y / q.w) / degree;
    extremes = {std::max(extremes[0], std::acos((q * Vec3{0, 1, 0}).y) / degree), std::min(extremes[1], twist),
                std::max(extremes[2], twist)};
  }
  CHECK(extremes[0] == Approx(40).margin(0.5));
  CHECK(extremes[1] == Approx(-10).margin(0.5));
  CHECK(extremes[2] == Approx(25).margin(0.5));
}

TEST_CASE("A motor gives its speed or its most force") {
  CHECK(Door({.motor = Motor{.speed = 200}}).angle_after(180) == within(600, 0.001));
  // Slow enough to sleep, and for a substep's turn to come near the rounding of a rotation.
  CHECK(Door({.motor = Motor{.speed = 0.2F}}).angle_after(180) == within(0.6, 0.03));
  CHECK(Door({.motor = Motor{.speed = 900, .max_force = 8}}).angle_after(60) * degree == within(1, 0.01));
  // With no speed it is friction.
  CHECK(Door({.motor = Motor{.max_force = 8}}, 90).angle_after(90) * degree ==
        within(std::pow(90 * degree, 2) / 4, 0.01));
}

TEST_CASE("A servo stops at its target without passing it") {
  Door door({.motor = Motor{60, 90.0F, GENERATE(10.0F, 1e6F)}});
  CHECK(door.angle_after(60) < 60.1F);
  for (int step = 0; step < 150; ++step) REQUIRE(door.angle_after(1) < 90.05F);
  CHECK(door.angle_after(1) == Approx(90).margin(0.05));
  CHECK(state_of(door.solver, door.body).asleep);
  must(door.solver.set_joint(door.joint, {.motor = Motor{120, -20.0F}}));
  CHECK(door.angle_after(90) == Approx(-20).margin(0.05));
}

TEST_CASE("A ball joint's motor holds a limb straight against gravity if it is strong enough") {
  const float torque = GENERATE(4.0F, 6.0F);
  Solver solver = must(Solver::create(wakeful()));
  const ColliderId limb = drop(solver, ball_of(0.1F), {{0.5, 0, 0}});
  must(solver.add_joint({ball, limb, {}, {}, {1, 0, 0}, {}, {.motor = Motor{0, 0.0F, torque}}}));
  run(solver, 60);
  CHECK((place_of(solver, limb).y > -0.001) == (torque > 0.5 * gravity));
}

TEST_CASE("Compliance and damping are physical on any number of substeps") {
  Solver solver = must(Solver::create(wakeful(GENERATE(5, 30))));
  const ColliderId bob = drop(solver, ball_of(0.1F), {{0, -1, 0}}, 2);
  const JointId joint =
      must(solver.add_joint({distance, bob, {}, {0, -1, 0}, {0, 1, 0}, DVec3{}, {.compliance = 0.01F}}));
  const double sag = 2 * gravity * 0.01;
  CHECK(period_of(solver, [&] { return place_of(solver, bob).y + 1 + sag; }) ==
        within(2 * std::numbers::pi * std::sqrt(0.02), 0.005));
  must(solver.set_joint(joint, {.compliance = 0.01F, .damping = 28}));
  run(solver, 120);
  CHECK(-1 - place_of(solver, bob).y == within(sag, 0.002));
  CHECK(Door({.angular_damping = 8}, 90).angle_after(30) == within(45 * (1 - std::exp(-1)), 0.01));
  Door sprung({.motor = Motor{.target = 0.0F, .compliance = 0.01F}}, 90);
  CHECK(period_of(sprung.solver, [&] { return sprung.angle_after(0); }) == within(2 * std::numbers::pi * 0.2, 0.005));
}

TEST_CASE("A joint breaks past its force or its torque and not under them") {
  const float share = GENERATE(0.9F, 1.1F);
  for (const JointSettings& settings :
       {JointSettings{.breaking_force = share * 12 * 9.81F}, JointSettings{.breaking_torque = share * 6 * 9.81F}}) {
    Door door(settings);
    run(door.solver, 30);
    CHECK(state_of(door.solver, door.joint).broken == (share < 1));
    CHECK((place_of(door.solver, door.body).y < -1) == (share < 1));
  }
}

TEST_CASE("A joint that starts outside its length is eased into it") {
  Solver solver = weightless();
  const ColliderId body = drop(solver, ball_of(0.1F), {{3, 0, 0}});
  must(solver.add_joint({distance, body, {}, {3, 0, 0}, {0, 1, 0}, DVec3{}, {.length = 1.0F}}));
  run(solver, 60);
  CHECK(place_of(solver, body).x == Approx(2).margin(0.01));
  run(solver, 70);
  CHECK(place_of(solver, body).x == Approx(1).margin(1e-4));
  CHECK(speed_of(solver, body) < 1e-3F);
}

TEST_CASE("Every joint keeps the momentum of two free bodies") {
  Random random(7);
  for (const JointType type : {distance, distance_range, ball, hinge, slider, fixed}) {
    CAPTURE(type);
    Solver solver = weightless();
    const Shape shape = box_of({0.3F, 0.5F, 0.8F});
    std::array<ColliderId, 2> ends;
    for (ColliderId& end : ends)
      end = must(solver.add_body({{{widen(random.in_cube(1)), Quat::from_degrees(random.in_cube(180))}, {}, shape},
                                  {random.between(1, 9)},
                                  random.in_cube(1),
                                  random.in_cube(90)}));
    must(solver.add_joint({type,
                           ends[0],
                           ends[1],
                           widen(random.in_cube(1)),
                           random.in_cube(1),
                           type <= distance_range ? std::optional(widen(random.in_cube(1))) : std::nullopt,
                           {.angular_damping = 0.1F}}));
    std::array<Momentum, 2> sums;
    for (Momentum& sum : sums) {
      for (const ColliderId end : ends) sum.add(solver, end, shape);
      run(solver, 120);
    }
    CHECK(length(sums[1].linear - sums[0].linear) < 1e-3);
    CHECK(length(sums[1].angular - sums[0].angular) < 0.005 * length(sums[0].angular));
    CHECK(sums[1].energy < sums[0].energy);
  }
}

TEST_CASE("A chain under thirty times the mass of a link hangs still and all but keeps its length") {
  Solver solver = must(Solver::create({.threads = 1}));
  ColliderId last;
  for (int i = 0; i <= 10; ++i) {
    const ColliderId link =
        drop(solver, must(Shape::capsule(0.03F, 0.25F)), {{0, -0.25 * i - 0.125, 0}}, i < 10 ? 1 : 30);
    must(solver.add_joint({ball, link, std::exchange(last, link), {0, -0.25 * i, 0}}));
  }
  run(solver, 240);
  CHECK(place_of(solver, last).y == within(-2.625, 0.005));
  CHECK(state_of(solver, last).asleep);
}

TEST_CASE("A joint follows a kinematic collider and goes when either end does") {
  Solver solver = must(Solver::create());
  const ColliderId hand = must(solver.add_collider({.shape = ball_of(0.3F)}));
  const ColliderId held = drop(solver, box_of({1, 0.2F, 0.2F}), {{0.5, 0, 0}});
  const JointId joint = must(solver.add_joint({fixed, hand, held}));
  run(solver, 60);
  REQUIRE(state_of(solver, held).asleep);
  must(solver.set_collider_velocity(hand, {0, 1, 0}, {0, 90, 0}));
  run(solver, 60);
  CHECK(length(place_of(solver, held) - DVec3{0, 1, -0.5}) < 1e-3);
  must(solver.remove_collider(GENERATE(false, true) ? hand : held));
  CHECK(solver.joint_state(joint).error().code == ErrorCode::stale_handle);
  solver.step();
}

TEST_CASE("A joint that makes no sense is refused by name") {
  Solver solver = weightless();
  const ColliderId body = drop(solver, ball_of(1), {});
  const auto fault = [&](const JointDefinition& joint) { return solver.add_joint(joint).error().key; };
  CHECK(fault({hinge}) == "a");
  CHECK(fault({hinge, body, body}) == "b");
  CHECK(fault({hinge, body, {}, {}, {}}) == "axis");
  CHECK(fault({distance, body}) == "anchor_b");
  CHECK(fault({.type = hinge, .a = body, .settings = {.range = Range{5, 1}}}) == "range");
  CHECK(fault({.type = hinge, .a = body, .settings = {.swing = 5.0F}}) == "swing");
  CHECK(fault({.type = fixed, .a = body, .settings = {.motor = Motor{}}}) == "motor");
  CHECK(fault({.type = slider, .a = body, .settings = {.motor = Motor{NAN}}}) == "motor.speed");
  CHECK(solver.add_joint({ball, body, {9, 9}}).error().code == ErrorCode::stale_handle);
}
