// Moving frames, the wind that each actor feels, and actors that rest while their bearers go on.
#include "frames.h"

namespace {

Pose train(double time) { return {{60 * time, 0, 0}}; }
Pose lift(double time) { return {{0, 3 * std::sin(3 * time), 0}}; }
Pose strolling(double time) { return {{0, 0, 0.5 * (1 - std::cos(2 * time))}}; }
Pose in_vehicle(const Pose& vehicle, const Pose& own) {
  return {vehicle.position + vehicle.rotation * own.position, vehicle.rotation * own.rotation};
}

SolverDefinition windy(Vec3 wind) {
  SolverDefinition definition = wakeful();
  definition.settings.wind.velocity = wind;
  return definition;
}

float fastest_against(const Solver& solver, ActorId actor, Vec3 velocity) {
  solver.read_back();
  float fastest = 0;
  for (std::uint32_t i = 0; const Result<Particle> particle = solver.particle(actor, i); ++i)
    fastest = std::max(fastest, length(particle->velocity - velocity));
  return fastest;
}

}  // namespace

TEST_CASE("In a train or a lift, a cape hangs as it does on the ground") {
  const auto vehicle = GENERATE(&train, &lift);
  const double rate = GENERATE(30.0, 144.0);
  CAPTURE(vehicle == &train, rate);
  Solver ground = must(Solver::create(wakeful()));
  Solver aboard = must(Solver::create(windy({0, 0, 15})));
  Caped walker(ground);
  Caped rider(aboard);
  double time = 0;
  std::vector<double> frames = even_frames(2, rate);
  frames.insert(frames.end() - 10, 0.2);
  for (const double seconds : frames) {
    time += seconds;
    walker.pose(ground, strolling(time), time / 4);
    rider.pose(aboard, in_vehicle(vehicle(time), strolling(time)), time / 4, Vehicle{vehicle(time)});
    ground.advance(seconds);
    aboard.advance(seconds);
    REQUIRE(farthest_move(drawn_points(ground, walker.actor),
                          seen_from(vehicle(time), drawn_points(aboard, rider.actor))) < 0.03);
  }
}

TEST_CASE("On an open deck a flag feels the vehicle's speed, and a scaled wind is that wind") {
  const auto flown = [](Vec3 wind, float wind_scale, double speed) {
    Solver solver = must(Solver::create(windy(wind)));
    const ActorId flag = must(solver.add_actor(pennant(), {.pose = upright(), .wind_scale = wind_scale}));
    const AttachmentId pole = must(solver.attach({{flag, "near"}}));
    Pose place;
    for (int frame = 0; frame < 240; ++frame) {
      place.position.z = -speed * frame / 60;
      if (speed > 0) must(solver.set_vehicle(flag, Vehicle{place, 1}));
      must(solver.move_attachment(pole, place));
      solver.step();
    }
    return seen_from(place, drawn_points(solver, flag));
  };
  const Points blown = flown({0, 0, 1.5F}, 1, 0);
  CHECK(farthest_move(blown, flown({}, 1, 0)) > 0.1);
  CHECK(farthest_move(blown, flown({0, 0, 6}, 0.25F, 0)) < 0.002);
  CHECK(farthest_move(blown, flown({}, 1, 1.5)) < 0.005);
}

TEST_CASE("An actor that has rested comes back where its bearer is, at its bearer's speed") {
  const std::string how = GENERATE(as<std::string>(), "paused", "culled", "not simulated");
  const int pins = GENERATE(1, 2);
  CAPTURE(how, pins);
  SolverDefinition airless = wakeful();
  airless.settings.air_density = 0;
  Solver solver = must(Solver::create(airless));
  const ActorId flag = must(solver.add_actor(pennant(), {upright()}));
  const ActorId tail = must(solver.add_actor(pennant(), {upright({0, -0.5, 0})}));
  must(solver.stitch({{flag, "far"}, {tail, "near"}}));
  std::vector<AttachmentId> poles = {must(solver.attach({{flag, "near"}}))};
  if (pins == 2) poles.push_back(must(solver.attach({{tail, "far"}})));
  run(solver, 240);
  ActorProperties undamped = must(solver.properties(flag));
  undamped.material.damping = 0;
  for (const ActorId actor : {flag, tail}) must(solver.set_properties(actor, undamped));
  const Points hanging = drawn_points(solver, tail);
  const auto rest = [&](bool rests) {
    for (const ActorId actor : {flag, tail})
      must(how == "paused"   ? solver.set_paused(actor, rests)
           : how == "culled" ? solver.set_culled(actor, rests)
                             : solver.set_detail(actor, {.simulated = !rests}));
  };
  rest(true);
  Random random(1);
  double time = 0;
  const auto bearer = [&] {
    return Pose{{20 * time, 0, 0}, Quat::about({0, 1, 0}, 90 * static_cast<float>(std::min(time, 1.0)))};
  };
  const auto play = [&](double total) {
    for (const double seconds : uneven_frames(random, total, 0.005F, 0.03F)) {
      time += seconds;
      for (const AttachmentId pole : poles) must(solver.move_attachment(pole, bearer()));
      solver.advance(seconds);
    }
  };
  play(3);
  CHECK(must(solver.actor_state(tail)).resting == (how != "paused"));
  CHECK(farthest_move(hanging, how == "paused" ? drawn_points(solver, tail)
                                               : seen_from(bearer(), drawn_points(solver, tail))) < 0.002);
  rest(false);
  for (int leg = 0; leg < 5; ++leg) {
    play(0.02);
    CHECK(fastest_against(solver, tail, {20, 0, 0}) < 0.3);
    CHECK(farthest_move(hanging, seen_from(bearer(), drawn_points(solver, tail))) < 0.01);
  }
}

