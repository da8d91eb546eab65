#include "shapes.h"
#include "supple/geometry/closest.h"
#include "test.h"

namespace {

Pose random_pose(Random& random, float spread) {
  return {widen(random.in_cube(spread)), Quat::from_degrees(random.in_cube(180))};
}

std::vector<Corners> outside_of(const PlacedShape& placed) {
  const Mesh mesh = placed.shape.to_mesh();
  std::vector<Corners> triangles(mesh.face_sizes.size());
  for (std::size_t i = 0; i < mesh.corners.size(); ++i)
    triangles[i / 3][i % 3] = narrow(placed.pose.to_world(mesh.positions[mesh.corners[i].position]));
  return triangles;
}

float distance_to(const std::vector<Corners>& surface, Vec3 point) {
  float least = 1e9F;
  for (const Corners& triangle : surface) least = std::min(least, length(point - closest_on_triangle(point, triangle)));
  return least;
}

double nearest_corner(const Solver& solver, const Mesh& mesh, const Pose& pose) {
  double gap = 1e9;
  for (const Vec3 corner : mesh.positions)
    gap = std::min(gap, double{solver.nearest(pose.to_world(corner), 10).distance});
  return gap;
}

}  // namespace

TEST_CASE("Rays and nearest points agree with every triangle of the shape's surface") {
  const std::string kind = GENERATE(from_range(solid_kinds));
  CAPTURE(kind);
  Random random(14);
  const PlacedShape placed = {solid(kind), random_pose(random, 5)};
  const std::vector<Corners> surface = outside_of(placed);
  Solver solver = weightless();
  const ColliderId id = must(solver.add_collider({placed.pose, {}, placed.shape}));
  for (int i = 0; i < 60; ++i) {
    const DVec3 from = placed.pose.to_world(Vec3{0, 2, 0} + random.in_cube(1.2F));
    const Hit near = solver.nearest(from, 10);
    REQUIRE(near.thing.collider == id);
    REQUIRE(near.distance == Approx(distance_to(surface, narrow(from))).margin(0.005));
    REQUIRE(distance_to(surface, narrow(near.point)) < 0.005F);
    REQUIRE(!solver.nearest(from, near.distance - 0.01F));

    const Vec3 direction = normalized(narrow(placed.pose.to_world(Vec3{0, 0.25F, 0} + random.in_cube(0.1F)) - from));
    float expected = 1e9F;
    for (const Corners& triangle : surface)
      expected = std::min(expected, cast_at_triangle(narrow(from), direction, triangle).value_or(1e9F));
    const Hit hit = solver.cast_ray({from, direction * 3});
    REQUIRE(hit.distance == Approx(expected).margin(0.01));
    REQUIRE(dot(hit.normal, direction) < 0);
    REQUIRE(!solver.cast_ray({from, -direction}));
  }
  CHECK((solver.nearest(placed.pose.to_world({0.01F, 0.2F, 0.02F}), 10).distance < 0) == (kind != "mesh"));
}

TEST_CASE("Any two shapes overlap when their surfaces cross and not when they are apart") {
  Random random(15);
  std::array<int, 2> decided{};
  for (const std::string& first : solid_kinds) {
    for (const std::string& second : solid_kinds) {
      if (first == "height field" || second == "height field") continue;
      CAPTURE(first, second);
      Solver solver = weightless();
      const PlacedShape a = {solid(first), random_pose(random, 0.1F)};
      must(solver.add_collider({a.pose, {}, a.shape}));
      const Shape shape = solid(second);
      const Mesh mesh = shape.to_mesh();
      for (int trial = 0; trial < 6; ++trial) {
        Pose pose = random_pose(random, 1);
        pose.position = normalized(pose.position) * double{random.between(0.7F, 1.5F)};
        const double gap = nearest_corner(solver, mesh, pose);
        const bool overlaps = !solver.overlap({shape, pose}).empty();
        // Corners alone can miss an edge that cuts in, by up to the size of a face.
        if (gap < -0.001 || gap > 0.5) REQUIRE(overlaps == (gap < 0));
        if (second == "sphere" && gap > 0.02) REQUIRE(!overlaps);
        ++decided[overlaps ? 1 : 0];
      }
    }
  }
  CHECK(std::min(decided[0], decided[1]) > 80);
}

TEST_CASE("Two boxes overlap exactly when no axis parts them") {
  Random random(16);
  const Vec3 half = {0.5F, 0.1F, 0.3F};
  const Shape box = must(Shape::box(half * 2));
  Solver solver = weightless();
  must(solver.add_collider({.shape = box}));
  for (int trial = 0; trial < 1000; ++trial) {
    Pose pose = random_pose(random, 0.8F);
    if (trial % 4 == 0) pose.rotation = {};
    const std::array<Vec3, 3> own = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    std::vector<Vec3> axes;
    for (const Vec3 a : own) {
      axes.insert(axes.end(), {a, pose.rotation * a});
      for (const Vec3 b : own) axes.push_back(normalized(cross(a, pose.rotation * b), a));
    }
    const auto reach = [&](Vec3 n) { return std::abs(n.x) * half.x + std::abs(n.y) * half.y + std::abs(n.z) * half.z; };
    float gap = -1e9F;
    for (const Vec3 n : axes)
      gap = std::max(gap, std::abs(dot(narrow(pose.position), n)) - reach(n) - reach(pose.rotation.inverse() * n));
    if (std::abs(gap) > 1e-4F) REQUIRE(solver.overlap({box, pose}).empty() == (gap > 0));
  }
}

