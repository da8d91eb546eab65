// Self-collision, and collision between actors.
#include "shapes.h"
#include "test.h"

namespace {

std::size_t crossings(const Solver& solver, const Mesh& mesh, std::span<const ActorId> actors) {
  Soup soup;
  for (const ActorId actor : actors) soup.add(mesh, points_of(solver, actor));
  return soup.crossings();
}

void throw_sheets(std::uint64_t seed, int substeps, SolveMode mode) {
  Random random(seed);
  const Blueprint blueprint = soft_sheet(8, 0.6F, true);
  const Cooked cooked = must(cook(blueprint));
  SolverDefinition definition = wakeful(substeps);
  definition.settings[ConstraintType::particle_collision].mode = mode;
  Solver solver = must(Solver::create(definition));
  must(solver.add_collider({{{0, -0.4, 0}}}));
  CAPTURE(seed, substeps, mode);
  std::vector<ActorId> actors;
  for (int i = 0; i < 3; ++i) {
    const Vec3 from = Quat::about({0, 1, 0}, 120 * static_cast<float>(i)) * Vec3{1, 0.2F, 0};
    actors.push_back(must(solver.add_actor(
        cooked, {{widen(from), Quat::from_degrees(random.in_cube(180))}, from * -random.between(5, 30)})));
  }
  for (int frame = 0; frame < 40; ++frame) {
    solver.step();
    REQUIRE(crossings(solver, blueprint.mesh, actors) == 0);
  }
  for (const ActorId actor : actors)
    CHECK(mean_stretch(points_of(blueprint.mesh), points_of(solver, actor), edges_of(blueprint.mesh)) < 0.05);
}

}  // namespace

TEST_CASE("A sheet folds into a pile and never crosses itself though it would without self-collision", "[long]") {
  const bool self_collision = GENERATE(true, false);
  const Blueprint blueprint = soft_sheet(20, 1, self_collision);
  SolverDefinition definition = wakeful();
  definition.settings[ConstraintType::particle_collision] =
      GENERATE(ConstraintSettings{}, ConstraintSettings{true, 2, SolveMode::parallel});
  Solver solver = must(Solver::create(definition));
  must(solver.add_collider({}));
  const ActorId actor = must(solver.add_actor(must(cook(blueprint)), {{{0, 0.6, 0}, Quat::from_degrees({86, 0, 5})}}));
  std::size_t count = 0;
  for (int frame = 0; frame < 70; ++frame) {
    solver.step();
    count += crossings(solver, blueprint.mesh, std::array{actor});
  }
  CHECK((count == 0) == self_collision);
  CHECK(highest(points_of(solver, actor)) < 0.3);
}

TEST_CASE("Sheets thrown at each other at random never cross") {
  throw_sheets(GENERATE(1U, 2U, 3U), 3, SolveMode::sequential);
}

TEST_CASE("Thrown sheets never cross in parallel mode, or on more substeps", "[long]") {
  const auto [substeps, mode] = GENERATE(std::pair(3, SolveMode::parallel), std::pair(10, SolveMode::sequential),
                                         std::pair(10, SolveMode::parallel));
  throw_sheets(GENERATE(1U, 2U, 3U), substeps, mode);
}

TEST_CASE("Two sheets that meet head on keep their momentum in any form") {
  std::array<ActorId, 2> actors;
  Solver solver = weightless();
  const std::array forms = {GENERATE(ContactForm::surface, ContactForm::particles),
                            GENERATE(ContactForm::surface, ContactForm::particles)};
  for (std::size_t i = 0; i < 2; ++i) {
    Blueprint blueprint = bare_sheet(6, 0.2F);
    blueprint.properties.material = {
        .density = i == 0 ? 0.6F : 0.2F, .radius = 0.02F, .damping = 0, .collision = forms[i]};
    actors[i] =
        must(solver.add_actor(must(cook(blueprint)), {{{0, i == 0 ? 0 : 0.3, 0}}, {0, i == 0 ? 4.0F : 0.0F, 0}}));
  }
  run(solver, 30);
  const std::array heights = {centre_of(points_of(solver, actors[0])).y, centre_of(points_of(solver, actors[1])).y};
  CHECK(heights[1] > heights[0]);
  CHECK(0.75 * heights[0] + 0.25 * heights[1] == within(0.075 + 3 * 0.5, 0.01));
}

TEST_CASE("A sheet rests on another at the sum of their radii and friction holds it on a slope") {
  const bool friction = GENERATE(true, false);
  SolverDefinition definition;
  definition.settings.gravity = Quat::from_degrees({0, 0, 15}) * definition.settings.gravity;
  definition.settings[ConstraintType::particle_friction].enabled = friction;
  Solver solver = must(Solver::create(definition));
  must(solver.add_collider({}));
  must(solver.add_actor(must(cook(soft_sheet(10, 2))), {{{0, 0.005, 0}}}));
  const ActorId upper = must(solver.add_actor(must(cook(soft_sheet(5, 0.3F))), {{{-0.5, 0.016, 0.03}}}));
  run(solver, 45);
  const DVec3 middle = centre_of(points_of(solver, upper));
  CHECK(middle.y == within(0.015, 0.03));
  CHECK(middle.x + 0.5 == Approx(friction ? 0 : 0.63).margin(friction ? 0.005 : 0.05));
  CHECK(must(solver.actor_state(upper)).asleep == friction);
}

TEST_CASE("A falling sheet wakes the one that it lands on") {
  Solver solver = must(Solver::create());
  Blueprint blueprint = soft_sheet(8, 1);
  blueprint.properties.material.damping = 5;
  const ActorId curtain = hang(solver, must(cook(blueprint)), "near", upright());
  run(solver, 90);
  REQUIRE(must(solver.actor_state(curtain)).asleep);
  must(solver.add_actor(must(cook(soft_sheet(6, 0.6F))), {upright({0, 0, -1}), {0, 0, 10}}));
  run(solver, 15);
  CHECK(centre_of(points_of(solver, curtain)).z > 0.05);
}

TEST_CASE("A sheet that is flung without warning still meets one that was out of its reach", "[cpu]") {
  Blueprint spring = bare_sheet(2, 0.02F);
  spring.properties.constraints.distance->compliance = 1.5F;
  Solver solver = weightless({});
  const bool is_in_the_way = GENERATE(true, false);
  const ActorId net =
      must(solver.add_actor(must(cook(soft_sheet(6, 1))), {upright({is_in_the_way ? 0 : 2.0, 0, -0.5})}));
  const ActorId catapult = hang(solver, must(cook(spring)));
  run(solver, 40);
  REQUIRE(must(solver.actor_state(net)).asleep);
  for (const std::uint32_t tip : {2U, 3U})
    must(solver.set_particle(catapult, tip, points_of(solver, catapult)[tip] + DVec3{0, 0, 4}, {}));
  solver.step();
  CHECK((std::ranges::min(points_of(solver, catapult), {}, &DVec3::z).z > -0.52) == is_in_the_way);
}

TEST_CASE("Self-collision leaves a thick cloth at rest as it is", "[long]") {
  Blueprint blueprint = irregular_sheet(12, 0.2F);
  blueprint.properties.material = {.radius = 0.05F, .self_collision = true};
  Solver solver = weightless();
  const ActorId actor = must(solver.add_actor(must(cook(blueprint))));
  run(solver, 20);
  CHECK(farthest_move(points_of(blueprint.mesh), points_of(solver, actor)) < 1e-4);
}
