#include <limits>

#include "test.h"

namespace {

constexpr float nan_value = std::numeric_limits<float>::quiet_NaN();

Cooked damped_sheet() {
  Blueprint blueprint = bare_sheet(8, 1);
  blueprint.properties = {{.damping = 4}};
  return must(cook(blueprint));
}

bool asleep(const Solver& solver, ActorId actor) { return must(solver.actor_state(actor)).asleep; }

}  // namespace

TEST_CASE("Free fall is right anywhere in the world and on any number of substeps") {
  const double offset = GENERATE(0.0, 1e7);
  Solver solver = must(Solver::create(wakeful(GENERATE(5, 100))));
  const ActorId actor = must(solver.add_actor(must(cook(bare_sheet(4, 1))), {{{offset, offset, offset}}}));
  run(solver, 300);
  CHECK(offset - centre_of(points_of(solver, actor)).y == within(gravity * 25 / 2, 0.002));
}

TEST_CASE("Damping decays velocity at its rate") {
  Blueprint blueprint = bare_sheet(3, 1);
  blueprint.properties.material.damping = 2;
  Solver solver = weightless();
  const ActorId actor = must(solver.add_actor(must(cook(blueprint)), {{}, {3, 0, 0}}));
  run(solver, 60);
  CHECK(must(solver.particle(actor, 4)).velocity.x == within(3 * std::exp(-2.0), 1e-3));
}

TEST_CASE("Uneven frames are drawn at their own time") {
  const Cooked cooked =
      must(cook({.mesh = make_sheet(3, 3, 1, 1), .properties = {{.damping = 0}, Constraints::none()}}));
  Solver uneven = weightless();
  const ActorId actor = must(uneven.add_actor(cooked, {{}, {1, 0, 0}}));
  Random random(7);
  double clock = 0;
  for (int frame = 0; frame < 200; ++frame) {
    const double seconds = random.between(0.001F, 0.04F);
    clock += seconds;
    uneven.advance(seconds);
    REQUIRE(points_of(uneven, actor)[0].x == Approx(clock).margin(5e-4));
  }
}

TEST_CASE("A long frame is capped and an empty one does nothing") {
  Solver solver = must(Solver::create());
  hang(solver, damped_sheet());
  CHECK(solver.advance(1e300) == solver.settings().max_catch_up);
  for (int frame = 0; frame < 100; ++frame) REQUIRE(solver.advance(1.0F / 60) == 1);
  const std::uint64_t before = solver.hash();
  for (const double seconds : {0.0, -1.0, double{nan_value}, HUGE_VAL}) CHECK(solver.advance(seconds) == 0);
  CHECK(solver.hash() == before);
}

TEST_CASE("A teleport and a pause leave the motion as it would have been") {
  const Cooked cooked = damped_sheet();
  Solver solver = must(Solver::create(wakeful()));
  const ActorId stays = hang(solver, cooked);
  const ActorId leaves = hang(solver, cooked, "near", {{50, 0, 0}});
  run(solver, 10);
  const Pose away = {{1000, 20, -3000}, Quat::from_degrees({0, 70, 0})};
  must(solver.teleport(leaves, {{50, 0, 0}}, away));
  must(solver.set_paused(leaves, true));
  run(solver, 10);
  Points expected = points_of(solver, stays);
  for (DVec3& point : expected) point = away.to_world(narrow(point));
  must(solver.set_paused(leaves, false));
  run(solver, 10);
  CHECK(farthest_move(expected, points_of(solver, leaves)) < 1e-3);
}

TEST_CASE("An actor at rest sleeps and wakes for every change") {
  Solver solver = must(Solver::create());
  const Cooked cooked = damped_sheet();
  const ActorId actor = must(solver.add_actor(cooked, {upright()}));
  const AttachmentId pin = must(solver.attach({{actor, "near"}}));
  const ActorId bystander = hang(solver, cooked, "near", upright({10, 0, 0}));
  run(solver, 120);
  REQUIRE(asleep(solver, actor));
  const Points before = points_of(solver, actor);
  must(solver.move_attachment(pin, {}));
  solver.step();
  REQUIRE(asleep(solver, actor));
  REQUIRE(points_of(solver, actor) == before);

  SECTION("its attachment moves") { must(solver.move_attachment(pin, {{0, 0, 0.1}})); }
  SECTION("it is let go") { must(solver.detach(pin)); }
  SECTION("it is pushed") { must(solver.add_velocity(actor, {0, 0, 1})); }
  SECTION("a particle is moved") { must(solver.set_particle(actor, 63, {1, -0.9, 0.1}, {})); }
  SECTION("a zone reaches it") { must(solver.add_zone({.direction = {0, 0, 1}})); }
  SECTION("its constraints change") { must(solver.set_properties(actor, {{}, Constraints::none()})); }
  run(solver, 5);
  CHECK(farthest_move(before, points_of(solver, actor)) > 0.01);
  CHECK(asleep(solver, bystander));
}

