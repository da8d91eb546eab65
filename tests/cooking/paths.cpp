#include "strands.h"

TEST_CASE("Four points make a circle and particles are even along it") {
  Blueprint ring = bare_rope({}, {}, 40);
  ring.path.points = {{{1, 0, 0}}, {{0, 1, 0}}, {{-1, 0, 0}}, {{0, -1, 0}}};
  ring.path.closed = GENERATE(false, true);
  const Cooked cooked = must(cook(ring));
  REQUIRE(cooked.particle_count() == (ring.path.closed ? 40 : 41));
  const double chord = 2 * std::sin((ring.path.closed ? 360 : 270) * degree / 80);
  for (std::uint32_t i = 1; i < cooked.particle_count(); ++i) {
    CHECK(length(cooked.rest_position(i)) == Approx(1).margin(4e-4));
    CHECK(length(cooked.rest_position(i) - cooked.rest_position(i - 1)) == within(chord, 1e-3));
  }
  CHECK(must(cooked.group("end"))[0] == cooked.particle_count() - 1);
}

TEST_CASE("Tangents give a Bezier curve and a named point gets a particle") {
  Blueprint arch = bare_rope({}, {}, 7);
  arch.path.points = {{{0, 0, 0}, {}, Vec3{0, 1, 0}},
                      {.position = {1, 0, 0}, .tangent_in = Vec3{0, 1, 0}, .tangent_out = Vec3{}, .name = "foot"},
                      {{1.8F, 0, 0}}};
  const Cooked cooked = must(cook(arch));
  // This arch is 2 long, and 3/4 high.
  CHECK(must(cooked.group("foot"))[0] == 5);
  CHECK(cooked.rest_position(5) == Vec3{1, 0, 0});
  arch.path = {.points = arch.path.points, .spacing = 0.01F};
  CHECK(must(cook(arch)).bounds().max.y == Approx(0.75).margin(1e-4));
}

TEST_CASE("Density and radius and twist and colour blend along a path") {
  Blueprint blueprint = GENERATE(bare_rope({}, {2, 0, 0}, 8), bare_rod(2, 8, 1e8F));
  blueprint.properties.material.density = 1;
  blueprint.path.points = {{.twist = 0.0F, .color = Vec3{1, 0, 0}},
                           {.position = {1, 0, 0}, .density = 3.0F, .radius = 0.03F},
                           {.position = {2, 0, 0}, .twist = 180.0F, .color = Vec3{0, 0, 1}}};
  Solver solver = weightless();
  const ActorId actor = must(solver.add_actor(must(cook(blueprint))));
  run(solver, 3);
  CHECK(mass_of(solver, actor) == within(4, 1e-5));
  CHECK(sample_at(solver, actor, 0.5F).radius == Approx(0.02));
  CHECK(length(sample_at(solver, actor, 1).pose.rotation * Vec3{0, 1, 0} - Vec3{0, 0, 1}) < 1e-4F);
  ParticlePositions positions;
  must(solver.read_positions(actor, positions));
  CHECK(length(positions.strand[2].color - Vec3{0.75F, 0, 0.25F}) < 1e-5F);
}

TEST_CASE("A path that cannot be cooked is refused by its key") {
  const auto fault = [](const auto& change) {
    Blueprint rope = bare_rope({}, {1, 0, 0}, 4);
    change(rope);
    return cook(rope).error().key;
  };
  CHECK(fault([](Blueprint& b) { b.path.points.pop_back(); }) == "path");
  CHECK(fault([](Blueprint& b) { b.path.points[1].position = {}; }) == "path");
  CHECK(fault([](Blueprint& b) { b.path.points[1].radius = NAN; }) == "path.1.radius");
  CHECK(fault([](Blueprint& b) { b.path.points[1].name = "start"; }) == "path.1.name");
  CHECK(fault([](Blueprint& b) { b.path.segments = 0; }) == "segments");
  CHECK(fault([](Blueprint& b) { b.path = {{{}, {{1e3, 0, 0}}}, false, {}, 1e-5F}; }) == "spacing");
  CHECK(fault([](Blueprint& b) { b.tube.section = {{0, 0}, {1, 1}, {2, 2}}; }) == "tube.section");
  CHECK(fault([](Blueprint& b) { b.properties.constraints.bend_twist.emplace(); }) == "constraints.bend_twist");
  CHECK(fault([](Blueprint& b) { b.type = ActorType::rod; }) == "constraints.chain");
}
