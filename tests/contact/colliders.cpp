// Cloth against colliders.
#include "shapes.h"
#include "test.h"

namespace {

Cooked sheet_of(std::uint32_t n, float side, ContactForm form = ContactForm::surface, float friction = 0.8F) {
  Blueprint blueprint = soft_sheet(n, side);
  blueprint.properties.material.collision = form;
  blueprint.properties.material.contact.friction = friction;
  return must(cook(blueprint));
}

double least_gap(const Solver& solver, ActorId actor) {
  double least = 1e9;
  for (const Hit& hit : solver.nearest(points_of(solver, actor), 100, {.actors = false}))
    least = std::min(least, double{hit.distance});
  return least;
}

std::size_t crossings_with(const Solver& solver, ActorId actor, std::uint32_t n, const Shape& shape, const Pose& pose) {
  const Mesh mesh = shape.to_mesh();
  Points points;
  for (const Vec3 p : mesh.positions) points.push_back(pose.to_world(p));
  Soup body;
  Soup cloth;
  body.add(mesh, points);
  Soup both = body;
  for (Soup* soup : {&cloth, &both}) soup->add(make_sheet(n, n, 1, 1), points_of(solver, actor));
  return both.crossings() - body.crossings() - cloth.crossings();
}

float fastest(const Solver& solver, ActorId actor, std::uint32_t count) {
  float speed = 0;
  for (std::uint32_t i = 0; i < count; ++i) speed = std::max(speed, length(must(solver.particle(actor, i)).velocity));
  return speed;
}

void crush_under(const std::string& kind) {
  CAPTURE(kind);
  Solver solver = must(Solver::create());
  must(solver.add_collider({{{0, -0.5, 0}}, {}, solid("box")}));
  const ColliderId press = must(solver.add_collider({{{0, 0.6, 0}}, {}, solid(kind)}));
  const Cooked cooked = sheet_of(10, 0.6F);
  const std::array actors = {must(solver.add_actor(cooked, {{{0, 0.005, 0}}})),
                             must(solver.add_actor(cooked, {{{0.01, 0.016, 0.02}}}))};
  for (int frame = 0; frame < 150; ++frame) {
    must(solver.move_collider(press, {{0, std::max(0.47, 0.3 + std::abs(frame - 50) * 0.006), 0}}));
    solver.step();
    for (const ActorId actor : actors) REQUIRE(fastest(solver, actor, 100) < 3);
  }
  for (const ActorId actor : actors) {
    CHECK(lowest(points_of(solver, actor)) > 0.004);
    CHECK(highest(points_of(solver, actor)) < 0.15);
  }
}

}  // namespace

TEST_CASE("A sheet drapes on every shape and nothing pokes through it", "[long]") {
  const std::string kind = GENERATE(from_range(solid_kinds));
  const ContactForm form = GENERATE(ContactForm::surface, ContactForm::particles);
  CAPTURE(kind, form);
  Solver solver = must(Solver::create());
  const Pose pose = {{300, 0, -200}, Quat::from_degrees({0, 25, 0})};
  must(solver.add_collider({pose, {0.8F}, solid(kind)}));
  const ActorId actor = must(solver.add_actor(sheet_of(12, 1.4F, form), {{pose.position + DVec3{0, 0.7, 0}}}));
  run(solver, 70);
  CHECK(highest(points_of(solver, actor)) == Approx(0.51).margin(0.05));
  CHECK(least_gap(solver, actor) == Approx(0.005).margin(0.0025));
  if (form == ContactForm::surface) CHECK(crossings_with(solver, actor, 12, solid(kind), pose) == 0);
}

TEST_CASE("No shape lets cloth through at 200 m/s whichever of the two moves") {
  const std::string kind = GENERATE(from_range(solid_kinds));
  const bool collider_moves = GENERATE(false, true);
  CAPTURE(kind, collider_moves);
  Solver solver = weightless();
  const ColliderId id = must(solver.add_collider({{}, {2}, solid(kind)}));
  const ActorId actor = must(solver.add_actor(sheet_of(4, 0.1F, ContactForm::particles, 2),
                                              {{{0, 5.1, 0}}, {0, collider_moves ? 0.0F : -200.0F, 0}}));
  if (collider_moves) must(solver.set_collider_velocity(id, {0, 200, 0}));
  run(solver, 4);
  CHECK(lowest(points_of(solver, actor)) - must(solver.collider_pose(id)).position.y == Approx(0.55).margin(0.1));
}

