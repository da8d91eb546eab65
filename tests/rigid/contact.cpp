// Bodies against colliders and each other.
#include "bodies.h"
#include "shapes.h"

namespace {

// Level at y = 0, from −4 to 4 along X and Z.
Shape ground_of(const std::string& kind) {
  Mesh slab = make_sheet(17, 17, 8, 8);
  for (Vec3& p : slab.positions) p -= {4, 0, 4};
  const auto shifted = [](const Shape& shape, DVec3 by) {
    return must(Shape::compound(std::array{PlacedShape{shape, {by}}}));
  };
  Shape block = shifted(box_of({8, 2, 8}), {0, -1, 0});
  if (kind == "plane") return {};
  if (kind == "mesh") return must(Shape::mesh(slab));
  if (kind == "height field")
    return shifted(must(Shape::height_field({17, std::vector<float>(289), 0.5F})), {-4, 0, -4});
  if (kind == "box") return block;
  if (kind == "hull") return must(Shape::hull(block.to_mesh().positions));
  if (kind == "distance field") return must(Shape::distance_field(block.to_mesh(), 16));
  if (kind == "cylinder") return shifted(must(Shape::cylinder(6, 2)), {0, -1, 0});
  std::vector<PlacedShape> tiles;
  tiles.reserve(8);
  for (int i = 0; i < 8; ++i) tiles.push_back({box_of({1, 2, 8}), {{i - 3.5, -1, 0}}});
  return must(Shape::compound(tiles));
}

const std::array<std::string, 8> ground_kinds = {"plane", "box",          "cylinder",       "hull",
                                                 "mesh",  "height field", "distance field", "tiles"};

double lowest_point(const Solver& solver, ColliderId body, const Shape& shape) {
  const Pose pose = state_of(solver, body).pose;
  double least = 1e9;
  for (const Vec3 p : shape.to_mesh().positions) least = std::min(least, pose.to_world(p).y);
  return least;
}

}  // namespace

TEST_CASE("Every kind of body tumbles onto every kind of ground and falls asleep on it") {
  const std::string ground = GENERATE(from_range(ground_kinds));
  Solver solver = must(Solver::create({.threads = 1}));
  must(solver.add_collider({{{500, 0, 0}}, {.rolling_friction = 0.03F}, ground_of(ground)}));
  std::vector<ColliderId> bodies;
  for (std::size_t i = 0; i < dynamic_kinds.size(); ++i) {
    const Quat around = Quat::about({0, 1, 0}, 60 * static_cast<float>(i));
    bodies.push_back(drop(solver, solid(dynamic_kinds[i]),
                          {around * DVec3{2.2, 1, 0} + DVec3{500, 0, 0}, around * Quat::from_degrees({25, 0, 15})}));
  }
  run(solver, 450);
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    CAPTURE(ground, dynamic_kinds[i]);
    CHECK(state_of(solver, bodies[i]).asleep);
    // A drawn ball lies a little inside the true one.
    CHECK(lowest_point(solver, bodies[i], solid(dynamic_kinds[i])) == Approx(0.002).margin(0.003));
  }
}

TEST_CASE("A body slides over the inner edges of a floor without catching on them") {
  const std::string ground = GENERATE(as<std::string>(), "mesh", "height field", "tiles");
  const std::string kind = GENERATE(as<std::string>(), "sphere", "capsule", "box", "cylinder");
  const float speed = GENERATE(1.0F, 12.0F);
  CAPTURE(ground, kind, speed);
  Solver solver = must(Solver::create(wakeful()));
  must(solver.add_collider({{}, {0}, ground_of(ground)}));
  const Vec3 velocity = normalized(Vec3{1, 0, 0.3F}) * speed;
  const ColliderId body = drop(solver, solid(kind), {{-3, 0.5, -1}, Quat::about({0, 1, 0}, 10)}, 1, velocity);
  for (int step = 0; step < 30 + (speed < 2 ? 90 : 0); ++step) {
    solver.step();
    REQUIRE(length(state_of(solver, body).velocity - velocity) < 0.01F);
  }
}

TEST_CASE("A blow between any two bodies keeps momentum and makes no energy") {
  Random random(5);
  for (const std::string& first : dynamic_kinds) {
    for (const std::string& second : dynamic_kinds) {
      CAPTURE(first, second);
      Solver solver = weightless();
      const std::array shapes = {solid(first), solid(second)};
      const ContactMaterial material = {0.5F, {}, random.between(0, 0.8F)};
      const std::array bodies = {
          drop(solver, shapes[0], {{-1, 0.1, 0.1}, Quat::from_degrees(random.in_cube(180))}, 1, {4, 0, 0}, material),
          drop(solver, shapes[1], {{1, 0, 0}, Quat::from_degrees(random.in_cube(180))}, 3, {}, material)};
      std::array<Momentum, 2> sums;
      for (Momentum& sum : sums) {
        for (std::size_t i = 0; i < 2; ++i) sum.add(solver, bodies[i], shapes[i]);
        run(solver, 30);
      }
      REQUIRE(speed_of(solver, bodies[1]) > 0.2F);
      REQUIRE(length(sums[1].linear - sums[0].linear) < 1e-4);
      REQUIRE(length(sums[1].angular - sums[0].angular) < 0.05);
      REQUIRE(sums[1].energy < sums[0].energy);
    }
  }
}

