// Distances and depths between convex shapes, and the tree that finds bodies.
#include <set>

#include "moving_tree.h"
#include "patch.h"
#include "test.h"

namespace {

Shape random_shape(std::uint32_t kind, Random& random) {
  const Vec3 size = Vec3{0.6F, 0.6F, 0.6F} + random.in_cube(0.5F);
  if (kind == 0) return must(Shape::sphere(size.x / 2));
  if (kind == 1) return must(Shape::capsule(size.x / 3, size.y));
  if (kind == 2) return must(Shape::box(size));
  if (kind == 3) return must(Shape::cylinder(size.x / 2, size.y));
  std::vector<Vec3> points(kind == 4 ? 9 : 120);
  for (Vec3& point : points) point = normalized(random.in_cube(1)) * size.x;
  return must(Shape::hull(points));
}

Convex placed_at_random(const Shape& shape, Random& random) {
  // Half are square to the axes, where ties abound.
  const Quat turn = Quat::from_degrees(random.below(2) == 0 ? random.in_cube(180)
                                                            : Vec3{90.0F * static_cast<float>(random.below(4)), 0, 0});
  return Convex::of(shape.data().parts[0], Placement::of({widen(random.in_cube(0.6F)), turn}));
}

double gap_along(const Convex& a, const Convex& b, DVec3 normal) {
  return dot(a.furthest(-normal) - b.furthest(normal), normal) - a.radius - b.radius;
}

}  // namespace

// The signed distance of convex shapes is the greatest gap along any direction.
TEST_CASE("No direction parts two convex shapes better than the one found") {
  Random random(1);
  std::array<int, 2> seen{};
  for (std::uint32_t trial = 0; trial < 720; ++trial) {
    CAPTURE(trial);
    const std::array shapes = {random_shape(trial % 6, random), random_shape(trial / 6 % 6, random)};
    const Convex a = placed_at_random(shapes[0], random);
    const Convex b = placed_at_random(shapes[1], random);
    const Separation found = separation(a, b);
    ++seen[found.distance > 0 ? 1 : 0];
    REQUIRE(gap_along(a, b, found.normal) == Approx(found.distance).margin(1e-4));
    double best = -1e9;
    for (int i = 0; i < 200; ++i)
      best = std::max(best, gap_along(a, b, normalized(found.normal + widen(random.in_cube(i < 100 ? 0.05F : 9)))));
    // Deep inside a round shape, many ways out are almost as short.
    REQUIRE(best < found.distance + 1e-5 + std::max(-found.distance, 0.0) * 0.01);
    REQUIRE(search_separation(a, b).distance ==
            Approx(found.distance).margin(1e-5 + std::max(-found.distance, 0.0) * 0.01));
    if (trial % 36 == 14 && found.distance < 0)
      REQUIRE(separating_axis(a, b).distance == Approx(found.distance).margin(1e-3));
    if (found.distance < -0.1) continue;
    const Patch patch = patch_between(a, b, {{}, 10, 0.1});
    REQUIRE(patch.least_gap() == Approx(gap_along(a, b, patch.normal)).margin(found.distance < 0.01 ? 0.02 : 1));
  }
  CHECK(std::min(seen[0], seen[1]) > 150);
}

TEST_CASE("A hull's furthest point is that of all its points") {
  Random random(2);
  std::vector<Vec3> points = make_ball(1, 12).positions;
  for (Vec3& point : points) point.y = std::clamp(point.y, -0.5F, 0.5F);  // Flat faces, with points inside them.
  const Shape hull = must(Shape::hull(points));
  const Convex shape = Convex::of(hull.data().parts[0], {});
  for (int i = 0; i < 500; ++i) {
    const DVec3 direction = i < 2 ? DVec3{0, i - 0.5, 0} : widen(random.in_cube(1));
    const Vec3 right = std::ranges::max(points, {}, [&](Vec3 p) { return dot(widen(p), direction); });
    REQUIRE(dot(shape.furthest(direction), direction) == Approx(dot(widen(right), direction)).margin(1e-5));
  }
}

TEST_CASE("A box that overhangs another rests on the corners of their overlap") {
  const Shape box = must(Shape::box({1, 1, 1}));
  const Part& part = box.data().parts[0];
  const Patch patch =
      patch_between(Convex::of(part, Placement::of({{0.3, 0.999, 0.4}})), Convex::of(part, {}), {{}, 0.02, 0.5});
  CHECK(length(patch.normal - DVec3{0, 1, 0}) < 1e-9);
  REQUIRE(patch.count == 4);
  for (const auto& [point, gap] : patch.points) {
    CHECK(std::abs(point.x - 0.15) == Approx(0.35));
    CHECK(std::abs(point.z - 0.2) == Approx(0.3));
    CHECK(gap == Approx(-0.001));
  }
}

TEST_CASE("The tree of bodies finds what a plain search does however they come and go") {
  Random random(3);
  MovingTree tree;
  std::vector<std::pair<std::uint32_t, WorldBox>> boxes;
  const auto random_box = [&](float size) {
    return WorldBox::around(widen(random.in_cube(20)), random.between(0, size));
  };
  for (int i = 0; i < 6000; ++i) {
    // In a row and then all in one place, which would each make a plain tree as deep as a list.
    const WorldBox box = i < 1000   ? WorldBox::around({i * 0.02, 0, 0}, 0.005)
                         : i < 2000 ? WorldBox::around({}, 1)
                                    : random_box(2);
    boxes.emplace_back(tree.insert(box), box);
    if (i > 2000 && random.below(3) != 0) {
      std::swap(boxes[random.below(boxes.size())], boxes.back());
      tree.remove(boxes.back().first);
      boxes.pop_back();
    }
    if (i % 100 != 99) continue;
    const WorldBox asked = random_box(15);
    std::multiset<std::uint32_t> found;
    std::multiset<std::uint32_t> expected;
    tree.for_each_in(asked, [&](std::uint32_t leaf) { found.insert(leaf); });
    for (const auto& [leaf, own] : boxes) {
      if (overlap(own, asked)) expected.insert(leaf);
    }
    REQUIRE(found == expected);
  }
}
