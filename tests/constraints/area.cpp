// The area constraint.
#include "bodies.h"
#include "instances.h"
#include "supple/saving.h"

namespace {

Blueprint sheet_with_area(std::uint32_t n, float stiffness) {
  Blueprint sheet = bare_sheet(n, 1);
  sheet.properties.constraints.distance = DistanceSettings{.stiffness = 1e-3F};
  sheet.properties.constraints.area = {stiffness};
  return sheet;
}

double area_of(const Solver& solver, ActorId actor) {
  ParticlePositions at;
  must(solver.read_positions(actor, at));
  const Cooked cooked = at.torn.value_or(must(solver.cooked(actor)));
  double sum = 0;
  for (std::uint32_t i = 0; i < cooked.triangle_count(); ++i) {
    const auto [a, b, c] = cooked.triangle(i);
    sum += length(cross(at[b] - at[a], at[c] - at[a])) / 2;
  }
  return sum;
}

void spread(Solver& solver, ActorId actor, double factor) {
  const Points points = points_of(solver, actor);
  for (std::uint32_t i = 0; i < points.size(); ++i) must(solver.set_particle(actor, i, points[i] * factor, {}));
}

}  // namespace

TEST_CASE("A sheet whose area has grown pulls on its frame by its stiffness times the growth") {
  const auto n = GENERATE(5U, 9U);
  const auto mode = GENERATE(SolveMode::sequential, SolveMode::parallel);
  SolverDefinition definition = wakeful(40);
  definition.settings[ConstraintType::area].mode = mode;
  definition.settings.air_density = 0;
  Solver solver = weightless(definition);
  Blueprint sheet = sheet_with_area(n, 20);
  sheet.properties.material.damping = 30;
  const ActorId actor = must(solver.add_actor(must(cook(sheet))));
  spread(solver, actor, 1.1);
  AttachmentDefinition rest = {{actor}};
  for (std::uint32_t i = n; i < n * n; ++i) {
    if (i % n == 0 || i % n == n - 1 || i / n == n - 1) rest.selection.particles.push_back(i);
  }
  must(solver.attach(rest));
  const AttachmentId edge = must(solver.attach({{actor, "near"}, {}, 0, 1e9F}));
  run(solver, 30);
  // 21% more area, along an edge of 1.1 m.
  CHECK(length(must(solver.attachment_state(edge)).force) == within(20 * 0.21 * 1.1, 0.03));
}

TEST_CASE("A sheet gets its area back at any scale, torn or whole") {
  const float scale = GENERATE(1.0F, 3.0F);
  const double factor = GENERATE(0.9, 1.1);
  Blueprint sheet = sheet_with_area(6, 50);
  sheet.properties.material.damping = 20;
  Solver solver = weightless();
  const ActorId actor = must(solver.add_actor(must(must(cook(sheet)).scaled(scale, scale > 1))));
  const Points rest = points_of(solver, actor);
  if (GENERATE(false, true)) {
    const DVec3 middle = centre_of(rest) + DVec3{0.03, 0, 0};
    must(solver.cut(actor, Blade{{middle + DVec3{0, -9, -9}, middle + DVec3{0, 9, -9}, middle}}));
    REQUIRE(points_of(solver, actor).size() > rest.size());
  }
  spread(solver, actor, factor);
  run(solver, 90);
  CHECK(area_of(solver, actor) == within(scale * scale, 0.005));
}

TEST_CASE("An undamped sheet that springs back to its area gains no momentum") {
  Blueprint sheet = irregular_sheet(8, 1);
  sheet.properties = sheet_with_area(2, 50).properties;
  Solver solver = weightless();
  const ActorId actor = must(solver.add_actor(must(cook(sheet))));
  spread(solver, actor, GENERATE(0.9, 1.1));
  run(solver, 5);
  Momentum sum;
  sum.add(solver, actor);
  REQUIRE(sum.energy > 1e-3);
  // If it all went one way, a square metre with that energy would have this much.
  CHECK(length(sum.linear) < 1e-3 * std::sqrt(2 * sheet.properties.material.density * sum.energy));
}

TEST_CASE("A rubber sheet that a weight has wrinkled comes to rest") {
  Blueprint sheet = bare_sheet(26, 1);
  sheet.properties.material.density = 1;
  sheet.properties.material.damping = 2;
  sheet.properties.constraints.distance = DistanceSettings{.stiffness = 15};
  sheet.properties.constraints.area = {GENERATE(200.0F, 1e9F)};
  SolverDefinition definition = wakeful();
  definition.settings.gravity = {0, -0.01F, 25};
  Solver solver = must(Solver::create(definition));
  const ActorId actor = hang(solver, must(cook(sheet)), "near");
  run(solver, 600);
  for (std::uint32_t i = 0; const Result<Particle> particle = solver.particle(actor, i); ++i)
    REQUIRE(length(particle->velocity) < 0.01F);
}

TEST_CASE("A triangle that is crushed to a point is not flung apart") {
  Solver solver = weightless();
  const ActorId actor = must(solver.add_actor(must(cook(sheet_with_area(3, 1e9F)))));
  spread(solver, actor, GENERATE(0.0, 1e-5));
  run(solver, 1);
  for (const DVec3 point : points_of(solver, actor)) CHECK(length(point) < 20);
  CHECK(must(solver.actor_state(actor)).recoveries == 0);
}

TEST_CASE("Areas have the same bits on every path, in a crowd, and after a round trip through files",
          "[cpu][threads]") {
  Blueprint large = irregular_sheet(40, 2);
  large.properties.constraints.area = {500};
  const Cooked cooked = must(cook(large));
  SolverSettings settings = wakeful(4).settings;
  settings[ConstraintType::area] = GENERATE(ConstraintSettings{}, ConstraintSettings{true, 2, SolveMode::parallel});
  const auto play = [&](const Cooked& sheet, std::string_view isa, int threads) {
    Solver solver = must(Solver::create({settings, threads, {}, std::string(isa)}));
    const ActorId actor = hang(solver, sheet);
    run(solver, 3);
    Snapshot saved;
    solver.save(saved);
    Solver resumed = must(Solver::create({settings, threads, {}, std::string(isa)}));
    must(resumed.restore(must(read_snapshot(snapshot_bytes(saved), "snapshot"))));
    run(resumed, 3);
    return points_of(resumed, actor);
  };
  const Points expected = play(cooked, "scalar", 1);
  for (const std::string_view isa : supported_isas())
    CHECK(play(must(read_cooked(cooked_bytes(cooked), "sheet")), isa, 3) == expected);
  large.properties.constraints.area.reset();
  CHECK(play(must(cook(large)), "scalar", 1) != expected);
  CHECK_FALSE(Instances{must(cook(sheet_with_area(4, 50)))}.check_each_is_as_if_alone());
}