TEST_CASE("A box sticks or slides as Coulomb says") {
  const auto slide = [](ContactMaterial material, float speed) {
    Solver solver = with_floor(on_a_slope(20), material);
    const ColliderId box =
        drop(solver, box_of({1, 0.2F, 0.4F}), {{0, 0.1, 0}, Quat::about({0, 1, 0}, 30)}, 5, {speed, 0, 0}, material);
    run(solver, 120);
    CHECK(std::abs(place_of(solver, box).z) < 0.005);
    return place_of(solver, box).x;
  };
  const double sliding = 2 * gravity * (std::sin(20 * degree) - 0.2 * std::cos(20 * degree));
  CHECK(slide({0.4F}, 0) < 1e-3);
  CHECK(slide({0.2F}, 0) == within(sliding, 0.01));
  CHECK(slide({0.2F, 0.5F}, 0) < 1e-3);
  CHECK(slide({0.2F, 0.5F}, 1) == within(2 + sliding, 0.01));
}

TEST_CASE("Round bodies roll down a slope at the textbook rates") {
  const auto [kind, share] = GENERATE(std::pair{"sphere", 5.0 / 7}, std::pair{"cylinder", 2.0 / 3});
  const std::string ground = GENERATE(as<std::string>(), "plane", "box", "mesh");
  const float resistance = GENERATE(0.0F, 0.01F, 0.05F);
  CAPTURE(kind, ground, resistance);
  Solver solver = must(Solver::create(on_a_slope(10)));
  must(solver.add_collider({{}, {.rolling_friction = resistance}, ground_of(ground)}));
  const Shape shape = std::string(kind) == "sphere" ? ball_of(0.2F) : must(Shape::cylinder(0.2F, 0.6F));
  const ColliderId body = drop(solver, shape, {{-3, 0.2, 0.1}, Quat::about({1, 0, 0}, 90)});
  run(solver, 120);
  const double pull = std::max(std::sin(10 * degree) - resistance / 0.2 * std::cos(10 * degree), 0.0);
  CHECK(place_of(solver, body).x + 3 == Approx(2 * gravity * share * pull).margin(0.02));
}

TEST_CASE("A bounce keeps the share of its speed that restitution says") {
  const std::string kind = GENERATE(as<std::string>(), "sphere", "box");
  const float restitution = GENERATE(0.0F, 0.5F, 1.0F);
  CAPTURE(kind, restitution);
  const ContactMaterial material = {0.5F, {}, restitution};
  Solver solver = with_floor(wakeful(), material);
  const ColliderId body = drop(solver, solid(kind), {{0, 1.5, 0}}, 1, {}, material);
  run(solver, 30);
  CHECK(length(state_of(solver, body).spin) < 3);
  double top = 0;
  for (int step = 0; step < 40; ++step) {
    solver.step();
    top = std::max(top, place_of(solver, body).y - 0.5);
  }
  CHECK(top == Approx(restitution * restitution).margin(0.025));
}

TEST_CASE("Nothing passes through a thin wall at 300 m/s") {
  const std::string kind = GENERATE(from_range(dynamic_kinds));
  const std::string wall = GENERATE(as<std::string>(), "mesh", "box", "body", "moving mesh");
  CAPTURE(kind, wall);
  Solver solver = weightless();
  const Shape plate = wall.ends_with("mesh") ? ground_of("mesh") : box_of({8, 0.01F, 8});
  const ColliderId target =
      wall == "body" ? drop(solver, plate, {}, 1000) : must(solver.add_collider({.shape = plate}));
  const bool wall_moves = wall == "moving mesh";
  if (wall_moves) must(solver.set_collider_velocity(target, {0, 300, 0}));
  const ColliderId body = drop(solver, solid(kind), {{0.2, 7.3, 0.1}, Quat::from_degrees({30, 20, 10})}, 1,
                               {0, wall_moves ? 0.0F : -300.0F, 0});
  run(solver, 2);
  CHECK(must(solver.collider_pose(target)).to_local(place_of(solver, body)).y > 0.3);
}

TEST_CASE("A bullet that only just misses flies straight on") {
  Solver solver = weightless();
  must(solver.add_collider({.shape = solid(GENERATE(as<std::string>(), "sphere", "box", "mesh"))}));
  const ColliderId bullet =
      drop(solver, GENERATE(ball_of(0.01F), box_of({0.02F, 0.02F, 0.02F})), {{-7.1, 0.515, 0}}, 0.01F, {300, 0, 0});
  run(solver, 3);
  CHECK(state_of(solver, bullet).velocity == Vec3{300, 0, 0});
}

