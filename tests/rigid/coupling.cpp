// Bodies and cloth, pushing and pulling each other.
#include "bodies.h"
#include "shapes.h"

namespace {

Blueprint net_of(std::uint32_t n, float side, float density, ContactForm form = ContactForm::surface) {
  Blueprint blueprint = soft_sheet(n, side);
  blueprint.properties.material = {.density = density, .radius = 0.01F, .damping = 1, .collision = form};
  Group& rim = blueprint.groups.emplace_back(Group{"rim"});
  for (std::uint32_t i = 0; i < n * n; ++i) {
    if (i % n == 0 || i % n == n - 1 || i < n || i >= n * n - n) rim.vertices.push_back(i);
  }
  return blueprint;
}

Cooked undamped(Blueprint blueprint) {
  blueprint.properties.material.damping = 0;
  return must(cook(blueprint));
}

// A host that takes one plain step for each of Supple's, and may have a floor of its own.
struct Host {
  Host(Solver& world, const Shape& shape, DVec3 start, float kilograms)
      : solver(world),
        mass(kilograms),
        position(start),
        mirror(must(solver.add_body({.collider = {{start}, {}, shape},
                                     .properties = {.mass = mass, .inertia = Vec3{1e9, 1e9, 1e9}},
                                     .mirror = true}))) {}

  void step(double floor = -1e9) {
    must(solver.mirror_body(mirror, {position}, velocity, {}));
    solver.step();
    given = must(solver.take_impulse(mirror)).linear;
    velocity += given / mass + Vec3{0, -9.81F / 60, 0};
    if (position.y + velocity.y / 60 < floor) velocity = {0, static_cast<float>((floor - position.y) * 60), 0};
    position += widen(velocity) / 60.0;
  }

  Solver& solver;
  float mass;
  DVec3 position;
  ColliderId mirror;
  Vec3 velocity;
  Vec3 given;
};

}  // namespace

TEST_CASE("A blow on a free cloth keeps momentum and makes no energy whichever is the heavier") {
  const std::string kind = GENERATE(as<std::string>(), "sphere", "box", "hull", "compound");
  const float mass = GENERATE(0.002F, 2.0F, 500.0F);
  const ContactForm form = GENERATE(ContactForm::surface, ContactForm::particles);
  CAPTURE(kind, mass, form);
  Solver solver = weightless();
  const ActorId cloth = must(solver.add_actor(undamped(net_of(12, 2, 1, form))));
  const ColliderId body =
      drop(solver, solid(kind), {{0.3, 1, 0.1}, Quat::from_degrees({20, 10, 30})}, mass, {0.5F, -3, 0});
  std::array<Momentum, 2> sums;
  for (Momentum& sum : sums) {
    sum.add(solver, cloth);
    sum.add(solver, body, solid(kind));
    if (&sum == sums.data()) run(solver, 25);
  }
  CHECK(state_of(solver, body).velocity.y > -3 + 0.3 * 3 / (1 + mass));
  CHECK(length(sums[1].linear - sums[0].linear) < 0.01 * std::min(mass, 4.0F) * 3 + 1e-3);
  CHECK(length(sums[1].angular - sums[0].angular) < 0.03 * std::min(mass, 4.0F) * 3 + 1e-3);
  CHECK(sums[1].energy < sums[0].energy);
}

TEST_CASE("A body of any mass comes to rest on a cloth and presses on it with its weight") {
  const std::string kind = GENERATE(as<std::string>(), "sphere", "box");
  const auto [mass, density] =
      GENERATE(std::pair{0.01F, 5.0F}, std::pair{5.0F, 0.5F}, std::pair{1000.0F, 6.4F}, std::pair{100.0F, 0.2F});
  CAPTURE(kind, mass);
  // A ball of 15,000 times a particle's mass, on a mesh nearly as coarse as its radius, keeps rolling on the spot.
  const double unrest = kind == "sphere" && density < 0.3F ? 5e-3 : 1e-3;
  Solver solver = must(Solver::create(wakeful()));
  hang(solver, must(cook(net_of(14, 2.4F, density))), "rim");
  const ColliderId body = must(solver.add_body({.collider = {{{0.05, 0.7, 0}}, {}, solid(kind)},
                                                .properties = {.mass = mass, .damping = 2, .spin_damping = 2},
                                                .report_contacts = true}));
  run(solver, 600);
  Points path;
  double impulse = 0;
  for (int step = 0; step < 30; ++step) {
    solver.step();
    path.push_back(place_of(solver, body));
    impulse += solver.events().empty() ? 0 : solver.events()[0].impulse.y;
  }
  CHECK(lowest(path) > -0.4);
  CHECK(highest(path) - lowest(path) < unrest);
  CHECK(impulse == within(mass * gravity / 2, 0.02));
}

