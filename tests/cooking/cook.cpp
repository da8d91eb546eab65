#include <limits>

#include "test.h"

namespace {

std::string repairs_of(const Cooked& cooked) {
  std::string all;
  for (const std::string& repair : cooked.repairs()) all += repair + "\n";
  return all;
}

std::vector<Particle> cooked_particles(const Blueprint& blueprint) {
  Solver solver = must(Solver::create());
  const Cooked cooked = must(cook(blueprint));
  const ActorId actor = must(solver.add_actor(cooked));
  std::vector<Particle> particles;
  for (std::uint32_t i = 0; i < cooked.particle_count(); ++i) particles.push_back(must(solver.particle(actor, i)));
  return particles;
}

Points after_hanging(const Blueprint& blueprint) {
  Solver solver = must(Solver::create());
  const ActorId actor = hang(solver, must(cook(blueprint)));
  run(solver, 20);
  return points_of(solver, actor);
}

}  // namespace

TEST_CASE("A flawed mesh simulates as the clean one and says what was repaired") {
  Blueprint blueprint = bare_sheet(5, 1);
  blueprint.properties = {};
  const Points clean = after_hanging(blueprint);
  REQUIRE(must(cook(blueprint)).repairs().empty());
  Mesh& mesh = blueprint.mesh;
  std::string expected;
  SECTION("a split seam") {
    mesh.positions.push_back(mesh.positions[mesh.corners[20].position]);
    mesh.corners[20].position = 25;
    expected = "welded 1 vertex";
  }
  SECTION("an unused vertex") {
    mesh.positions.push_back({9, 9, 9});
    expected = "left out 1 vertex";
  }
  SECTION("collapsed faces") {
    mesh.add_face({3, 3, 4});
    mesh.add_face({3, 4, 3, 4});
    expected = "dropped 2 faces";
  }
  SECTION("a face repeated back to front") {
    mesh.add_face({mesh.corners[2].position, mesh.corners[1].position, mesh.corners[0].position});
    expected = "1 repeated triangle";
  }
  SECTION("a face wound the wrong way") {
    std::swap(mesh.corners[30], mesh.corners[31]);
    expected = "turned 1 triangle";
  }
  CHECK(has(repairs_of(must(cook(blueprint))), expected));
  CHECK(after_hanging(blueprint) == clean);
}

TEST_CASE("Fins and slivers and loose pieces are kept and stay whole") {
  Blueprint blueprint = bare_sheet(5, 1);
  blueprint.properties = {};
  Mesh& mesh = blueprint.mesh;
  mesh.positions.insert(mesh.positions.end(),
                        {{0.4F, 0.2F, 0.5F}, {0.125F, 0, 1}, {3, 0, 1}, {4, 0, 1}, {4, 0, 2}, {3, 0, 2}});
  mesh.add_face({11, 12, 25});
  mesh.add_face({20, 26, 21});
  mesh.add_face({27, 30, 29, 28});
  const std::string repairs = repairs_of(must(cook(blueprint)));
  CHECK(has(repairs, "1 edge where more than two faces meet"));
  CHECK(has(repairs, "2 separate pieces"));
  CHECK(has(repairs, "cut 1 quad"));
  CHECK(mean_stretch(points_of(mesh), after_hanging(blueprint), edges_of(mesh)) < 0.002);
}

TEST_CASE("Mass is density times area in any unit of length") {
  Blueprint blueprint = {.mesh = irregular_sheet(12, GENERATE(1e-3F, 1.0F, 4000.0F)).mesh, .fit = 2.0F};
  const Box bounds = must(cook(blueprint)).bounds();
  CHECK(std::max(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z) == within(2, 1e-6));
  blueprint.mesh = make_sheet(9, 5, blueprint.mesh.positions[0].x + 1, (blueprint.mesh.positions[0].x + 1) / 2);
  double mass = 0;
  for (const Particle& particle : cooked_particles(blueprint)) mass += 1 / particle.inverse_mass;
  CHECK(mass == within(0.2 * 2 * 1, 1e-5));
}

