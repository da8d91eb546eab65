// Cutting and tearing, of cloth too.
#include "strands.h"
#include "supple/surface.h"

namespace {

Blade level_blade(double height, double from = -5, double to = 5) {
  return {{{{from, height, -5}, {to, height, 0}, {from, height, 5}}}};
}

// Its drawn triangles, on the particles that they follow.
Soup drawn_soup(const Solver& solver, ActorId actor, Surface& surface) {
  ParticlePositions positions;
  must(solver.read_positions(actor, positions));
  must(surface.update(positions));
  Soup soup = {points_of(solver, actor)};
  const auto indices = surface.indices();
  for (std::size_t i = 0; i < indices.size(); i += 3)
    soup.triangles.push_back({surface.particle_at_vertex(indices[i]), surface.particle_at_vertex(indices[i + 1]),
                              surface.particle_at_vertex(indices[i + 2])});
  return soup;
}

double longest_side_of(const Soup& soup) {
  double longest = 0;
  for (const auto& t : soup.triangles) {
    for (std::size_t i = 0; i < 3; ++i)
      longest = std::max(longest, length(soup.points[t[i]] - soup.points[t[(i + 1) % 3]]));
  }
  return longest;
}

}  // namespace

TEST_CASE("A cut strand parts at that distance and keeps its mass and is reported") {
  const int kind = GENERATE(0, 1, 2, 3);
  const float at = GENERATE(0.5F, 0.73F);
  const Cooked cooked =
      must(cook(kind < 2 ? bare_rope({}, {1, 0, 0}, 10, kind == 0) : bare_rod(1, 10, 1e8F, kind == 2)));
  Solver solver = must(Solver::create(wakeful()));
  const Quat down = Quat::about({0, 0, 1}, -90);
  const ActorId strand = hang(solver, cooked, "start", {{}, down});
  const ActorId other = hang(solver, cooked, "start", {{3, 0, 0}, down});
  run(solver, 2);
  const double mass = mass_of(solver, strand);
  CHECK(must(solver.cut(strand, 0)) + must(solver.cut(strand, 7)) == 0);
  CHECK(must(GENERATE(false, true) ? solver.cut(strand, at) : solver.cut(strand, level_blade(-at))) == 1);
  solver.step();
  REQUIRE(solver.tears().size() == 1);
  CHECK(solver.tears()[0].actor == strand);
  CHECK(solver.tears()[0].position.y == Approx(-at).margin(3e-3));
  run(solver, 29);
  CHECK(solver.tears().empty());
  CHECK(mass_of(solver, strand) == within(mass, 1e-5));
  CHECK(strand_of(solver, strand).pieces == 2);
  CHECK(sample_at(solver, strand, at - 0.005F).pose.position.y == Approx(0.005 - at).margin(3e-3));
  CHECK(tip_of(solver, strand).y == Approx(-1 - gravity / 8).margin(0.03));
  CHECK(strand_of(solver, other).pieces == 1);
  CHECK(cooked.particle_count() == 11);
}

TEST_CASE("A blade cuts a loop in two places") {
  Blueprint blueprint = bare_rope({}, {}, 12);
  blueprint.path.points = {{{1, 0, 0}}, {{0, 1, 0}}, {{-1, 0, 0}}, {{0, -1, 0}}};
  blueprint.path.closed = true;
  Solver solver = weightless();
  const ActorId loop = must(solver.add_actor(must(cook(blueprint))));
  const double mass = mass_of(solver, loop);
  CHECK(must(solver.cut(loop, level_blade(0.3))) == 2);
  run(solver, 5);
  CHECK(strand_of(solver, loop).pieces == 2);
  CHECK(mass_of(solver, loop) == within(mass, 1e-5));
  CHECK(points_of(solver, loop)[0].y == Approx(0.3).margin(1e-3));
}

TEST_CASE("A strand tears at its weakest point once its load passes its strength") {
  const int kind = GENERATE(0, 1, 2, 3);
  const float share = GENERATE(0.8F, 1.25F);
  CAPTURE(kind, share);
  Blueprint blueprint =
      damped(kind < 2 ? bare_rope({}, {1, 0, 0}, 10, kind == 0) : bare_rod(1, 10, 1e8F, kind == 2), 5);
  blueprint.properties.material.tear_force = 200;
  blueprint.groups = {{"nick", {}, {6}}};
  blueprint.maps.tear_force.groups = {{"nick", 0.25F}};
  Solver solver = must(Solver::create(wakeful(30)));
  const ActorId strand = hang_strand(solver, blueprint, {{}, Quat::about({0, 0, 1}, -90)});
  const ColliderId load = hang_weight(solver, strand, "end", 1);
  std::vector<TearEvent> tears;
  for (int frame = 1; frame <= 90; ++frame) {
    must(solver.set_body_properties(
        load, {.mass = 1 + (share * 5 - 1) * std::min(static_cast<float>(frame) / 60, 1.0F), .damping = 5}));
    solver.step();
    tears.insert(tears.end(), solver.tears().begin(), solver.tears().end());
  }
  REQUIRE(tears.size() == (share > 1 ? 1 : 0));
  if (share < 1) return;
  CHECK(tears[0].force == within(51, 0.04));
  CHECK(tears[0].position.y == Approx(-0.6).margin(0.08));
  CHECK(place_of(solver, load).y < -1.2);
}