TEST_CASE("A thin wall stops cloth from either side even when a jerk outruns the search") {
  const float side = GENERATE(1.0F, -1.0F);
  const int copies = GENERATE(1, 8);  // Eight are bundled.
  Solver solver = weightless();
  must(solver.add_collider({{{-50, 0, -50}}, {}, must(Shape::mesh(make_sheet(2, 2, 100, 100)))}));
  // A catapult: its tip is drawn back on soft edges and let go, so nothing foretells its speed.
  Blueprint blueprint = {.mesh = {{{0, 0, 0}, {0.01F, 0, 0}, {0, 0, 0.01F}}}, .groups = {{"near", {}, {0, 1}}}};
  blueprint.mesh.add_face({0, 2, 1});
  blueprint.properties = {{.damping = 0}, Constraints::none()};
  blueprint.properties.constraints.distance = DistanceSettings{.compliance = 50.0F};
  const Cooked cooked = must(cook(blueprint));
  std::vector<ActorId> actors;
  for (int i = 0; i < copies; ++i) {
    actors.push_back(hang(solver, cooked, "near", {{i * 5.0, side, 0}}));
    must(solver.set_particle(actors.back(), 2, {i * 5.0, 5 * side, 0}, {}));
  }
  double nearest = 5;
  for (int frame = 0; frame < 3; ++frame) {
    solver.step();
    for (const ActorId actor : actors) nearest = std::min(nearest, points_of(solver, actor)[2].y * side);
  }
  CHECK(nearest > 0);
  CHECK(nearest < 0.9);
}

TEST_CASE("A coarse cloth hangs on a thin bar unless it is particles only") {
  const ContactForm form = GENERATE(ContactForm::surface, ContactForm::particles);
  const Shape bar = must(GENERATE(Shape::box({0.02F, 3, 0.02F}), Shape::capsule(0.004F, 3), Shape::cylinder(0.01F, 3)));
  Solver solver = must(Solver::create());
  must(solver.add_collider({upright(), {1}, bar}));
  const ActorId actor = must(solver.add_actor(sheet_of(6, 1, form, 1), {{{0, 0.5, 0}}}));
  run(solver, 120);
  CHECK((highest(points_of(solver, actor)) > -0.05) == (form == ContactForm::surface));
  CHECK(lowest(points_of(solver, actor)) < -0.3);
}

TEST_CASE("A spike holds up a coarse cloth by the middle of a triangle") {
  const Shape spike =
      must(Shape::hull(std::array<Vec3, 4>{{{0, 0, 0}, {0.03F, -2, 0}, {-0.02F, -2, 0.03F}, {-0.02F, -2, -0.03F}}}));
  Solver solver = must(Solver::create());
  const Pose pose = {{0.03, 0, 0.015}};
  must(solver.add_collider({pose, {2}, spike}));
  const ActorId actor = must(solver.add_actor(sheet_of(6, 1, ContactForm::surface, 2), {{{0, 0.3, 0}}}));
  for (int frame = 0; frame < 30; ++frame) {
    solver.step();
    REQUIRE(crossings_with(solver, actor, 6, spike, pose) == 0);
  }
  CHECK(highest(points_of(solver, actor)) > -0.05);
}

TEST_CASE("A fast turning paddle sweeps a cloth along and never passes through it") {
  const Shape paddle = must(Shape::box({3, 1, 0.01F}));
  Solver solver = weightless();
  const ColliderId id = must(solver.add_collider({{{}, Quat::from_degrees({0, -50, 0})}, {}, paddle}));
  const ActorId actor = must(solver.add_actor(sheet_of(5, 0.3F), {upright({0.8, 0, 0})}));
  must(solver.move_collider(id, {{}, Quat::from_degrees({0, 20, 0})}));
  solver.step();
  const Pose pose = must(solver.collider_pose(id));
  for (const DVec3 point : points_of(solver, actor)) REQUIRE(pose.to_local(point).z < -0.005F);
}