TEST_CASE("Maps scale mass and radius by vertex and gradient and group") {
  Blueprint blueprint = bare_sheet(3, 1);
  const std::vector<Particle> plain = cooked_particles(blueprint);
  blueprint.maps.mass = {{1, 1, 1, 1, 5, 1, 1, 1, 2}, {}, {{"far", 3}}};
  blueprint.maps.radius.gradient = {{0, 0, 0}, {1, 0, 0}, 1, 3};
  const std::vector<Particle> mapped = cooked_particles(blueprint);
  CHECK(plain[4].inverse_mass / mapped[4].inverse_mass == within(5, 1e-6));
  CHECK(plain[8].inverse_mass / mapped[8].inverse_mass == within(6, 1e-6));
  CHECK(mapped[1].radius == within(0.01, 1e-6));
}

TEST_CASE("A compliance map acts as that compliance would") {
  Blueprint direct = bare_sheet(6, 1);
  direct.properties.constraints.distance->compliance = 0.5F;
  direct.properties.constraints.bend = BendSettings{.compliance = 64.0F};
  Blueprint mapped = direct;
  mapped.properties.constraints.distance->compliance = 0.125F;
  mapped.properties.constraints.bend->compliance = 32;
  const Points unmapped = after_hanging(mapped);
  mapped.maps.distance_compliance.vertices.assign(36, 4);
  mapped.maps.bend_compliance.vertices.assign(36, 2);
  CHECK(after_hanging(mapped) == after_hanging(direct));
  CHECK(after_hanging(mapped) != unmapped);
}

TEST_CASE("A blueprint that cannot be cooked names the key at fault") {
  Blueprint blueprint = bare_sheet(3, 1);
  std::string key = "mesh";
  SECTION("no faces") { blueprint.mesh = {}; }
  SECTION("an index past the end") { blueprint.mesh.add_face({0, 1, 99}); }
  SECTION("a NaN") { blueprint.mesh.positions[2].x = std::numeric_limits<float>::quiet_NaN(); }
  SECTION("no area") { blueprint = {.mesh = make_sheet(3, 3, 1, 0)}; }
  SECTION("too large") { blueprint.scale = 1e9F; }
  SECTION("an empty group") {
    blueprint.groups[0].box = {{5, 5, 5}, {6, 6, 6}};
    key = "groups.near";
  }
  SECTION("volume on an open mesh") {
    blueprint.properties.constraints.volume.emplace();
    key = "constraints.volume";
  }
  SECTION("a short map") {
    blueprint.maps.mass.vertices = {1, 2};
    key = "maps.mass";
  }
  SECTION("a negative compliance") {
    blueprint.properties.constraints.distance->compliance = -1;
    key = "constraints.distance.compliance";
  }
  const Result<Cooked> cooked = cook(blueprint);
  REQUIRE(!cooked);
  CHECK(cooked.error().key == key);
}

TEST_CASE("Random soups of polygons cook and simulate without blowing up") {
  Random random(9);
  for (int trial = 0; trial < 100; ++trial) {
    Blueprint blueprint = {.mesh = make_sheet(2, 2, 1, 1), .groups = {{"near", {}, {0}}}};
    Mesh& mesh = blueprint.mesh;
    const auto on_lattice = [&] { return static_cast<float>(random.below(3)) / 2; };
    for (int i = 0; i < 12; ++i) mesh.positions.push_back({on_lattice(), on_lattice(), on_lattice()});
    for (int face = 0; face < 10; ++face) {
      mesh.face_sizes.push_back(random.below(7));
      for (std::uint32_t i = 0; i < mesh.face_sizes.back(); ++i) mesh.corners.push_back({random.below(16)});
    }
    const Points points = after_hanging(blueprint);
    REQUIRE(farthest_move(points, Points(points.size())) < 3);
  }
}
