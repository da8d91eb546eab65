// Each constraint against the physics that it stands for.
#include <numbers>

#include "test.h"

namespace {

double enclosed_by(const Mesh& mesh, const Points& points, std::size_t first, std::size_t end) {
  double volume = 0;
  for (std::size_t i = first; i < end; i += 3) {
    volume += dot(points[mesh.corners[i].position],
                  cross(points[mesh.corners[i + 1].position], points[mesh.corners[i + 2].position])) /
              6;
  }
  return volume;
}

// How far the tip of a strip, clamped level for `clamped` metres, sinks under its own weight.
double droop(const ActorProperties& properties, std::uint32_t rows, float overhang, int substeps) {
  const float cell = overhang / static_cast<float>(rows);
  Blueprint blueprint = {.mesh = make_sheet(rows / 2 + 1, rows + 2, overhang / 2, overhang + cell),
                         .properties = properties,
                         .groups = {{"near", Box{{0, 0, 0}, {1, 0, cell * 1.01F}}}}};
  blueprint.properties.material.self_collision = false;
  blueprint.properties.material.damping = 10;
  Solver solver = must(Solver::create(wakeful(substeps)));
  const ActorId strip = hang(solver, must(cook(blueprint)));
  run(solver, 90);
  return -lowest(points_of(solver, strip));
}

}  // namespace

TEST_CASE("Compliance means the same for any substeps and iterations and mode") {
  // A mass on two springs at 45 degrees, each of which carries m g / √2.
  Blueprint blueprint = bare_sheet(2, 1);
  blueprint.mesh = {{{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}}};
  blueprint.mesh.add_face({0, 2, 1});
  blueprint.groups = {{"near", {}, {0, 1}}};
  blueprint.properties.material = {.density = 3, .damping = 20};
  blueprint.properties.constraints.distance->compliance = 1e-3F;
  SolverDefinition definition = wakeful(GENERATE(5, 15));
  definition.settings[ConstraintType::distance] =
      GENERATE(ConstraintSettings{}, ConstraintSettings{true, 6}, ConstraintSettings{true, 6, SolveMode::parallel},
               ConstraintSettings{true, 12, SolveMode::sequential, 0.6F});
  Solver solver = must(Solver::create(definition));
  const ActorId actor = hang(solver, must(cook(blueprint)));
  run(solver, 120);
  const Points points = points_of(solver, actor);
  CHECK(length(points[2] - points[0]) - std::numbers::sqrt2 == within(1e-3 * gravity / std::numbers::sqrt2, 0.02));
}

TEST_CASE("More iterations stretch less in either mode") {
  Blueprint blueprint = bare_sheet(20, 1);
  blueprint.properties.material.damping = 3;
  const SolveMode mode = GENERATE(SolveMode::sequential, SolveMode::parallel);
  const auto stretch = [&](int iterations) {
    SolverDefinition definition = wakeful(3);
    definition.settings[ConstraintType::distance] = {true, iterations, mode};
    definition.settings[ConstraintType::multilevel].enabled = false;
    Solver solver = must(Solver::create(definition));
    const ActorId actor = hang(solver, must(cook(blueprint)));
    run(solver, 150);
    return mean_stretch(points_of(blueprint.mesh), points_of(solver, actor), edges_of(blueprint.mesh));
  };
  CHECK(stretch(8) < stretch(1) / 4);
}

TEST_CASE("A constraint type that is switched off does nothing") {
  SolverDefinition definition = wakeful();
  definition.settings[ConstraintType::distance].enabled = false;
  Solver solver = must(Solver::create(definition));
  const ActorId actor = hang(solver, must(cook(bare_sheet(5, 1))));
  run(solver, 60);
  CHECK(lowest(points_of(solver, actor)) == within(-gravity / 2, 0.005));
}

TEST_CASE("A hanging sheet lengthens as its stiffness says at any resolution") {
  Blueprint blueprint = bare_sheet(GENERATE(6U, 14U), 1);
  blueprint.properties.material.damping = 10;
  blueprint.properties.constraints.distance = DistanceSettings{.stiffness = 50};
  Solver solver = must(Solver::create(wakeful(30)));
  const ActorId actor = hang(solver, must(cook(blueprint)), "near", upright());
  run(solver, 120);
  // ρ g L² / 2Y. Along its rows, a square lattice of these springs is 1.2 times as stiff as an even mesh.
  CHECK(-lowest(points_of(solver, actor)) - 1 == within(0.2 * gravity / 2 / (1.2 * 50), 0.03));
}

