// Mass, free flight, forces, sleep, and what game code does to bodies.
#include "bodies.h"
#include "shapes.h"

namespace {

double moment_about(const MassProperties& mass, Vec3 axis) {
  const Vec3 own = mass.axes.inverse() * axis;
  return own.x * own.x * mass.moments.x + own.y * own.y * mass.moments.y + own.z * own.z * mass.moments.z;
}

}  // namespace

TEST_CASE("Mass and inertia are those of the points that fill the shape") {
  const std::array<PlacedShape, 2> parts = {
      {{box_of({0.2F, 0.5F, 0.3F}), {{0.3, 0.1, 0}, Quat::from_degrees({20, 30, 0})}},
       {must(Shape::capsule(0.1F, 0.4F)), {{-0.3, 0, 0.1}, Quat::from_degrees({70, 0, 10})}}}};
  const std::vector<Vec3> wedge = {
      {-0.5F, 0, 0}, {0.5F, 0, 0.1F}, {0, 0.5F, 0}, {0.1F, 0.2F, 0.5F}, {0.3F, -0.4F, 0.3F}};
  const Shape shape = GENERATE_COPY(solid("sphere"), solid("capsule"), solid("box"), solid("cylinder"),
                                    must(Shape::hull(wedge)), must(Shape::compound(parts)));
  Solver solver = weightless();
  must(solver.add_collider({.shape = shape}));
  Random random(1);
  Points tried(60000);
  for (DVec3& point : tried) point = widen(random.in_cube(0.55F));
  Points inside;
  for (const DVec3 point : tried) {
    if (solver.nearest(point, 0)) inside.push_back(point);
  }
  const MassProperties mass = must(mass_properties(shape, {.density = 500}));
  CHECK(mass.mass == within(500 * 1.331 * static_cast<double>(inside.size()) / 60000, 0.05));
  CHECK(length(widen(mass.centre) - centre_of(inside)) < 0.015);
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, normalized(Vec3{1, 1, 1}), normalized(Vec3{0, 1, -1})}) {
    double sum = 0;
    for (const DVec3 point : inside) sum += std::pow(length(cross(point - widen(mass.centre), widen(axis))), 2);
    CHECK(moment_about(mass, axis) / mass.mass == within(sum / static_cast<double>(inside.size()), 0.05));
  }
}

TEST_CASE("A body flies as gravity says as well at 100 km as at the centre") {
  Solver solver = must(Solver::create(wakeful()));
  const DVec3 start = GENERATE(DVec3{}, DVec3{1e5, 1e5, -1e5});
  const ColliderId body = drop(solver, solid("compound"), {start}, 3, {2, 5, 0});
  run(solver, 60);
  CHECK(length(place_of(solver, body) - start - DVec3{2, 5 - gravity / 2, 0}) < 0.01);
}

TEST_CASE("A tumbling body keeps its angular momentum and energy and flips about its middle axis") {
  Solver solver = weightless();
  const Shape book = box_of({0.1F, 0.5F, 1});
  const ColliderId body = must(solver.add_body({{{}, {}, book}, {2.0F}, {}, {2, 600, 0}}));
  Momentum before;
  before.add(solver, body, book);
  float lowest_up = 1;
  for (int step = 0; step < 600; ++step) {
    solver.step();
    lowest_up = std::min(lowest_up, (state_of(solver, body).pose.rotation * Vec3{0, 1, 0}).y);
  }
  Momentum after;
  after.add(solver, body, book);
  CHECK(length(after.angular - before.angular) < 2e-3 * length(before.angular));
  CHECK(after.energy == within(before.energy, 4e-3));
  CHECK(lowest_up < -0.95F);
}

TEST_CASE("A spinning top precesses at the textbook rate") {
  Solver solver = must(Solver::create(wakeful()));
  const ColliderId top = must(solver.add_body(
      {{{{0.1, 0, 0}, Quat::about({0, 0, 1}, 90)}, {}, must(Shape::cylinder(0.2F, 0.02F))}, {1.0F}, {}, {6000, 0, 0}}));
  must(solver.add_joint({JointType::ball, top}));
  run(solver, 120);
  const DVec3 place = place_of(solver, top);
  CHECK(std::atan2(-place.z, place.x) == within(2 * gravity * 0.1 / (0.02 * 6000 * degree), 0.05));
  CHECK(place.y > -0.01);
}

