// Closest points against dense sampling.
#include "supple/geometry/closest.h"

#include "convex_hull.h"
#include "kernels.h"
#include "test.h"

namespace {

constexpr int samples = 60;

std::vector<Vec3> sample_triangle(Vec3 a, Vec3 b, Vec3 c) {
  std::vector<Vec3> points;
  for (int i = 0; i <= samples; ++i) {
    for (int j = 0; i + j <= samples && (j == 0 || c != a); ++j) {
      points.push_back(a + (b - a) * (static_cast<float>(i) / samples) + (c - a) * (static_cast<float>(j) / samples));
    }
  }
  return points;
}

float least_distance(const std::vector<Vec3>& a, const std::vector<Vec3>& b) {
  float least = 1e9F;
  for (const Vec3 p : a) {
    for (const Vec3 q : b) least = std::min(least, length(p - q));
  }
  return least;
}

}  // namespace

TEST_CASE("Closest points are at least as close as any sample and no closer than sampling allows") {
  const Kernels kernels = supported_kernels().back();
  Random random(11);
  for (int trial = 0; trial < 400; ++trial) {
    std::array x = {random.in_cube(1), random.in_cube(1), random.in_cube(1), random.in_cube(1)};
    if (trial % 4 == 1) x[3] = x[2] + (x[1] - x[0]) * 0.7F;  // Parallel edges.
    if (trial % 4 == 2) x[3] = x[1] + (x[2] - x[1]) * 1.3F;  // A triangle with no area.
    if (trial % 40 == 3) x[3] = x[2];
    const float to_triangle = least_distance({x[0]}, sample_triangle(x[1], x[2], x[3]));
    const float between_edges = least_distance(sample_triangle(x[0], x[1], x[0]), sample_triangle(x[2], x[3], x[2]));
    const float exact = length(x[0] - closest_on_triangle(x[0], {x[1], x[2], x[3]}));
    REQUIRE(exact <= to_triangle + 1e-5F);
    REQUIRE(exact >= to_triangle - 0.03F);
    REQUIRE(kernels.pairs<PointTriangle>().distance(x) == Approx(exact).margin(1e-4));
    REQUIRE(kernels.pairs<EdgeEdge>().distance(x) <= between_edges + 1e-5F);
    REQUIRE(kernels.pairs<EdgeEdge>().distance(x) >= between_edges - 0.03F);
  }
}

TEST_CASE("A hull is closed and holds every point") {
  Random random(12);
  for (int trial = 0; trial < 40; ++trial) {
    std::vector<Vec3> points(8 + random.below(300));
    const auto on_lattice = [&] { return static_cast<float>(random.below(3)); };
    for (Vec3& point : points)
      point = trial % 2 == 0 ? random.in_cube(1) : Vec3{on_lattice(), on_lattice(), on_lattice()};
    const TriangleMesh hull = convex_hull(points);
    REQUIRE(hull.triangles.size() == 2 * hull.points.size() - 4);
    float highest_above = 0;
    for (std::uint32_t face = 0; face < hull.triangles.size(); ++face) {
      for (const Vec3 point : points)
        highest_above = std::max(highest_above, dot(point - hull.corners(face)[0], hull.normal(face)));
    }
    REQUIRE(highest_above < 1e-4F);
  }
  CHECK(convex_hull(make_sheet(4, 4, 1, 1).positions).triangles.empty());
}

TEST_CASE("The distance field of a ball with a hole in it is that of the ball") {
  const Mesh ball = make_ball(1, 16);
  TriangleMesh mesh = {ball.positions};
  for (std::size_t i = 30; i < ball.corners.size(); i += 3) {
    mesh.triangles.push_back({ball.corners[i].position, ball.corners[i + 1].position, ball.corners[i + 2].position});
  }
  mesh.index();
  const DistanceField field(mesh, 32);
  Random random(13);
  for (int i = 0; i < 500; ++i) {
    const float radius = random.between(0.3F, 1.1F);
    const Vec3 point = normalized(random.in_cube(1)) * radius;
    if (length(point - mesh.points[0]) < 0.8F) continue;
    REQUIRE(field.probe(point).distance == Approx(length(point) - 1).margin(field.cell() / 4));
    if (std::abs(length(point) - 1) < field.cell()) REQUIRE(dot(field.probe(point).normal, normalized(point)) > 0.995F);
  }
}