TEST_CASE("A coarse cloth stops a small fast body between its particles") {
  const float mass = GENERATE(0.01F, 1.0F);
  const Shape shape = GENERATE(ball_of(0.03F), box_of({0.06F, 0.06F, 0.06F}));
  CAPTURE(mass);
  Solver solver = weightless();
  const ActorId cloth = hang(solver, must(cook(net_of(6, 2, 1))), "rim");
  const ColliderId body = drop(solver, shape, {{0.1, 1, 0.03}, Quat::from_degrees({20, 10, 30})}, mass, {0, -40, 0});
  for (int step = 0; step < 30; ++step) {
    solver.step();
    REQUIRE(place_of(solver, body).y > lowest(points_of(solver, cloth)));
  }
}

TEST_CASE("Held particles bear a body") {
  Solver solver = must(Solver::create());
  Blueprint blueprint = net_of(12, 1, 0.2F);
  blueprint.groups.push_back({"all", Box{{-1, -1, -1}, {1, 1, 1}}});
  hang(solver, must(cook(blueprint)), "all");
  const ColliderId body = drop(solver, box_of({0.4F, 0.2F, 0.4F}), {{0.02, 0.5, 0}}, 200);
  run(solver, 120);
  CHECK(length(place_of(solver, body) - DVec3{0.02, 0.11, 0}) < 0.003);
  CHECK(state_of(solver, body).asleep);
}

TEST_CASE("A crate rests on a rug and goes along when that is pulled") {
  Solver solver = with_floor({});
  const ActorId rug = must(solver.add_actor(
      must(cook(net_of(16, 1.5F, 0.5F, GENERATE(ContactForm::surface, ContactForm::particles)))), {{{0, 0.01, 0}}}));
  const ColliderId crate = drop(solver, box_of({0.5F, 0.3F, 0.5F}), {{0, 0.5, 0}}, 30);
  run(solver, 120);
  CHECK(length(place_of(solver, crate) - DVec3{0, 0.17, 0}) < 0.003);
  CHECK(state_of(solver, crate).asleep);
  const AttachmentId hand = must(solver.attach({{rug, "far"}}));
  for (int step = 1; step <= 120; ++step) {
    must(solver.move_attachment(hand, {{0, 0, step / 120.0}}));
    solver.step();
  }
  CHECK(place_of(solver, crate).z == Approx(1).margin(0.1));
}

TEST_CASE("A cloth draped over a light box leaves it where it stands") {
  Solver solver = with_floor({});
  const ColliderId box = drop(solver, box_of({0.4F, 0.2F, 0.4F}), {{0, 0.1, 0}}, 0.05F);
  const ActorId cloth = must(solver.add_actor(must(cook(net_of(14, 1, 1))), {{{0.03, 0.3, 0}}}));
  run(solver, 240);
  CHECK(length(place_of(solver, box) - DVec3{0, 0.1, 0}) < 0.01);
  CHECK(highest(points_of(solver, cloth)) == Approx(0.22).margin(0.02));
  CHECK(speed_of(solver, box) < 0.01F);
}

TEST_CASE("Pins pull both ways and keep momentum") {
  const float mass = GENERATE(0.01F, 1.0F, 300.0F);
  const float compliance = GENERATE(0.0F, 0.05F);
  CAPTURE(mass, compliance);
  Solver solver = weightless();
  const ActorId cloth = must(solver.add_actor(undamped(net_of(8, 1, 1)), {{}, {0, 1, -1}}));
  const Shape pole = box_of({1.2F, 0.05F, 0.05F});
  const ColliderId body = drop(solver, pole, {{0, 0, 0.5}}, mass, {1, 0, 0});
  must(solver.attach({{cloth, "far"}, {}, compliance, {}, body}));
  std::array<Momentum, 2> sums;
  for (Momentum& sum : sums) {
    sum.add(solver, cloth);
    sum.add(solver, body, pole);
    run(solver, 60);
  }
  CHECK(length(sums[1].linear - sums[0].linear) < 0.01);
  CHECK(length(sums[1].angular - sums[0].angular) < 0.02);
  CHECK(sums[1].energy < sums[0].energy);
  const Vec3 corner = state_of(solver, body).pose.to_local(points_of(solver, cloth).back());
  CHECK(length(corner - Vec3{0.5F, 0, 0}) < 0.001F + compliance);
}

TEST_CASE("A body hangs from a cloth until the pins let go") {
  Solver solver = must(Solver::create());
  const ActorId cloth = hang(solver, must(cook(net_of(8, 1, 1))), "near", upright());
  const ColliderId body = must(solver.add_body(
      {{{{0, -0.5, 0}}, {}, box_of({1.2F, 0.1F, 0.1F})}, {.mass = 10.0F, .damping = 5, .spin_damping = 5}}));
  const AttachmentId pins = must(solver.attach({{cloth, "far"}, {}, 0, 400.0F, body}));
  run(solver, 300);
  CHECK(must(solver.attachment_state(pins)).force.y == within(10 * gravity, 0.02));
  CHECK(place_of(solver, body).y == Approx(-0.5).margin(0.03));
  CHECK(state_of(solver, body).asleep);
  bool holds = false;
  SECTION("detached") { must(solver.detach(pins)); }
  SECTION("torn off") { must(solver.add_impulse(body, {0, -100, 0})); }
  SECTION("with its cloth removed") { must(solver.remove_actor(cloth)); }
  SECTION("but not when the cloth is paused") {
    must(solver.set_paused(cloth, true));
    holds = true;
  }
  run(solver, 40);
  CHECK((place_of(solver, body).y > -0.6) == holds);
}