TEST_CASE("A cut cloth falls in two with every constraint and its surface following") {
  Blueprint blueprint = irregular_sheet(GENERATE(9U, 36U), 1);
  blueprint.properties = {};
  blueprint.properties.constraints.tether->group = GENERATE("", "near");
  SolverDefinition definition = wakeful(5);
  if (GENERATE(false, true)) definition.settings.constraints.fill({true, 2, SolveMode::parallel});
  const Cooked cooked = must(cook(blueprint));
  Solver solver = must(Solver::create(definition));
  const ActorId cloth = hang(solver, cooked, "near", upright());
  Surface surface(cooked);
  const double longest = longest_side_of(drawn_soup(solver, cloth, surface));
  const double mass = mass_of(solver, cloth);
  const std::uint32_t cuts = must(solver.cut(cloth, level_blade(-0.5)));
  run(solver, 25);
  const Soup soup = drawn_soup(solver, cloth, surface);
  CHECK(soup.points.size() == cooked.particle_count() + cuts);
  CHECK(soup.triangles.size() == cooked.triangle_count());
  CHECK(surface.revision() == 1);
  CHECK(longest_side_of(soup) < 1.3 * longest);
  CHECK(mass_of(solver, cloth) == within(mass, 1e-5));
  CHECK(std::ranges::none_of(soup.points, [](DVec3 p) { return p.y < -0.75 && p.y > -1.1; }));
  CHECK(lowest(soup.points) < -1.7);
  CHECK(Surface(cooked).vertices().size() < surface.vertices().size());
}

TEST_CASE("A cut part of the way leaves a cloth in one piece and lets a ball through") {
  Solver solver = must(Solver::create(wakeful()));
  const ActorId cloth = hang(solver, must(cook(soft_sheet(11, 1))));
  must(solver.attach({{cloth, "far"}}));
  const bool cut = GENERATE(false, true);
  const ColliderId ball = drop(solver, ball_of(0.04F), {{0, 0.1, 0}}, 0.3F);
  if (cut) CHECK(must(solver.cut(cloth, Blade{{{{-0.38, 0.01, 0.02}, {0.38, 0.01, 0.02}, {0, -5, 0.02}}}})) >= 7);
  run(solver, 60);
  CHECK((place_of(solver, ball).y < -1) == cut);
  CHECK(lowest(points_of(solver, cloth)) > -0.6);
}

TEST_CASE("A cloth tears once the pull for each metre passes its strength") {
  const float share = GENERATE(0.4F, 1.5F);
  Blueprint blueprint = damped(bare_sheet(GENERATE(7U, 13U), 1), 3);
  blueprint.properties.material.tear_force = 20;
  blueprint.properties.constraints.distance = DistanceSettings{.stiffness = 1000};
  Solver solver = must(Solver::create(wakeful(20)));
  const ActorId cloth = hang(solver, must(cook(blueprint)), "near", upright());
  const ColliderId bar = drop(solver, box_of({1, 0.02F, 0.02F}), {{0.5, -1.03, 0}}, 0.1F);
  must(solver.attach({{cloth, "far"}, {}, 0, {}, bar}));
  const double mass = mass_of(solver, cloth);
  std::size_t tears = 0;
  for (int frame = 1; frame <= 150; ++frame) {
    must(solver.set_body_properties(
        bar, {.mass = 0.1F + 2 * share * std::min(static_cast<float>(frame) / 60, 1.0F), .damping = 3}));
    solver.step();
    tears += solver.tears().size();
  }
  CHECK((tears > 0) == (share > 1));
  CHECK((place_of(solver, bar).y < -2) == (share > 1));
  CHECK(mass_of(solver, cloth) == within(mass, 1e-4));
}

TEST_CASE("A balloon that is cut loses its air") {
  Blueprint blueprint = {.mesh = make_ball(0.3F, 5), .properties = {Material()}};
  blueprint.properties.constraints.volume.emplace();
  Solver solver = with_floor();
  const ActorId balloon = must(solver.add_actor(must(cook(blueprint)), {{{0, 0.31, 0}}}));
  const bool cut = GENERATE(false, true);
  if (cut) must(solver.cut(balloon, level_blade(0.35, 0)));
  run(solver, 90);
  CHECK((highest(points_of(solver, balloon)) < 0.3) == cut);
}

TEST_CASE("Random cuts lose no mass and leave no triangle spanning a gap") {
  Random random(GENERATE(1U, 2U, 3U));
  const Cooked cooked = must(cook(soft_sheet(10, 1, true)));
  Solver solver = with_floor();
  must(solver.add_collider({{{0, 0.2, 0}}, {}, ball_of(0.2F)}));
  const ActorId cloth = must(solver.add_actor(cooked, {{{0, 0.45, 0}}}));
  const ActorId rope = must(solver.add_actor(must(cook(bare_rope({-0.5F, 0.45F, -0.5F}, {-0.5F, 1, 0.5F}, 12)))));
  must(solver.stitch({{rope, "start"}, {cloth, "near"}}));
  const double mass = mass_of(solver, cloth) + mass_of(solver, rope);
  Surface surface(cooked);
  for (int round = 0; round < 8; ++round) {
    const DVec3 middle = widen(random.in_cube(0.3F));
    const DVec3 across = widen(random.in_cube(1));
    for (const ActorId actor : {cloth, rope})
      must(solver.cut(actor, Blade{{middle + across, middle - across, middle + DVec3{0, 3, 0}}}));
    run(solver, 5);
    CHECK(longest_side_of(drawn_soup(solver, cloth, surface)) < 0.18);
  }
  CHECK(points_of(solver, cloth).size() > 120);
  CHECK(mass_of(solver, cloth) + mass_of(solver, rope) == within(mass, 1e-5));
  CHECK(lowest(points_of(solver, cloth)) > 0);
  CHECK(must(solver.actor_state(cloth)).recoveries + must(solver.actor_state(rope)).recoveries == 0);
}