TEST_CASE("A stiff strip bends as a cantilever") {
  ActorProperties card;
  card.constraints.bend->stiffness = 0.02F;
  const double by_beam_theory = 0.2 * gravity * std::pow(0.3, 4) / (8 * 0.02);  // q L⁴ / 8D
  CHECK(droop(card, 8, 0.3F, 200) == within(by_beam_theory, 0.3));
}

TEST_CASE("A preset drapes alike at two resolutions", "[long]") {
  const Fabric fabric = GENERATE(Fabric::silk, Fabric::cotton, Fabric::denim, Fabric::leather, Fabric::rubber);
  const ActorProperties properties = preset(fabric);
  // Twice Peirce's bending length, over which a fabric droops by about 40 degrees.
  const float overhang = 2 * std::cbrt(properties.constraints.bend->stiffness / (properties.material.density * 9.81F));
  const double coarse = droop(properties, 6, overhang, 200);
  CHECK(coarse / overhang == Approx(0.7).margin(0.15));
  CHECK(droop(properties, 12, overhang, 200) == within(coarse, 0.1));
}

TEST_CASE("The usual constraints keep a hanging garment within 2% of its length") {
  const Cooked cooked = must(cook(skirt(96, 48)));
  Solver solver = must(Solver::create(wakeful()));
  const ActorId actor = hang(solver, cooked, "waist");
  run(solver, 90);
  const Points points = points_of(solver, actor);
  for (std::uint32_t column = 0; column < 96; ++column) {
    double run_of_cloth = 0;
    for (std::uint32_t row = 1; row < 48; ++row)
      run_of_cloth += length(points[row * 96 + column] - points[(row - 1) * 96 + column]);
    REQUIRE(run_of_cloth == within(0.7, 0.02));
  }
}

TEST_CASE("Tethers hold a sheet on two substeps and let go with their anchors") {
  Blueprint blueprint = bare_sheet(40, 2);
  blueprint.properties.material.damping = 3;
  blueprint.properties.constraints.tether = {GENERATE("near", "")};
  SolverDefinition definition = wakeful(2);
  definition.settings[ConstraintType::tether] =
      GENERATE(ConstraintSettings{}, ConstraintSettings{true, 2, SolveMode::parallel});
  Solver solver = must(Solver::create(definition));
  const ActorId actor = must(solver.add_actor(must(cook(blueprint))));
  const AttachmentId hold = must(solver.attach({{actor, "near"}}));
  run(solver, 200);
  CHECK(lowest(points_of(solver, actor)) == within(-2, 0.01));
  must(solver.detach(hold));
  run(solver, 60);
  CHECK(highest(points_of(solver, actor)) < -1);
}

TEST_CASE("Each piece of a closed mesh keeps its own volume times the pressure") {
  Blueprint blueprint = bare_sheet(2, 1);
  blueprint.groups.clear();
  Mesh& mesh = blueprint.mesh = make_ball(0.5F, 20);
  const std::size_t split = mesh.corners.size();
  const Mesh small = make_ball(0.2F, 5);
  const auto first = static_cast<std::uint32_t>(mesh.positions.size());
  for (const Vec3 p : small.positions) mesh.positions.push_back(Vec3{2, 0, 0} - p);  // Inside out.
  for (std::size_t i = 0; i < small.corners.size(); i += 3) {
    mesh.add_face({first + small.corners[i].position, first + small.corners[i + 1].position,
                   first + small.corners[i + 2].position});
  }
  blueprint.properties.material.damping = 5;
  blueprint.properties.constraints.distance->compliance = 0.1F;
  blueprint.properties.constraints.volume = {1.5F};
  Solver solver = weightless();
  const ActorId actor = must(solver.add_actor(must(cook(blueprint))));
  run(solver, 60);
  const Points rest = points_of(mesh);
  const Points now = points_of(solver, actor);
  CHECK(enclosed_by(mesh, now, 0, split) == within(1.5 * enclosed_by(mesh, rest, 0, split), 0.005));
  CHECK(enclosed_by(mesh, now, split, mesh.corners.size()) ==
        within(1.5 * enclosed_by(mesh, rest, split, mesh.corners.size()), 0.005));
  CHECK(length(centre_of(now) - centre_of(rest)) < 0.005);
}

