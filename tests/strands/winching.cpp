#include "strands.h"

TEST_CASE("A winch lifts a tonne 8 m and lowers it again at its weight") {
  Solver solver = must(Solver::create({.threads = 1}));
  const ActorId rope = hang_strand(solver, bare_rope({}, {0, -10, 0}, 100));
  const ColliderId load = hang_weight(solver, rope, "end", 1000);
  for (const float length : {2.0F, 10.0F}) {
    must(solver.winch(rope, {.speed = 1, .length = length, .acceleration = 0.15F}));
    double worst = 0;
    for (int frame = 0; frame < 16 * 60; ++frame) {
      solver.step();
      worst = std::max(worst, std::abs(sample_at(solver, rope, 1).tension / (1000 * gravity) - 1));
    }
    CHECK(worst < 0.02);
    CHECK(place_of(solver, load).y == Approx(-length).margin(2e-3));
    CHECK(mass_of(solver, rope) == Approx(0.1 * length).margin(0.01));
    CHECK(strand_of(solver, rope).particles == Approx(10 * length + 1).margin(1));
    CHECK(must(solver.actor_state(rope)).asleep);
  }
}

TEST_CASE("A winch works at any point of a rope or a rod and leaves the rest of it alone") {
  const int kind = GENERATE(0, 1, 2, 3);
  const Blueprint blueprint =
      damped(kind < 2 ? bare_rope({}, {2, 0, 0}, 10, kind == 0) : bare_rod(2, 10, 1e8F, kind == 2), 1);
  const auto [at, length] = GENERATE(std::pair(0.0F, 3.5F), std::pair(1.0F, 1.3F), std::pair(1.0F, 3.0F),
                                     std::pair(2.0F, 0.7F), std::pair(2.0F, 3.0F));
  CAPTURE(kind, at, length);
  Solver solver = must(Solver::create(wakeful()));
  const Cooked cooked = must(cook(blueprint));
  const Quat down = Quat::about({0, 0, 1}, -90);
  const ActorId rope = hang(solver, cooked, "start", {{}, down});
  const ActorId other = hang(solver, cooked, "start", {{5, 0, 0}, down});
  must(solver.winch(rope, {.at = at, .speed = 2, .length = length, .acceleration = 4}));
  run(solver, 100);
  CHECK(strand_of(solver, rope).rest_length == Approx(length).margin(1e-4));
  CHECK(-tip_of(solver, rope).y == within(length, 0.01));
  CHECK(strand_of(solver, other).rest_length == Approx(2));
  const Points points = points_of(solver, rope);
  for (std::size_t i = 1; i < points.size(); ++i) CHECK(points[i - 1].y - points[i].y == Approx(0.22).margin(0.13));
}

TEST_CASE("A winch stops short of an attachment and groups follow their particles") {
  Blueprint blueprint = bare_rope({}, {0, -3, 0}, 30);
  blueprint.path.points.insert(blueprint.path.points.begin() + 1,
                               {{.position = {0, -1, 0}, .name = "gone"}, {.position = {0, -2, 0}, .name = "lamp"}});
  Solver solver = must(Solver::create(wakeful()));
  const ActorId rope = hang_strand(solver, blueprint);
  const ColliderId lamp = drop(solver, ball_of(0.01F), {{0, -2, 0}}, 5);
  must(solver.attach({{rope, "lamp"}, {}, 0, {}, lamp}));
  must(solver.winch(rope, {.speed = -3, .acceleration = 5}));
  run(solver, 120);
  CHECK(place_of(solver, lamp).y == Approx(-0.02).margin(2e-3));
  CHECK(strand_of(solver, rope).rest_length == Approx(1.02).margin(1e-3));
  CHECK(!solver.attach({{rope, "gone"}}));
  CHECK(!solver.winch(rope, {"gone"}));
  hang_weight(solver, rope, "end", 1);
  run(solver, 10);
  CHECK(tip_of(solver, rope).y == Approx(-1.02).margin(3e-3));
}

TEST_CASE("A winch stalls at its greatest force") {
  Solver solver = must(Solver::create(wakeful()));
  Blueprint blueprint = bare_rope({}, {0, -2, 0}, 20);
  blueprint.properties.constraints.distance = DistanceSettings{.stiffness = 1e4F};
  const ActorId rope = hang_strand(solver, blueprint);
  must(solver.attach({{rope, "end"}}));
  must(solver.winch(rope, {.speed = -0.5F, .max_force = 500}));
  run(solver, 60);
  CHECK(strand_of(solver, rope).tension == within(500, 0.02));
  CHECK(strand_of(solver, rope).rest_length == within(2 / 1.05, 0.002));
}

TEST_CASE("A winch that is barely strong enough lifts as its spare force says") {
  const float force = GENERATE(950.0F, 1000.0F, 1150.0F);
  const float acceleration = GENERATE(2.0F, 10.0F);
  SolverDefinition definition = wakeful();
  definition.settings.rate = GENERATE(30.0F, 144.0F);
  CAPTURE(force, acceleration, definition.settings.rate);
  Solver solver = must(Solver::create(definition));
  const ActorId rope = hang_strand(solver, bare_rope({}, {0, -4, 0}, 40));
  const ColliderId load = hang_weight(solver, rope, "end", 100);
  must(solver.winch(rope, {.speed = -5, .acceleration = acceleration, .max_force = force}));
  run(solver, static_cast<int>(definition.settings.rate));
  // The rope weighs 0.4 kg.
  CHECK(state_of(solver, load).velocity.y == Approx(std::max(force / 100.4 - gravity, 0.0)).margin(0.02));
}