TEST_CASE("A body that is struck hard does not pass through what lay well clear of it") {
  Solver solver = weightless();
  const Shape plate = box_of({0.01F, 2, 2});
  const ColliderId wall = GENERATE(false, true) ? drop(solver, plate, {{0.5, 0, 0}}, 1000)
                                                : must(solver.add_collider({{{0.5, 0, 0}}, {}, plate}));
  const ContactMaterial lively = {0, {}, 1};
  const ColliderId struck = drop(solver, ball_of(0.05F), {}, 1, {}, lively);
  drop(solver, ball_of(0.05F), {{-0.3, 0, 0}}, 1, {100, 0, 0}, lively);
  run(solver, 2);
  CHECK(place_of(solver, struck).x == Approx(must(solver.collider_pose(wall)).position.x - 0.055).margin(0.01));
}

TEST_CASE("A body that starts inside a solid leaves gently") {
  const std::string ground = GENERATE(as<std::string>(), "plane", "box", "hull", "height field", "distance field");
  const std::string kind = GENERATE(as<std::string>(), "sphere", "box");
  CAPTURE(ground, kind);
  Solver solver = must(Solver::create(wakeful()));
  must(solver.add_collider({.shape = ground_of(ground)}));
  const ColliderId body = drop(solver, solid(kind), {{0.1, -0.3, 0.2}});
  for (int step = 0; step < 80; ++step) {
    solver.step();
    REQUIRE(place_of(solver, body).y < 0.56);
  }
  CHECK(place_of(solver, body).y == Approx(0.5).margin(0.002));
}

TEST_CASE("Towers and pyramids stand still") {
  Solver solver = with_floor({.threads = 1});
  const Shape cube = box_of({1, 1, 1});
  std::vector<std::pair<ColliderId, DVec3>> boxes;
  const auto add = [&](DVec3 place, float yaw, float mass) {
    boxes.emplace_back(drop(solver, cube, {place, Quat::about({0, 1, 0}, yaw)}, mass), place);
  };
  for (int i = 0; i < 12; ++i) add({-5 + 0.03 * (i % 2), 0.5 + i, 0}, 7 * static_cast<float>(i), 10);
  for (int level = 0; level < 10; ++level) {
    for (int i = level; i < 10; ++i) add({(i - level / 2.0) * 1.05, 0.5 + level, 0}, 0, 1);
  }
  add({0, 0.5, 5}, 0, 1);
  add({0.1, 1.5, 5}, 20, 100);
  run(solver, 200);
  for (const auto& [box, place] : boxes) {
    REQUIRE(length(place_of(solver, box) - place) < 0.01);
    REQUIRE(state_of(solver, box).asleep);
  }
}

TEST_CASE("More iterations let a light box bear a tonne") {
  SolverDefinition definition = wakeful();
  definition.settings[ConstraintType::body_contact].iterations = 10;
  Solver solver = with_floor(definition);
  drop(solver, box_of({1, 1, 1}), {{0, 0.5, 0}}, 1);
  const ColliderId top = drop(solver, box_of({1, 1, 1}), {{0, 1.5, 0}}, 1000);
  run(solver, 180);
  CHECK(place_of(solver, top).y == Approx(1.5).margin(0.01));
}

TEST_CASE("A kinematic platform carries a body along and round") {
  Solver solver = must(Solver::create());
  const ColliderId platform = must(solver.add_collider({{{0, -0.5, 0}}, {1}, must(Shape::cylinder(3, 1))}));
  must(solver.set_collider_velocity(platform, {0.5F, 0.3F, 0}, {0, 30, 0}));
  const ColliderId box = drop(solver, box_of({0.5F, 0.2F, 0.5F}), {{1.5, 0.1, 0}}, 1, {0.5F, 0.3F, -0.785F}, {1});
  run(solver, 180);
  CHECK(length(must(solver.collider_pose(platform)).to_local(place_of(solver, box)) - Vec3{1.5F, 0.6F, 0}) < 0.02F);
}

TEST_CASE("A shower of every kind of body stays in a thin bowl and comes to rest") {
  Solver solver = must(Solver::create());
  must(solver.add_collider({{{0, 3, 0}}, {.rolling_friction = 0.02F}, must(Shape::mesh(lumpy_ball(3.5F, 6)))}));
  Random random(GENERATE(1U, 2U));
  std::vector<ColliderId> bodies;
  for (std::size_t i = 0; i < 18; ++i) {
    const Pose pose = {widen(random.in_cube(1.2F)) + DVec3{0, 3, 0}, Quat::from_degrees(random.in_cube(180))};
    bodies.push_back(must(solver.add_body({{pose, {.rolling_friction = 0.02F}, solid(dynamic_kinds[i % 6])},
                                           {},
                                           random.in_cube(30),
                                           random.in_cube(1000)})));
  }
  run(solver, 400);
  for (const ColliderId body : bodies) {
    REQUIRE(length(place_of(solver, body) - DVec3{0, 3, 0}) < 3.6);
    REQUIRE(speed_of(solver, body) < 0.05F);
  }
}