TEST_CASE("Friction carries cloth with a turntable") {
  Solver solver = must(Solver::create());
  const ColliderId table = must(solver.add_collider({{}, {1}, solid("cylinder")}));
  const ActorId actor = must(solver.add_actor(sheet_of(4, 0.1F), {{{0.25, 0.505, 0}}}));
  run(solver, 60);
  REQUIRE(must(solver.actor_state(actor)).asleep);
  must(solver.set_collider_velocity(table, {}, {0, 45, 0}));
  run(solver, 120);
  CHECK(length(centre_of(points_of(solver, actor)) - DVec3{0, 0.505, -0.25}) < 0.005);
  must(solver.remove_collider(table));
  run(solver, 30);
  CHECK(highest(points_of(solver, actor)) < 0);
}

TEST_CASE("Cloth that starts inside a solid leaves it and is never launched") {
  const std::string kind = GENERATE(from_range(solid_kinds));
  if (kind == "mesh") return;  // It has no inside.
  CAPTURE(kind);
  Solver solver = weightless();
  must(solver.add_collider({.shape = solid(kind)}));
  const ActorId actor = must(solver.add_actor(sheet_of(5, 0.1F), {{{0, 0.25, 0}}}));
  for (int frame = 0; frame < 40; ++frame) {
    solver.step();
    REQUIRE(fastest(solver, actor, 25) < 1.5F * solver.settings().depenetration_speed);
  }
  CHECK(least_gap(solver, actor) > 0.002);
  CHECK(least_gap(solver, actor) < 0.1);
}

TEST_CASE("Cloth that is crushed between colliders stays calm and comes free", "[long]") {
  crush_under(GENERATE("box", "sphere"));
}

// A mesh has no inside, so whether the cloth comes free depends on the exact bits.
TEST_CASE("Cloth that is crushed under a mesh stays calm and comes free", "[cpu]") { crush_under("mesh"); }

TEST_CASE("Stickiness holds cloth under a ceiling while it is more than the weight") {
  const double share = GENERATE(0.8, 1.2);
  Solver solver = must(Solver::create());
  must(solver.add_collider(
      {{{}, Quat::from_degrees({180, 0, 0})}, {.stickiness = static_cast<float>(share * 0.2 * gravity)}}));
  const ActorId actor = must(solver.add_actor(sheet_of(5, 1), {{{0, -0.005, 0}}}));
  run(solver, 60);
  CHECK((lowest(points_of(solver, actor)) > -0.006) == (share > 1));
}

TEST_CASE("Layers and masks decide what meets") {
  const Filter filter = GENERATE(Filter{1, 2}, Filter{1, 1}, Filter{4, 2});
  Solver solver = must(Solver::create());
  must(solver.add_collider({.shape = solid("box"), .filter = {2, 1}}));
  const ActorId actor = must(solver.add_actor(sheet_of(4, 0.5F), {{{0, 0.6, 0}}, {}, filter}));
  run(solver, 60);
  CHECK((lowest(points_of(solver, actor)) > 0.5) == (filter == Filter{1, 2}));
  must(solver.set_filter(actor, {1, 0}));
  run(solver, 60);
  CHECK(lowest(points_of(solver, actor)) < -1);
}

TEST_CASE("An attachment rides on its collider") {
  Solver solver = must(Solver::create());
  const ColliderId cart = must(solver.add_collider({.shape = must(Shape::sphere(0.1F))}, solver.add_aggregate()));
  const ActorId actor = must(solver.add_actor(must(cook(bare_sheet(4, 1))), {{{1, 0, 0}}}));
  must(solver.attach({.selection = {actor, "near"}, .collider = cart}));
  must(solver.set_collider_velocity(cart, {0, 0, 2}, {0, 90, 0}));
  for (int frame = 0; frame < 100; ++frame) {
    solver.advance(0.011);
    REQUIRE(length(points_of(solver, actor)[0] - must(solver.collider_pose(cart)).to_world({1, 0, 0})) < 1e-5);
  }
  CHECK(must(solver.collider_pose(cart)).position.z == within(2 * 1.1, 1e-3));
}