TEST_CASE("A winch hauls a load over a pulley") {
  Solver solver = must(Solver::create(wakeful()));
  must(solver.add_joint(
      {JointType::hinge, drop(solver, must(Shape::cylinder(0.2F, 0.3F)), along_z(), 5), {}, {}, {0, 0, 1}}));
  const ActorId rope = hang_strand(solver, wrapped_rope(0.2F, 0.5F, 2, 0.06F));
  const ColliderId load = hang_weight(solver, rope, "end", 1000);
  must(solver.winch(rope, {.speed = 1, .length = strand_of(solver, rope).rest_length - 1.2F}));
  run(solver, 120);
  CHECK(place_of(solver, load).y == Approx(-0.8).margin(0.01));
  CHECK(sample_at(solver, rope, 0.2F).tension == within(1000 * gravity, 0.1));
}

namespace {

// Over an eyelet at the origin, down both sides.
ActorId thread_eyelet(Solver& solver, bool chain, AttachmentId& eyelet) {
  Blueprint blueprint = bare_rope({-0.1F, -1, 0}, {0.1F, -1, 0}, 20, chain);
  blueprint.path.points.insert(blueprint.path.points.begin() + 1, {.tangent_in = Vec3{}, .name = "ring"});
  const ActorId rope = must(solver.add_actor(must(cook(blueprint)), {.filter = {1, 0}}));
  eyelet = must(solver.attach({.selection = {rope, "ring"}, .slides = true}));
  return rope;
}

}  // namespace

TEST_CASE("A rope slides through an eyelet until its load jams there") {
  const bool chain = GENERATE(false, true);
  const float mass = 200;
  Solver solver = must(Solver::create(wakeful()));
  AttachmentId eyelet;
  const ActorId rope = thread_eyelet(solver, chain, eyelet);
  const auto weigh = [&](const char* end, float kilograms, std::uint32_t layer) {
    const ColliderId ball = hang_weight(solver, rope, end, kilograms);
    must(solver.set_filter(ball, {layer, 0}));
    return ball;
  };
  const ColliderId light = weigh("start", mass, 2);
  const ColliderId heavy = weigh("end", 2 * mass, 4);
  const float whole = strand_of(solver, rope).rest_length;
  run(solver, 30);
  CHECK(length(place_of(solver, heavy)) - whole / 2 == within(gravity / 3 * 0.125, 0.02));
  run(solver, 120);
  CHECK(strand_of(solver, rope).rest_length == Approx(whole).margin(1e-3));
  CHECK(length(place_of(solver, light)) < 0.15);
  CHECK(length(place_of(solver, heavy)) < whole * 1.01);
  CHECK(!must(solver.attachment_state(eyelet)).broken);
  must(solver.set_body_properties(light, {8 * mass}));
  run(solver, 40);
  CHECK(length(place_of(solver, light)) > 0.5);
}

TEST_CASE("A loose end runs out of an eyelet") {
  Solver solver = must(Solver::create(wakeful()));
  AttachmentId eyelet;
  const ActorId rope = thread_eyelet(solver, GENERATE(false, true), eyelet);
  hang_weight(solver, rope, "end", 0.3F);
  run(solver, 60);
  CHECK(must(solver.attachment_state(eyelet)).broken);
  CHECK(highest(points_of(solver, rope)) < -0.5);
  CHECK(mass_of(solver, rope) == within(0.201, 0.01));
  CHECK(solver.detach(eyelet));
}

TEST_CASE("A block that runs on a rope halves the pull on its winch") {
  Blueprint blueprint = bare_rope({-0.1F, 0, 0}, {0.1F, 0, 0}, 60);
  blueprint.path.points.insert(blueprint.path.points.begin() + 1,
                               {.position = {0, -3, 0}, .tangent_in = Vec3{}, .name = "ring"});
  Solver solver = must(Solver::create(wakeful()));
  const ActorId rope = hang_strand(solver, blueprint);
  must(solver.attach({{rope, "end"}}));
  const ColliderId block = drop(solver, ball_of(0.1F), {{0, -3.12, 0}}, 400);
  must(solver.attach({.selection = {rope, "ring"}, .collider = block, .slides = true}));
  must(solver.winch(rope, {.speed = -1}));
  run(solver, 120);
  CHECK(state_of(solver, block).velocity.y == within(0.5, 0.02));
  CHECK(sample_at(solver, rope, 0.3F).tension == within(200 * gravity, 0.02));
}

TEST_CASE("Winches and eyelets refuse what they cannot do") {
  Solver solver = must(Solver::create(wakeful()));
  const ActorId cloth = must(solver.add_actor(must(cook(bare_sheet(3, 1)))));
  const ActorId rope = must(solver.add_actor(must(cook(bare_rope({}, {1, 0, 0}, 4)))));
  const std::uint64_t before = solver.hash();
  CHECK(has(solver.winch(cloth, {}).error().message, "only a rope or a rod"));
  CHECK(!solver.winch(rope, {.speed = NAN}));
  CHECK(!solver.winch(rope, {.length = 2.0F}));
  CHECK(has(solver.winch(rope, {"strat"}).error().message, "start"));
  CHECK(!solver.steer(rope, {}));
  CHECK(!solver.sample(rope, NAN));
  CHECK(!solver.strand_state(cloth));
  CHECK(!solver.cut(rope, -1));
  CHECK(!solver.cut(cloth, 0.5F));
  CHECK(!solver.cut(cloth, Blade{{{{NAN, 0, 0}}}}));
  CHECK(!solver.attach({.selection = {rope, "end"}, .slides = true}));
  CHECK(!solver.attach({.selection = {cloth, "", {4}}, .slides = true}));
  CHECK(solver.winch({}, {}).error().code == ErrorCode::stale_handle);
  CHECK(solver.hash() == before);
}