TEST_CASE("Removing a body frees what was pinned to it") {
  Solver solver = must(Solver::create());
  const ActorId cloth = must(solver.add_actor(must(cook(net_of(6, 1, 1)))));
  const ColliderId body = drop(solver, ball_of(0.1F), {});
  must(solver.add_joint({JointType::fixed, body}));
  const AttachmentId pins = must(solver.attach({{cloth, "rim"}, {}, 0, {}, body}));
  run(solver, 120);
  REQUIRE(highest(points_of(solver, cloth)) > -0.001);
  must(solver.remove_collider(body));
  run(solver, 30);
  CHECK(must(solver.attachment_state(pins)).broken);
  CHECK(highest(points_of(solver, cloth)) < -0.5);
}

TEST_CASE("An actor ignores what it is attached to only where they overlap") {
  Solver solver = weightless();
  const ColliderDefinition definition = {
      {{0, 0, -0.5}}, {}, solid(GENERATE(as<std::string>(), "sphere", "box", "hull"))};
  const ColliderId body =
      GENERATE(false, true) ? must(solver.add_body({definition})) : must(solver.add_collider(definition));
  const ActorId cloth = must(solver.add_actor(must(cook(net_of(12, 3, 0.2F))), {{{0, 0, 1}}}));
  must(solver.attach({{cloth, "near"}, {}, 0, {}, body}));
  const Points start = points_of(solver, cloth);
  run(solver, 20);
  CHECK(farthest_move(start, points_of(solver, cloth)) < 1e-3);
  const std::uint32_t far = 12 * 12 - 6;
  must(solver.set_particle(cloth, far, {0, 0.3, -0.5}, {}));
  must(solver.set_properties(cloth, {{.damping = 0}, Constraints::none()}));
  run(solver, 30);
  CHECK(points_of(solver, cloth)[far].y > 0.45);
}

TEST_CASE("A host's heavy body hangs steadily from a pin") {
  Solver solver = must(Solver::create());
  const ActorId cloth = hang(solver, must(cook(net_of(6, 1, 20))), "near", upright());
  Host host(solver, box_of({1.2F, 0.1F, 0.1F}), {0, -0.5, 0}, GENERATE(0.1F, 200.0F));
  must(solver.attach({{cloth, "far"}, {}, 0, {}, host.mirror}));
  for (int step = 0; step < 300; ++step) host.step();
  CHECK(length(host.position - DVec3{0, -0.5, 0}) < 0.02);
  CHECK(length(host.velocity) < 0.01F);
  CHECK(host.given.y == within(host.mass * gravity / 60, 0.02));
  CHECK(length(place_of(solver, host.mirror) - host.position) < 1e-3);
}

TEST_CASE("A host's body settles on a cloth whatever the rate at which it bounces there") {
  const float mass = GENERATE(1.0F, 3.0F, 8.0F, 15.0F);
  SolverDefinition definition = wakeful();
  definition.settings.substeps = GENERATE(10, 20, 40);
  CAPTURE(mass, definition.settings.substeps);
  Solver solver = must(Solver::create(definition));
  hang(solver, must(cook(net_of(8, 1, 6))), "rim");
  Host host(solver, box_of({0.5F, 0.2F, 0.5F}), {0, 0.12, 0}, mass);
  for (int step = 0; step < 240; ++step) host.step();
  CHECK(length(host.velocity) < 0.005F);
  CHECK(host.given.y == within(mass * gravity / 60, 0.02));
}

TEST_CASE("A mirror on the host's floor stays put under a cloth and a body and hands on their weight") {
  Solver solver = with_floor(wakeful());
  Host host(solver, box_of({1, 1, 1}), {0, 0.2, 0}, 5);  // Through Supple's floor, which it must ignore.
  must(solver.add_actor(must(cook(net_of(6, 0.4F, 5))), {{{-0.25, 0.8, 0}}}));
  drop(solver, box_of({0.2F, 0.2F, 0.2F}), {{0.25, 0.9, 0}}, 2);
  for (int step = 0; step < 120; ++step) host.step(0.2);
  CHECK(length(place_of(solver, host.mirror) - DVec3{0, 0.2, 0}) < 1e-4);
  CHECK(host.given.y == within(-2.8 * gravity / 60, 0.02));
}

TEST_CASE("A mirror that touches nothing gives nothing back and follows a jump") {
  Solver solver = must(Solver::create());
  Host host(solver, ball_of(0.1F), {}, 1);
  for (int step = 0; step < 60; ++step) {
    if (step == 30) host.position.x += 100;
    host.step();
    REQUIRE(host.given == Vec3{});
    REQUIRE(length(place_of(solver, host.mirror) - host.position) < 0.002);
  }
}