TEST_CASE("Queries find actors and levels and aggregates and obey their filters") {
  Solver solver = weightless();
  const ActorId sheet = must(solver.add_actor(must(cook(bare_sheet(5, 1))), {.pose = {{0, 3, 0}}, .filter = {2}}));
  const Shape ball = solid("sphere");
  const ColliderId level =
      must(solver.add_level(must(Level::prepare({{{{900, 0, 0}}, {}, ball}, {{{0.25, 0, 0.5}}, {}, ball}}))));
  const AggregateId group = solver.add_aggregate();
  const ColliderId trigger = must(solver.add_collider({{{0.25, 5, 0.5}}, {}, ball, {}, true}, group));
  const ColliderId floor = must(solver.add_collider({{{0, -2000, 0}}}));
  const Ray down = {{0.25, 10, 0.5}, {0, -1, 0}, 1e30F};

  const Hit cloth = solver.cast_ray(down);
  CHECK((cloth.thing == Thing{sheet} && cloth.particle == 11 && cloth.distance == 7));
  CHECK(solver.cast_ray(down, {.mask = 1}).thing == Thing{{}, level, 1});
  CHECK(solver.cast_ray(down, {.triggers = true}).thing == Thing{{}, trigger});
  CHECK(!solver.cast_ray(down, {.colliders = false, .actors = false}));
  CHECK(solver.nearest({0.5, 3.5, 0.5}, 1).distance == within(0.495, 1e-5));
  CHECK(solver.nearest({950, 0, 0}, 1e9F).thing == Thing{{}, level, 0});
  CHECK(solver.overlap({must(Shape::capsule(0.1F, 20)), {{0.25, 0, 0.5}}}) ==
        std::vector<Thing>{{sheet}, {{}, level, 1}});
  CHECK(!solver.cast_ray({{0, std::nan(""), 0}}));

  must(solver.remove_collider(level));
  must(solver.remove_aggregate(group));
  must(solver.teleport(sheet, {}, {{500, 0, 0}}));
  CHECK(solver.cast_ray(down, {.triggers = true}).thing == Thing{{}, floor});
  CHECK(solver.cast_ray({{500.5, 10, 0.5}}).thing == Thing{sheet});
  CHECK(solver.remove_collider(trigger).error().code == ErrorCode::stale_handle);
}

TEST_CASE("A batch gives the answers of single queries") {
  Solver solver = must(Solver::create());
  hang(solver, must(cook(soft_sheet(12, 2))), "near", {{0, 0.7, 0}});
  must(solver.add_collider({.shape = solid("mesh")}));
  run(solver, 30);
  Random random(17);
  std::vector<Ray> rays;
  std::vector<DVec3> points;
  std::vector<PlacedShape> shapes;
  for (int i = 0; i < 100; ++i) {
    points.push_back(widen(random.in_cube(1.5F)));
    rays.push_back({points.back(), random.in_cube(0.5F) - narrow(points.back())});
    shapes.push_back({solid("box"), {points.back()}});
  }
  const std::vector<Hit> hits = solver.cast_rays(rays);
  const std::vector<Hit> nearest = solver.nearest(points, 5);
  const auto overlaps = solver.overlaps(shapes);
  CHECK(std::ranges::count_if(hits, [](const Hit& hit) { return static_cast<bool>(hit.thing.actor); }) > 10);
  for (std::size_t i = 0; i < rays.size(); ++i) {
    REQUIRE(hits[i].point == solver.cast_ray(rays[i]).point);
    REQUIRE(nearest[i].point == solver.nearest(points[i], 5).point);
    REQUIRE(overlaps[i] == solver.overlap(shapes[i]));
  }
}

TEST_CASE("A shape that cannot be made says why") {
  CHECK(Shape::sphere(-1).error().key == "radius");
  CHECK(has(Shape::hull(make_sheet(3, 3, 1, 1).positions).error().message, "one plane"));
  CHECK(has(Shape::distance_field(make_sheet(3, 3, 1, 1)).error().message, "encloses nothing"));
  CHECK(Shape::height_field({2, {0, 0, 0}}).error().key == "heights");
  CHECK(has(Shape::compound(std::array{PlacedShape{}}).error().message, "plane"));
  CHECK(has(Level::prepare({{}, {.material = {-1}}}).error().message, "collider 1"));
}