TEST_CASE("A change of wind wakes a sleeping cloth") {
  Solver solver = must(Solver::create());
  const ActorId actor = hang(solver, damped_sheet(), "near", upright());
  run(solver, 120);
  REQUIRE(asleep(solver, actor));
  must(solver.set_settings({.wind = {{0, 0, 5}}}));
  run(solver, 60);
  CHECK(centre_of(points_of(solver, actor)).z > 0.2);
}

TEST_CASE("Properties change while it runs unless they need cooking") {
  Solver solver = must(Solver::create());
  const ActorId actor = hang(solver, damped_sheet());
  const float before = must(solver.particle(actor, 20)).inverse_mass;
  ActorProperties properties = must(solver.properties(actor));
  properties.material.density *= 4;
  properties.material.radius = 0.03F;
  must(solver.set_properties(actor, properties));
  CHECK(must(solver.particle(actor, 20)).inverse_mass == within(before / 4, 1e-6));
  CHECK(must(solver.particle(actor, 20)).radius == 0.03F);
  CHECK(must(solver.particle(actor, 0)).inverse_mass == 0);
  properties.constraints.volume.emplace();
  CHECK(solver.set_properties(actor, properties).error().key == "constraints.volume");
}

TEST_CASE("A bad call is refused by name and changes nothing") {
  Solver solver = must(Solver::create());
  const Cooked cooked = damped_sheet();
  const ActorId gone = hang(solver, cooked);
  must(solver.remove_actor(gone));
  const ActorId actor = hang(solver, cooked);
  const std::uint64_t before = solver.hash();
  CHECK(solver.set_paused(gone, true).error().code == ErrorCode::stale_handle);
  CHECK(solver.detach({}).error().code == ErrorCode::stale_handle);
  CHECK(solver.add_actor(cooked, {{{0, nan_value, 0}}}).error().key == "position");
  CHECK(solver.teleport(actor, {}, {{}, {0, 0, 0, 0}}).error().key == "rotation");
  CHECK(solver.add_velocity(actor, {nan_value, 0, 0}).error().key == "velocity");
  CHECK(solver.set_particle(actor, 64, {}, {}).error().key == "particles");
  CHECK(has(solver.attach({{actor, "naer"}}).error().message, "did you mean 'near'"));
  CHECK(solver.set_settings({.substeps = 0}).error().key == "substeps");
  CHECK(solver.set_settings({.wind = {.gust = nan_value}}).error().key == "wind.gust");
  CHECK(solver.add_zone({.direction = {}}).error().key == "direction");
  CHECK(Solver::create({.isa = "mmx"}).error().code == ErrorCode::unsupported);
  CHECK(solver.hash() == before);
}

TEST_CASE("Extreme values never give a position that is not finite") {
  Random random(8);
  const auto magnitude = [&](float low, float high) { return std::pow(10.0F, random.between(low, high)); };
  for (int trial = 0; trial < 60; ++trial) {
    Blueprint blueprint = {.mesh = make_ball(magnitude(-3, 3), 3), .groups = {{"near", {}, {0, 1}}}};
    blueprint.properties.material = {magnitude(-6, 6), magnitude(-6, 1), magnitude(-3, 4)};
    blueprint.properties.constraints = {DistanceSettings{magnitude(-6, 15)}, BendSettings{magnitude(-12, 12)},
                                        TetherSettings{}, VolumeSettings{magnitude(-2, 3)},
                                        AerodynamicSettings{magnitude(-2, 2), magnitude(-2, 2)}};
    SolverSettings settings = {.rate = magnitude(0, 4),
                               .substeps = 3,
                               .gravity = random.in_cube(magnitude(0, 5)),
                               .wind = {random.in_cube(magnitude(0, 4))}};
    for (ConstraintSettings& type : settings.constraints) type.relaxation = random.between(0.5F, 1.9F);
    Solver solver = must(Solver::create({settings}));
    must(solver.add_collider({}));
    const ActorId actor = hang(solver, must(cook(blueprint)));
    run(solver, 30);
    REQUIRE(is_finite(centre_of(points_of(solver, actor))));
  }
}