TEST_CASE("A flat sheet falls at its terminal velocity") {
  Blueprint blueprint = bare_sheet(6, 1);
  blueprint.properties.constraints.aerodynamic = {1.2F, 0};
  SolverDefinition definition = wakeful();
  definition.settings[ConstraintType::aerodynamic].iterations = GENERATE(1, 3);
  Solver solver = must(Solver::create(definition));
  const ActorId actor = must(solver.add_actor(must(cook(blueprint))));
  run(solver, 45);
  CHECK(-must(solver.particle(actor, 14)).velocity.y == within(std::sqrt(2 * 0.2 * gravity / (1.225 * 1.2)), 0.01));
}

TEST_CASE("A tilted plate feels the drag and lift of its coefficients") {
  Blueprint blueprint = bare_sheet(4, 1);
  blueprint.properties.material.density = 100;
  blueprint.properties.constraints.aerodynamic = {1, 0.5F};
  SolverDefinition definition = wakeful();
  definition.settings.wind.velocity = {10, 0, 0};
  Solver solver = weightless(definition);
  const ActorId actor = must(solver.add_actor(must(cook(blueprint)), {{{}, Quat::from_degrees({0, 0, -30})}}));
  solver.step();
  const Vec3 acceleration = must(solver.particle(actor, 5)).velocity * 60;
  const double head_on = 0.5 * 1.225 * 100 / 100 * std::sin(std::numbers::pi / 6);
  CHECK(acceleration.x == within(head_on, 0.02));
  CHECK(acceleration.y == within(head_on * 0.5 * std::cos(std::numbers::pi / 6), 0.02));
}

TEST_CASE("The lightest cloth stands a gusty gale") {
  Blueprint blueprint = bare_sheet(16, 1);
  blueprint.properties = {{.density = 0.01F}};
  SolverDefinition definition = wakeful();
  definition.settings.wind = {{0, 0, 60}, 20, 0.5F, 1};
  Solver solver = must(Solver::create(definition));
  const ActorId actor = hang(solver, must(cook(blueprint)), "near", upright());
  for (int frame = 0; frame < 120; ++frame) {
    solver.step();
    for (const DVec3 p : points_of(solver, actor)) REQUIRE(std::hypot(p.y, p.z) < 1.1);
  }
  CHECK(centre_of(points_of(solver, actor)).z > 0.4);
}

TEST_CASE("Gusts vary within their stated strength and average to the wind") {
  Blueprint blueprint = bare_sheet(2, 0.01F);
  blueprint.properties.material.density = 1e-6F;  // So light that it moves with the air.
  blueprint.properties.constraints.aerodynamic = {100, 0};
  SolverDefinition definition = wakeful();
  definition.settings.wind = {{0, 0, 0.5F}, 0.2F, 1, 1000};
  Solver solver = weightless(definition);
  const ActorId actor = must(solver.add_actor(must(cook(blueprint)), {upright()}));
  std::vector<float> speeds;
  for (int frame = 0; frame < 1200; ++frame) {
    solver.step();
    speeds.push_back(must(solver.particle(actor, 0)).velocity.z);
  }
  CHECK(std::ranges::max(speeds) == Approx(0.675).margin(0.026));
  CHECK(std::ranges::min(speeds) == Approx(0.325).margin(0.026));
  CHECK(centre_of(points_of(solver, actor)).z / 20 == within(0.5, 0.02));
}

TEST_CASE("Each kind of zone pushes its own way and fades at its rim") {
  const auto push_at = [](ZoneType type, DVec3 position) {
    Blueprint blueprint = bare_sheet(2, 0.001F);
    blueprint.properties.constraints = Constraints::none();
    Solver solver = weightless();
    const ActorId actor = must(solver.add_actor(must(cook(blueprint)), {{position}}));
    must(solver.add_zone({type, ZoneEffect::acceleration, {5, 0, 0}, {0, 2, 0}, 4, 6, 0.5F}));
    solver.step();
    return must(solver.particle(actor, 0)).velocity * 60;
  };
  CHECK(length(push_at(ZoneType::directional, {6, 0, 0}) - Vec3{0, 6, 0}) < 1e-3F);
  CHECK(length(push_at(ZoneType::radial, {4, 0, 0}) - Vec3{-6, 0, 0}) < 1e-3F);
  CHECK(length(push_at(ZoneType::vortex, {6, 1, 0}) - Vec3{0, 0, -6}) < 1e-3F);
  CHECK(length(push_at(ZoneType::directional, {8, 0, 0}) - Vec3{0, 3, 0}) < 1e-3F);
  CHECK(push_at(ZoneType::radial, {9.5, 0, 0}) == Vec3{});
}