TEST_CASE("A steady force gives the same speed at any frame rate") {
  Solver solver = weightless();
  const int rate = GENERATE(30, 60, 144);
  const ColliderId body = drop(solver, ball_of(0.5F), {}, 4);
  for (int frame = 0; frame < rate; ++frame) {
    must(solver.add_force(body, {8, 0, 0}));
    must(solver.add_torque(body, {0, 0.4F, 0}));
    solver.advance(1.0 / rate);
  }
  run(solver, 10);
  CHECK(state_of(solver, body).velocity.x == within(2, 1e-3));
  CHECK(state_of(solver, body).spin.y * degree == within(1, 1e-3));
}

TEST_CASE("An impulse off the centre of mass sets a body moving and turning") {
  Solver solver = weightless();
  const ColliderId body = must(solver.add_body(
      {{{}, {}, ball_of(1)}, {.mass = 2.0F, .centre_of_mass = Vec3{0.5F, 0, 0}, .inertia = Vec3{1, 2, 4}}}));
  must(solver.add_impulse(body, {0, 6, 0}, DVec3{1.5, 0, 0}));
  CHECK(state_of(solver, body).velocity.y == Approx(3));
  CHECK(state_of(solver, body).spin.z * degree == within(1.5, 1e-5));
  run(solver, 60);
  CHECK(length(state_of(solver, body).centre_of_mass - DVec3{0.5, 3, 0}) < 1e-4);
  CHECK(place_of(solver, body).x == Approx(0.5 - 0.5 * std::cos(1.5)).margin(1e-3));
}

TEST_CASE("Damping and gravity's scale and zones act on bodies") {
  Solver solver = must(Solver::create(wakeful()));
  const ColliderId damped = must(solver.add_body(
      {{{}, {}, ball_of(0.1F)}, {.damping = 2, .spin_damping = 1, .gravity_scale = 0}, {1, 0, 0}, {0, 90, 0}}));
  const ColliderId lifted = drop(solver, ball_of(0.1F), {{100, 0, 0}});
  must(solver.add_zone({.position = {100, 0, 0}, .radius = 20, .strength = 11.81F}));
  run(solver, 60);
  CHECK(length(state_of(solver, damped).velocity) == within(std::exp(-2), 1e-3));
  CHECK(state_of(solver, damped).spin.y == within(90 * std::exp(-1), 1e-3));
  CHECK(state_of(solver, lifted).velocity.y == within(2, 1e-3));
}

TEST_CASE("A pile sleeps by itself and wakes for whatever affects it") {
  Solver solver = must(Solver::create());
  const ColliderId floor = must(solver.add_collider({}));
  const ColliderId lower = drop(solver, box_of({1, 1, 1}), {{0, 0.5, 0}});
  const ColliderId upper = drop(solver, box_of({1, 1, 1}), {{0, 1.5, 0}});
  const ColliderId roller = drop(solver, ball_of(0.5F), {{0, 0.5, 5}}, 1, {0, 0, 1});
  run(solver, 60);
  REQUIRE(state_of(solver, upper).asleep);
  REQUIRE(!state_of(solver, roller).asleep);
  const DVec3 before = place_of(solver, upper);
  SECTION("a blow") { drop(solver, ball_of(0.2F), {{-3, 2, 0}}, 5, {15, 0, 0}); }
  SECTION("an impulse") { must(solver.add_impulse(lower, {0, 12, 0})); }
  SECTION("losing its floor") { must(solver.remove_collider(floor)); }
  SECTION("losing its support") { must(solver.remove_collider(lower)); }
  SECTION("its support jumping") { must(solver.teleport_collider(lower, {{9, 0.5, 0}})); }
  SECTION("a new filter") { must(solver.set_filter(lower, {2, 2})); }
  SECTION("a kinematic collider") {
    must(solver.set_collider_velocity(must(solver.add_collider({{{-1.5, 1.5, 0}}, {}, ball_of(0.3F)})), {4, 0, 0}));
  }
  SECTION("new gravity") { must(solver.set_settings({.gravity = {0, 5, 0}})); }
  run(solver, 30);
  CHECK(length(place_of(solver, upper) - before) > 0.3);
}

