// One bad actor cannot spoil a world.
#include "bodies.h"
#include "cooked_data.h"
#include "small_world.h"
#include "supple/saving.h"

namespace {

// No call would accept this, so it stands for whatever a step might do to itself.
Cooked poisoned(const Cooked& cooked) {
  auto data = std::make_shared<CookedData>(cooked.data());
  data->properties.material.damping = std::nanf("");
  return Cooked(data);
}

bool is_whole(const Solver& solver, ActorId actor) {
  const ParticlePositions particles = particles_of(solver, actor);
  bool finite = particles.size() != 0;
  for (std::uint32_t i = 0; i < particles.size(); ++i)
    finite = finite && is_finite(particles[i]) && is_finite(must(solver.particle(actor, i)).velocity);
  for (const StrandPoint& point : particles.strand) finite = finite && std::isfinite(point.frame.w);
  for (const Quat& turn : particles.orientations) finite = finite && std::isfinite(turn.w);
  return finite;
}

std::vector<ActorId> recovered_in(const Solver& solver) {
  return {solver.recovered().begin(), solver.recovered().end()};
}

}  // namespace

TEST_CASE("An actor that blows up is reset and reported and what touches it goes on") {
  const std::string kind = GENERATE(from_range(small_kinds));
  CAPTURE(kind);
  Solver solver = must(Solver::create(wakeful(4)));
  const Cooked cooked = must(cook(small_blueprint(kind)));
  const ActorId bad = must(solver.add_actor(poisoned(cooked)));
  if (kind == "fluid") must(solver.fill(bad, {{}, {0.06F, 0.06F, 0.06F}}));
  const Points start = points_of(solver, bad);
  const DVec3 top = std::ranges::max(start, {}, &DVec3::y);
  const ActorId cover = must(solver.add_actor(must(cook(soft_sheet(4, 0.2F))), {{top + DVec3{0, 0.02, 0}}}));
  const ColliderId ball = drop(solver, ball_of(0.03F), {std::ranges::min(start, {}, &DVec3::y) - DVec3{0, 0.03, 0}});
  const double height = place_of(solver, ball).y;
  for (std::uint32_t step = 1; step <= 6; ++step) {
    solver.step();
    REQUIRE(recovered_in(solver) == std::vector{bad});
    CHECK(must(solver.actor_state(bad)).recoveries == step);
  }
  CHECK(!must(solver.actor_state(bad)).paused);
  CHECK(is_whole(solver, bad));
  CHECK(farthest_move(start, points_of(solver, bad)) < 1e-6);
  const double fall = gravity * 0.1 * 0.1 / 2;
  CHECK(centre_of(points_of(solver, cover)).y == Approx(top.y + 0.02 - fall).margin(0.01));
  CHECK(place_of(solver, ball).y == Approx(height - fall).margin(0.005));
  CHECK(state_of(solver, ball).recoveries == 0);

  must(solver.set_properties(bad, cooked.properties()));
  solver.step();
  CHECK(solver.recovered().empty());
  CHECK(is_whole(solver, bad));
}

TEST_CASE("What is stitched or attached to an actor that blows up stays finite and in its place") {
  const std::string kind = GENERATE("cloth", "cape", "rope", "rod", "bones", "softbody");
  CAPTURE(kind);
  Solver solver = with_floor(wakeful(4));
  const ActorId bad = must(solver.add_actor(poisoned(must(cook(small_blueprint(kind)))), {{{0, 1, 0}}}));
  const DVec3 place = points_of(solver, bad).back();
  const ActorId sewn = must(solver.add_actor(must(cook(small_blueprint("rope"))), {{place + DVec3{0, 0, 0.5}}}));
  must(solver.stitch({{sewn, "start"}, {bad, "start"}}));
  const ColliderId weight = drop(solver, ball_of(0.02F), {points_of(solver, bad)[0]});
  const AttachmentId pin = must(solver.attach({{bad, "", {0}}, {}, 0, {}, weight}));
  const DVec3 hung = place_of(solver, weight);
  CHECK(solver.advance(3.0 / 60) == 3);
  // Each is listed once, and only if it was reset.
  CHECK(recovered_in(solver) ==
        (must(solver.actor_state(sewn)).recoveries == 0 ? std::vector{bad} : std::vector{bad, sewn}));
  CHECK(must(solver.actor_state(bad)).recoveries == 3);
  CHECK(is_whole(solver, bad));
  CHECK(is_whole(solver, sewn));
  CHECK(length(place_of(solver, weight) - hung) < 0.02);
  CHECK(is_finite(must(solver.attachment_state(pin)).force));
}

TEST_CASE("Instances that share a bundle with one that blows up keep their bits") {
  const std::string kind = GENERATE("cloth", "rope", "softbody");
  Blueprint blueprint = small_blueprint(kind);
  blueprint.properties.material.self_collision = false;
  blueprint.properties.constraints.chain.reset();
  if (kind == "softbody") blueprint.properties.constraints.shape_matching->plasticity.reset();
  const Cooked cooked = must(cook(blueprint));
  const auto play = [&](bool spoil) {
    Solver solver = must(Solver::create(wakeful(4)));
    std::vector<ActorId> actors;
    for (int i = 0; i < 6; ++i) {
      actors.push_back(must(solver.add_actor(cooked, {{{3.0 * i, 0, 0}}, {}, {0, 0}})));
      const AttachmentId pins = must(solver.attach({{actors.back(), "start"}}));
      if (spoil && i == 2) must(solver.move_attachment(pins, {{1e9, 0, 0}}));
    }
    run(solver, 3);
    CHECK(recovered_in(solver) == (spoil ? std::vector{actors[2]} : std::vector<ActorId>()));
    return std::pair(points_of(solver, actors[1]), points_of(solver, actors[5]));
  };
  CHECK(play(true) == play(false));
}

TEST_CASE("An actor that is torn from its place flings nothing and its world can be saved") {
  const std::uint32_t index = GENERATE(0U, 1U, 2U, 3U, 5U, 6U, 7U);
  CAPTURE(index);
  Solver solver = must(Solver::create(wakeful(4)));
  const std::vector<ActorId> actors = fill_small_world(solver);
  run(solver, 3);
  const ColliderId ball = drop(solver, ball_of(0.05F), {points_of(solver, actors[index])[1] + DVec3{0, 0.05, 0}}, 0.1F);
  const AttachmentId hand = must(solver.attach({{actors[index], "", {1}}}));
  must(solver.move_attachment(hand, {{0, 1e9, 0}}));
  run(solver, 2);
  CHECK(std::ranges::count(solver.recovered(), actors[index]) == 1);
  CHECK(speed_of(solver, ball) < 3);
  for (const ActorId actor : actors) {
    const ParticlePositions particles = particles_of(solver, actor);
    CHECK(particles.origin.y + std::ranges::max(particles.offsets, {}, &Vec3::y).y < 3);
  }
  Snapshot snapshot;
  solver.save(snapshot);
  const Result<Snapshot> read = read_snapshot(snapshot_bytes(snapshot), "a");
  INFO(read.error().message);
  REQUIRE(read);
  must(solver.restore(*read));
  must(solver.detach(hand));
  solver.step();
  CHECK(solver.recovered().empty());
}
