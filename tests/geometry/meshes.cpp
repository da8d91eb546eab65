#include <numbers>

#include "geodesic.h"
#include "polygon.h"
#include "supple/geometry/box_tree.h"
#include "test.h"

namespace {

std::vector<Triangle> triangles_of(const Mesh& mesh) {
  std::vector<Triangle> triangles(mesh.face_sizes.size());
  for (std::size_t i = 0; i < mesh.corners.size(); ++i) triangles[i / 3][i % 3] = mesh.corners[i].position;
  return triangles;
}

}  // namespace

TEST_CASE("Any star-shaped polygon is covered exactly by its triangles") {
  Random random(3);
  for (std::uint32_t corners = 4; corners < 60; ++corners) {
    std::vector<Vec3> points;
    for (std::uint32_t i = 0; i < corners; ++i) {
      points.push_back(Quat::about({0, 1, 0}, 360.0F * static_cast<float>(i) / static_cast<float>(corners)) *
                       Vec3{random.between(0.2F, 1), 0, 0});
    }
    double area = 0;
    for (std::uint32_t i = 0; i < corners; ++i) area += cross(points[i], points[(i + 1) % corners]).y;
    std::vector<Triangle> triangles;
    triangulate(points, triangles);
    REQUIRE(triangles.size() == corners - 2);
    double covered = 0;
    for (const Triangle& triangle : triangles) covered += length(area_normal(triangle, points));
    REQUIRE(covered == within(area, 1e-5));
  }
}

TEST_CASE("Geodesics on a flat irregular sheet are straight lines") {
  const Mesh mesh = irregular_sheet(30, 1).mesh;
  const std::array<std::uint32_t, 1> source = {17};
  const auto nearest = nearest_sources(mesh.positions, triangles_of(mesh), source);
  double excess = 0;
  for (std::size_t i = 0; i < nearest.size(); ++i) {
    const float straight = length(mesh.positions[i] - mesh.positions[17]);
    REQUIRE(nearest[i][0].distance >= straight);
    REQUIRE(nearest[i][1].source == no_index);
    excess += (nearest[i][0].distance - straight) / (straight + 1e-9) / static_cast<double>(nearest.size());
  }
  CHECK(excess < 0.005);
}

TEST_CASE("Geodesics on a ball are arcs to each of two poles") {
  const Mesh mesh = make_ball(1, 20);
  const auto by_height = [&](auto pick) {
    return static_cast<std::uint32_t>(pick(mesh.positions, {}, &Vec3::y) - mesh.positions.begin());
  };
  const std::array poles = {by_height(std::ranges::min_element), by_height(std::ranges::max_element)};
  for (const auto& [first, second] : nearest_sources(mesh.positions, triangles_of(mesh), poles)) {
    REQUIRE(first.source + second.source == 1);
    REQUIRE(first.distance <= second.distance);
    REQUIRE(first.distance + second.distance == within(std::numbers::pi, 0.02));
  }
}

TEST_CASE("Triangles turned over at random are turned back") {
  const Mesh mesh = make_ball(1, 6);
  const std::vector<Triangle> right = triangles_of(mesh);
  std::vector<Triangle> mixed = right;
  std::size_t turned = 0;
  for (std::size_t i = 0; i < mixed.size(); i += 5, ++turned) std::swap(mixed[i][1], mixed[i][2]);
  CHECK(orient_consistently(mixed, mesh.positions.size()) == turned);
  CHECK(mixed == right);
}

TEST_CASE("The box tree finds the nearest item that brute force finds") {
  Random random(4);
  std::vector<Box> boxes(GENERATE(1U, 5U, 700U));
  for (Box& box : boxes) box = grown(merged(empty_box, random.in_cube(5)), random.between(0, 0.2F));
  const BoxTree tree(boxes);
  for (int i = 0; i < 200; ++i) {
    const Vec3 point = random.in_cube(7);
    float expected = 1e30F;
    for (const Box& box : boxes) expected = std::min(expected, squared_distance(box, point));
    float found = 1e30F;
    tree.nearest(point, found,
                 [&](std::uint32_t item) { return found = std::min(found, squared_distance(boxes[item], point)); });
    REQUIRE(found == expected);
  }
}