TEST_CASE("A cape that was culled or reset is on its wearer, and goes on calmly") {
  const bool culled = GENERATE(false, true);
  const bool rides = GENERATE(false, true);
  CAPTURE(culled, rides);
  SolverDefinition airless = wakeful();
  airless.settings.air_density = 0;
  Solver solver = must(Solver::create(airless));
  Caped hero(solver);
  ActorProperties properties = must(solver.properties(hero.actor));
  double time = 0;
  const auto root = [&] { return time < 2 ? Pose{} : Pose{{4 * time, 0, 30}, Quat::about({0, 1, 0}, 70)}; };
  const auto play = [&](int frames) {
    for (int frame = 0; frame < frames; ++frame) {
      time += 1 / 60.0;
      hero.pose(solver, root(), 0,
                rides ? std::optional(Vehicle{{{4 * std::max(time - 2, 0.0), 0, 0}}}) : std::nullopt);
      solver.step();
    }
  };
  play(100);
  properties.material.damping = 0;
  must(solver.set_properties(hero.actor, properties));
  const Points draped = drawn_points(solver, hero.actor);
  must(solver.set_culled(hero.actor, culled));
  play(100);
  CHECK(must(solver.actor_state(hero.actor)).resting == culled);
  must(culled ? solver.set_culled(hero.actor, false) : hero.figure.reset(solver));
  play(1);
  if (!culled)
    CHECK(farthest_move(points_of(cape_mesh(10)), seen_from(root(), drawn_points(solver, hero.actor))) < 0.08);
  for (int frame = 0; frame < 10; ++frame) {
    play(1);
    CHECK(fastest_against(solver, hero.actor, {4, 0, 0}) < 1.5);
  }
  if (culled) CHECK(farthest_move(draped, seen_from(root(), drawn_points(solver, hero.actor))) < 0.03);
}

TEST_CASE("A culled rope goes on holding its load") {
  Solver solver = must(Solver::create(wakeful()));
  const ActorId rope = hang_strand(solver, bare_rope({}, {0, -1, 0}, 10));
  const ColliderId weight = hang_weight(solver, rope, "end", 5, {1, 0, 0});
  must(solver.set_culled(rope, true));
  run(solver, 30);
  CHECK(length(place_of(solver, weight)) == within(1, 0.01));
  CHECK(!must(solver.actor_state(rope)).resting);
  must(solver.remove_collider(weight));
  run(solver, 1);
  CHECK(must(solver.actor_state(rope)).resting);
}

TEST_CASE("A garment goes by its own teleport limits, unless its figure has some") {
  const auto left_behind = [](float own, std::optional<float> figures) {
    Solver solver = must(Solver::create(wakeful()));
    Caped hero(solver);
    ActorProperties properties = must(solver.properties(hero.actor));
    properties.constraints.skin->teleport_distance = own;
    must(solver.set_properties(hero.actor, properties));
    hero.figure.teleport_distance = figures;
    for (const double z : {0, 0, 4}) {
      hero.pose(solver, {{0, 0, z}});
      solver.step();
    }
    return fastest_against(solver, hero.actor, {}) > 10;
  };
  CHECK(!left_behind(3, {}));
  CHECK(left_behind(10, {}));
  CHECK(!left_behind(10, 2));
  CHECK(!left_behind(2, 10));
}

TEST_CASE("Among many zones, each actor and body feels those that it is in") {
  Solver solver = weightless();
  std::vector<ColliderId> bodies;
  std::vector<ActorId> sheets;
  std::vector<ZoneId> zones;
  const Cooked sheet = must(cook(bare_sheet(2, 0.1F)));
  const auto zone_at = [](int i) {
    return ForceZone{.position = {10.0 * i, 0, 0}, .radius = 4, .strength = static_cast<float>(i), .falloff = 0};
  };
  for (int i = 0; i < 40; ++i) {
    zones.push_back(must(solver.add_zone(zone_at(i))));
    bodies.push_back(drop(solver, ball_of(0.1F), {{10.0 * i, 0, 2}}));
    sheets.push_back(must(solver.add_actor(sheet, {{{10.0 * i, 0, -2}}})));
  }
  run(solver, 3);
  must(solver.remove_zone(zones[5]));
  must(solver.set_zone(zones[7], zone_at(-3)));
  run(solver, 3);
  solver.read_back();
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    const Approx expected = Approx(static_cast<double>(i) * (i == 5 || i == 7 ? 0.05 : 0.1)).margin(1e-3);
    CHECK(state_of(solver, bodies[i]).velocity.y == expected);
    CHECK(must(solver.particle(sheets[i], 0)).velocity.y == expected);
  }
}