TEST_CASE("Bodies answer queries and give events and set off triggers") {
  Solver solver = with_floor({});
  const ColliderId trigger = must(solver.add_collider({.pose = {{0, 2, 0}}, .shape = ball_of(0.3F), .trigger = true}));
  const ColliderId under = drop(solver, box_of({1, 1, 1}), {{0, 0.5, 0}}, 10);
  const ColliderId body = must(
      solver.add_body({.collider = {{{0.1, 3, 0}}, {}, ball_of(0.1F)}, .properties = {2.0F}, .report_contacts = true}));
  std::vector<std::pair<bool, EventPhase>> story;
  DVec3 total;
  for (int step = 0; step < 60; ++step) {
    solver.step();
    for (const ContactEvent& event : solver.events()) {
      REQUIRE(std::pair(event.a.collider, event.b.collider) ==
              (event.trigger ? std::pair(trigger, body) : std::pair(body, under)));
      if (event.phase != EventPhase::stay) story.emplace_back(event.trigger, event.phase);
      total += widen(event.impulse);
    }
  }
  CHECK(story == decltype(story){{true, EventPhase::begin}, {true, EventPhase::end}, {false, EventPhase::begin}});
  CHECK(total.y == within(2 * gravity, 0.01));
  CHECK(length(solver.events()[0].point - DVec3{0.1, 1, 0}) < 0.005);
  const Hit hit = solver.cast_ray({{0.1, 5, 0}});
  CHECK(hit.thing.collider == body);
  CHECK(hit.distance == Approx(3.8).margin(0.005));
  run(solver, 60);
  REQUIRE(state_of(solver, body).asleep);
  CHECK(solver.events().size() == 1);
}

TEST_CASE("The bodies of an aggregate ignore each other and go with it") {
  Solver solver = with_floor();
  const AggregateId family = solver.add_aggregate();
  const ColliderId first = must(solver.add_body({{{{0, 0.5, 0}}, {}, ball_of(0.5F)}}, family));
  const ColliderId second = must(solver.add_body({{{{0, 2, 0}}, {}, ball_of(0.5F)}}, family));
  run(solver, 60);
  CHECK(length(place_of(solver, first) - place_of(solver, second)) < 0.001);
  must(solver.remove_aggregate(family));
  CHECK(solver.body_state(second).error().code == ErrorCode::stale_handle);
}

TEST_CASE("What a body cannot be or do is refused by name") {
  Solver solver = with_floor();
  const ColliderId fixed = must(solver.add_collider({.shape = ball_of(1)}));
  const ColliderId body = drop(solver, ball_of(1), {{0, 5, 0}});
  for (const Shape& shape : {Shape(), solid("mesh"), solid("height field"), solid("distance field")})
    CHECK(has(solver.add_body({{{}, {}, shape}}).error().message, "hull"));
  CHECK(solver.add_body({{{}, {}, ball_of(1)}, {0.0F}}).error().key == "mass");
  CHECK(solver.add_body({{{}, {}, ball_of(1)}, {.inertia = Vec3{1, NAN, 1}}}).error().key == "inertia");
  CHECK(solver.add_body({{.shape = ball_of(1), .trigger = true}}).error().key == "trigger");
  CHECK(has(solver.add_force(fixed, {1, 0, 0}).error().message, "no mass"));
  CHECK(!solver.add_force(body, {NAN, 0, 0}));
  CHECK(!solver.add_impulse(body, {1e12F, 0, 0}));
  CHECK(!solver.move_collider(body, {}));
  CHECK(!solver.take_impulse(body));
  CHECK(state_of(solver, body).velocity == Vec3{});
}
