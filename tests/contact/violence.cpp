// Contact between surfaces keeps its promises, within its caps, whatever is done to the cloth.
#include "cloth_trials.h"
#include "pair_finder.h"
#include "supple/saving.h"
#include "test.h"

namespace {

// A snapshot holds every pair.
std::size_t stored_bytes(const Solver& solver) {
  Snapshot snapshot;
  solver.save(snapshot);
  return snapshot_bytes(snapshot).size();
}

}  // namespace

TEST_CASE("Cloth that is shot, yanked, crushed or far too thick ends with no crossing and within the cap on pairs",
          "[cpu]") {
  const Violence violence = GENERATE(from_range(violences));
  const std::uint64_t seed = GENERATE(1U, 2U, 3U);
  CAPTURE(violence.name, seed);
  ClothTrial trial(seed);
  violence.set_up(trial, 21);
  const std::size_t points = trial.particle_count() + 20;  // Colliders have some.
  const std::size_t most =
      stored_bytes(trial.solver) + 400 * points +
      (most_pairs_for_a_point * points + most_pairs_besides) * sizeof(Block<EdgeEdge>) / block_lanes;
  for (int step = 1; step <= violence.steps; ++step) {
    trial.solver.step();
    if (step % 5 == 0) REQUIRE(stored_bytes(trial.solver) < most);
  }
  CHECK(trial.crossings() == 0);
  for (const ActorId actor : trial.actors) CHECK(lowest(points_of(trial.solver, actor)) > -0.01);
}

TEST_CASE("A crushed cloth has the same bits on every path, and after a snapshot", "[cpu][threads]") {
  const auto hash_with = [](std::string_view isa, int threads, bool restores) {
    SolverDefinition definition = wakeful();
    std::tie(definition.isa, definition.threads) = std::pair(isa, threads);
    ClothTrial trial(0, definition);
    trial.add(cotton_square(33), {0, 0.3, 0}, {30, 0, 5});
    trial.add(cotton_square(12, 0.5F), {0, 0.25, 0}, {-40, 0, 0});
    must(trial.solver.add_collider({}));
    must(trial.solver.add_body({{{{0, 0.8, 0}}, {}, must(Shape::box({0.8F, 0.2F, 0.8F}))}, {50}, {0, -9, 0}}));
    for (int step = 0; step < 7; ++step) {
      trial.solver.step();
      if (!restores) continue;
      Snapshot snapshot;
      trial.solver.save(snapshot);
      must(trial.solver.restore(must(read_snapshot(snapshot_bytes(snapshot), "crushed"))));
    }
    return trial.solver.hash();
  };
  const std::uint64_t wanted = hash_with("scalar", 1, false);
  for (const std::string_view isa : supported_isas()) CHECK(hash_with(isa, 3, false) == wanted);
  CHECK(hash_with(supported_isas()[0], 1, true) == wanted);
}

TEST_CASE("A heap that a press has flattened spreads out again when it is lifted", "[cpu][long]") {
  ClothTrial trial;
  Blueprint sheet = cotton_square(21);
  const ActorId actor = trial.add(sheet, {0, 0.55, 0}, {85, 0, 5});
  must(trial.solver.add_collider({}));
  const ColliderId press = must(trial.solver.add_collider({{{0, 1.3, 0}}, {}, must(Shape::box({1.5F, 0.2F, 1.5F}))}));
  for (int step = 1; step <= 50; ++step) {
    must(trial.solver.move_collider(press, {{0, std::max(1.3 - 0.04 * step, 0.108), 0}}));
    trial.solver.step();
  }
  must(trial.solver.remove_collider(press));
  run(trial.solver, 20);
  const AttachmentId hand = must(trial.solver.attach({{actor, "middle"}}));
  for (int step = 1; step <= 150; ++step) {
    must(trial.solver.move_attachment(hand, {{0, std::min(0.02 * step, 1.0), 0}}));
    trial.solver.step();
  }
  const Points points = points_of(trial.solver, actor);
  CHECK(trial.crossings() == 0);
  // Its corners are 0.71 m from its middle.
  CHECK(highest(points) - lowest(points) == Approx(0.68).margin(0.06));
}

TEST_CASE("A crate rests on layers of cloth, and is still", "[cpu]") {
  ClothTrial trial(0, wakeful());
  const int layers = GENERATE(2, 3);
  for (int i = 0; i < layers; ++i)
    trial.add(cotton_square(15, 0.7F), {0.02 * i, 0.006 + 0.012 * i, 0}, {0, 20.0F * static_cast<float>(i), 0});
  must(trial.solver.add_collider({}));
  const ColliderId crate =
      must(trial.solver.add_body({{{{0, 0.26, 0}}, {}, must(Shape::box({0.4F, 0.4F, 0.4F}))}, {20}}));
  run(trial.solver, 80);
  const BodyState state = must(trial.solver.body_state(crate));
  CHECK(state.pose.position.y - 0.2 == within(0.01 * layers, 0.3));
  CHECK(length(state.velocity) < 0.01);
  CHECK(trial.crossings() == 0);
}

TEST_CASE("A cloth collides with itself unless it is told not to, alone or in a crowd", "[long]") {
  const std::size_t count = GENERATE(1U, 5U);
  Blueprint blueprint = {.mesh = cotton_square(14).mesh};
  const bool is_on = GENERATE(true, false);
  if (!is_on) blueprint.properties.material.self_collision = false;
  const Cooked cooked = must(cook(blueprint));
  Solver solver = must(Solver::create());
  must(solver.add_collider({}));
  std::vector<ActorId> actors;
  for (std::size_t i = 0; i < count; ++i)
    actors.push_back(
        must(solver.add_actor(cooked, {{{3.0 * static_cast<double>(i), 0.7, 0}, Quat::from_degrees({87, 0, 5})}})));
  std::size_t crossings = 0;
  for (int step = 0; step < 50; ++step) {
    solver.step();
    Soup soup;
    soup.add(blueprint.mesh, points_of(solver, actors.back()));
    crossings += soup.crossings();
  }
  CHECK((crossings == 0) == is_on);
}

TEST_CASE("A heap of cloth falls asleep", "[cpu]") {
  ClothTrial trial(GENERATE(1U, 2U, 3U));
  const ActorId actor = trial.add(cotton_square(15), {0, 0.8, 0}, Vec3{80, 0, 20} + trial.nudge(9));
  must(trial.solver.add_collider({}));
  for (int step = 0; step < 400 && !must(trial.solver.actor_state(actor)).asleep; ++step) trial.solver.step();
  CHECK(must(trial.solver.actor_state(actor)).asleep);
}

TEST_CASE("The folds of a heap slide off each other when it is lifted by one edge", "[cpu]") {
  ClothTrial trial(GENERATE(1U, 2U, 3U));
  const ActorId actor = trial.add(cotton_square(15), {0, 0.6, 0}, Vec3{85, 0, -90} + trial.nudge(4));
  must(trial.solver.add_collider({}));
  run(trial.solver, 60);
  REQUIRE(highest(points_of(trial.solver, actor)) < 0.25);
  const AttachmentId hand = must(trial.solver.attach({{actor, "edge"}}));
  for (int step = 1; step <= 120; ++step) {
    must(trial.solver.move_attachment(hand, {{0, std::min(0.025 * step, 1.3), 0}}));
    trial.solver.step();
  }
  const Points points = points_of(trial.solver, actor);
  CHECK(trial.crossings() == 0);
  for (std::size_t row = 0; row < 15; ++row) CHECK(length(points[15 * row] - points[15 * row + 14]) > 0.9);
}
