// Friction between bodies and soft things, and their coming to rest.
#include "bodies.h"
#include "figures.h"

namespace {

Blueprint cotton(std::uint32_t n, float side, float friction = 0.5F) {
  Blueprint blueprint = bare_sheet(n, side);
  blueprint.properties = preset(Fabric::cotton);
  blueprint.properties.material.contact.friction = friction;
  return blueprint;
}

ActorId lay(Solver& solver, const Blueprint& blueprint, double height) {
  const Cooked cooked = must(cook(blueprint));
  const Vec3 middle = (cooked.bounds().min + cooked.bounds().max) / 2;
  return must(solver.add_actor(cooked, {{{-middle.x, height, -middle.z}}}));
}

}  // namespace

TEST_CASE("A sliding crate takes along the rug that it lands on", "[cpu]") {
  Solver solver = with_floor(wakeful(), {0.01F});
  const ActorId rug = lay(solver, cotton(16, 1, 1), 0.005);
  const ColliderId crate =
      drop(solver, box_of({0.3F, 0.3F, 0.3F}), {{0, 0.16, 0}}, GENERATE(5.0F, 500.0F), {2, 0, 0}, {1});
  run(solver, 60);
  CHECK(place_of(solver, crate).x == within(2 - 0.1 * gravity / 2, 0.08));
  CHECK(centre_of(points_of(solver, rug)).x == Approx(place_of(solver, crate).x).margin(0.2));
}

TEST_CASE("A crate on a rug does not creep down a slope", "[cpu]") {
  Solver solver = with_floor(on_a_slope(24));
  lay(solver, cotton(16, 1), 0.005);
  const ColliderId crate = drop(solver, box_of({0.3F, 0.3F, 0.3F}), {{0, 0.16, 0}}, 20);
  run(solver, 180);
  CHECK(length(place_of(solver, crate) - DVec3{0, 0.16, 0}) < 0.001);
}

TEST_CASE("A cloth keeps two bodies its thickness apart", "[cpu]") {
  const float mass = GENERATE(1.0F, 10.0F, 2000.0F);
  CAPTURE(mass);
  Solver solver = with_floor({.threads = 1});
  drop(solver, box_of({0.6F, 0.2F, 0.6F}), {{0, 0.1, 0}}, 5);
  lay(solver, cotton(16, 1), 0.21);
  const ColliderId crate = drop(solver, box_of({0.3F, 0.3F, 0.3F}), {{0, 0.42, 0}}, mass);
  run(solver, 120);
  CHECK(place_of(solver, crate).y == Approx(0.36).margin(0.001));
}

TEST_CASE("Fingers on sliders hold a jelly or a cloth, which does not creep", "[cpu]") {
  const bool is_cloth = GENERATE(false, true);
  CAPTURE(is_cloth);
  Solver solver = must(Solver::create(wakeful()));
  Blueprint toy = {
      .type = ActorType::softbody, .mesh = block_mesh({0.1F, 0.1F, 0.1F}), .properties = preset(Substance::jelly)};
  const Cooked cooked = must(cook(is_cloth ? cotton(12, 0.4F) : toy));
  const Pose pose = {{}, Quat::about({0, 0, 1}, 90)};
  const Vec3 middle = pose.rotation * (cooked.bounds().min + cooked.bounds().max) / 2;
  const ActorId actor = must(solver.add_actor(cooked, {{-widen(middle), pose.rotation}}));
  for (const float side : {-1.0F, 1.0F}) {
    const ColliderId finger =
        drop(solver, box_of({0.04F, 0.2F, 0.2F}), {{side * (is_cloth ? 0.025 : 0.07), 0.04, 0}}, 0.3F);
    must(solver.add_joint(
        {JointType::slider, finger, {}, {}, {-side, 0, 0}, {}, {.motor = Motor{.speed = 0.1F, .max_force = 40}}}));
  }
  run(solver, 90);
  const DVec3 held = centre_of(points_of(solver, actor));
  run(solver, 120);
  CHECK(held.y > -0.06);
  CHECK(centre_of(points_of(solver, actor)).y == Approx(held.y).margin(0.002));
}

TEST_CASE("A ball that is dropped on a held sheet comes to rest and sleeps", "[cpu]") {
  Solver solver = must(Solver::create({.threads = 1}));
  constexpr std::uint32_t n = 25;
  const ActorId sheet = lay(solver, cotton(n, 2), 0);
  Selection rim = {sheet};
  for (std::uint32_t i = 0; i < n * n; ++i) {
    if (i % n == 0 || i % n == n - 1 || i < n || i >= n * n - n) rim.particles.push_back(i);
  }
  must(solver.attach({rim}));
  const ColliderId ball = drop(solver, ball_of(0.2F), {{0.02, 0.5, 0.01}}, GENERATE(1.0F, 10.0F));
  run(solver, 720);
  CHECK(state_of(solver, ball).asleep);
  CHECK(place_of(solver, ball).y > -0.6);
}
