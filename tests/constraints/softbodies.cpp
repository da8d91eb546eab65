#include "figures.h"
#include "shapes.h"
#include "test.h"

namespace {

ShapeMatchingSettings& shape_of(Blueprint& blueprint) { return *blueprint.properties.constraints.shape_matching; }

// A column of 1 m, hung by its top. Its weight stretches it by ρ g L² / 2 E.
Blueprint column(float stiffness) {
  Blueprint blueprint = jelly(block_mesh({0.4F, 1, 0.4F}), 0.1F, stiffness);
  blueprint.groups = {{"top", Box{{-1, 0.499F, -1}, {1, 1, 1}}}, {"upper", Box{{-1, 0, -1}, {1, 1, 1}}}};
  blueprint.properties.material.damping = 15;
  shape_of(blueprint).poisson_ratio = 0.3F;
  return blueprint;
}

double sag_of(const Blueprint& blueprint, const SolverDefinition& definition) {
  Solver solver = must(Solver::create(definition));
  const ActorId actor = hang(solver, must(cook(blueprint)), "top");
  const double before = lowest(points_of(solver, actor));
  run(solver, 60);
  return before - lowest(points_of(solver, actor));
}

double strain_of(const Points& rest, const Points& now) {
  Edges pairs;
  for (std::uint32_t i = 0; i < rest.size(); ++i)
    pairs.push_back({i, static_cast<std::uint32_t>((i + rest.size() / 3) % rest.size())});
  return mean_stretch(rest, now, pairs);
}

// The momentum and the angular momentum about the origin.
std::array<DVec3, 2> momenta_of(const Solver& solver, ActorId actor) {
  std::array<DVec3, 2> sums;
  for (std::uint32_t i = 0; const auto particle = solver.particle(actor, i); ++i) {
    const DVec3 own = widen(particle->velocity) / double{particle->inverse_mass};
    sums = {sums[0] + own, sums[1] + cross(particle->position, own)};
  }
  return sums;
}

// A plate comes down on a body that stands on the floor, stays, and goes up again.
struct Press {
  Press(const Blueprint& blueprint, double height) : cooked(must(cook(blueprint))) {
    must(solver.add_collider({{}, {0}}));
    actor = must(solver.add_actor(cooked, {{{0, -cooked.bounds().min.y, 0}}}));
    rest = points_of(solver, actor);
    const auto at = [](double y) { return Pose{{0, y, 0}, Quat::about({1, 0, 0}, 180)}; };
    const double top = cooked.bounds().max.y - cooked.bounds().min.y;
    const ColliderId plate = must(solver.add_collider({at(top), {0}}));
    for (int frame = 1; frame <= 60; ++frame) {
      must(solver.move_collider(plate, at(top + (height - top) * std::min(frame / 40.0, 1.0))));
      solver.step();
    }
    pressed_volume = volume_of(surface()) / volume_of(Surface(cooked));
    pressed_height = highest(points_of(solver, actor));
    for (int frame = 1; frame <= 40; ++frame) {
      must(solver.move_collider(plate, at(height + frame * 0.02)));
      solver.step();
    }
    must(solver.remove_collider(plate));
    run(solver, 50);
  }
  Surface surface() const { return surface_of(solver, actor, cooked); }

  Solver solver = must(Solver::create(wakeful()));
  Cooked cooked;
  ActorId actor;
  Points rest;
  double pressed_volume;
  double pressed_height;
};

double creep(bool on_slope, Vec3 degrees = {0, 25, 12}) {
  const Cooked cooked = must(cook(jelly(block_mesh({0.6F, 0.3F, 0.5F}), 0.13F, 3e5F)));
  Solver solver = on_slope ? must(Solver::create(wakeful())) : weightless();
  const Quat tilt = Quat::from_degrees(degrees);
  if (on_slope) must(solver.add_collider({{{}, tilt}, {1}}));
  const ActorId actor = must(solver.add_actor(cooked, {{tilt * DVec3{0, 0.151, 0}, tilt}}));
  run(solver, 240);
  const Points before = points_of(solver, actor);
  run(solver, 300);
  return farthest_move(before, points_of(solver, actor));
}

}  // namespace

TEST_CASE("A softbody's stiffness is Young's modulus, on any number of substeps") {
  const float stiffness = GENERATE(1e5F, 1e6F);
  const double sag = sag_of(column(stiffness), wakeful(20));
  CHECK(sag == within(1000 * gravity * 0.95 * 0.95 / 2 / double{stiffness}, 0.3));
  CHECK(sag_of(column(stiffness), wakeful(5)) == within(sag, 0.1));
  SolverDefinition parallel = wakeful(10);
  parallel.settings[ConstraintType::shape_matching] = {true, 3, SolveMode::parallel};
  CHECK(sag_of(column(stiffness), parallel) == within(sag, 0.1));
}

TEST_CASE("Stiffness can be painted, and changed while it runs") {
  Blueprint blueprint = column(3e5F);
  const double plain = sag_of(blueprint, wakeful());
  // The upper half carries three quarters of the stretch.
  blueprint.maps.shape_compliance.groups = {{"upper", 3}};
  CHECK(sag_of(blueprint, wakeful()) == within(plain * (0.75 * 3 + 0.25), 0.12));

  Solver solver = must(Solver::create({}));
  const ActorId actor = hang(solver, must(cook(column(3e5F))), "top");
  const double before = lowest(points_of(solver, actor));
  run(solver, 120);
  REQUIRE(must(solver.actor_state(actor)).asleep);
  must(solver.set_properties(actor, column(1.5e5F).properties));
  run(solver, 60);
  CHECK(before - lowest(points_of(solver, actor)) == within(2 * plain, 0.06));
}

TEST_CASE("Jelly keeps its volume under a press, and foam does not") {
  Blueprint blueprint = jelly(make_ball(0.3F, 6), 0.08F);
  CHECK(Press(blueprint, 0.36).pressed_volume == within(1, 0.05));
  blueprint.properties = preset(Substance::foam);
  CHECK(Press(blueprint, 0.36).pressed_volume < 0.87);
  blueprint.sampling = Sampling::surface;
  blueprint.properties.constraints.volume.emplace();
  CHECK(Press(blueprint, 0.36).pressed_volume == within(1, 0.05));
}

TEST_CASE("A body that is pressed to a fifth of its height recovers") {
  const Press press(jelly(GENERATE(make_ball(0.3F, 5), block_mesh({0.5F, 0.6F, 0.4F})), 0.1F, 3e5F), 0.12);
  CHECK(press.pressed_height < 0.12);
  CHECK(strain_of(press.rest, points_of(press.solver, press.actor)) < 0.015);
  CHECK(volume_of(press.surface()) == within(volume_of(Surface(press.cooked)), 0.03));
}

TEST_CASE("A body that is turned inside out, or crushed to a point, recovers", "[long]") {
  const Vec3 scale = GENERATE(Vec3{1, -1, 1}, Vec3{-1, -1, -1}, Vec3{1, 0, 1}, Vec3{0, 0, 0});
  Mesh mesh = block_mesh({0.5F, 0.6F, 0.4F});
  if (GENERATE(false, true)) mesh = lumpy_ball(0.3F, 6);
  const Cooked cooked = must(cook(jelly(mesh, 0.1F)));
  Solver solver = weightless();
  const ActorId actor = must(solver.add_actor(cooked));
  const Points rest = points_of(solver, actor);
  for (std::uint32_t i = 0; i < rest.size(); ++i)
    must(solver.set_particle(actor, i, widen(Transform::of({}, {}, scale).point(narrow(rest[i]))), {}));
  run(solver, 120);
  CAPTURE(scale.x, scale.y, mesh.positions.size());
  CHECK(strain_of(rest, points_of(solver, actor)) < 0.005);
  CHECK(volume_of(surface_of(solver, actor, cooked)) == within(volume_of(Surface(cooked)), 0.01));
}

TEST_CASE("A spinning body keeps its momentum and its angular momentum") {
  const auto spin = GENERATE(Vec3{0, 10, 0}, Vec3{3, 1, 2});
  const Cooked cooked = must(cook(jelly(block_mesh({0.7F, 0.3F, 0.45F}), 0.12F, GENERATE(1e5F, 1e7F))));
  Solver solver = weightless();
  const ActorId actor = must(solver.add_actor(cooked));
  for (std::uint32_t i = 0; i < cooked.particle_count(); ++i)
    must(solver.set_particle(actor, i, widen(cooked.rest_position(i)),
                             cross(spin, cooked.rest_position(i)) + Vec3{0.1F, 0, 0}));
  const auto before = momenta_of(solver, actor);
  run(solver, 180);
  const auto after = momenta_of(solver, actor);
  CHECK(length(after[0] - before[0]) / 94.5 < 0.003);  // m/s
  CHECK(length(after[1] - before[1]) < 0.01 * length(before[1]));
}

TEST_CASE("A body at rest on a slope does not creep") { CHECK(creep(true) < 5e-4); }

TEST_CASE("A body at rest in empty space does not creep", "[cpu]") {
  Random random(1);
  for (int start = 0; start < 6; ++start) CHECK(creep(false, random.in_cube(180)) < 5e-5);
}

TEST_CASE("A dent past the yield stays, and fades only with recovery") {
  Blueprint clay = jelly(block_mesh({0.4F, 0.4F, 0.4F}), 0.1F);
  clay.properties = preset(Substance::clay);
  const auto height_after = [&](double pressed_to) { return highest(points_of(Press(clay, pressed_to).surface())); };
  CHECK(height_after(0.28) == Approx(0.29).margin(0.025));
  CHECK(volume_of(Press(clay, 0.28).surface()) == within(0.064, 0.1));
  shape_of(clay).plasticity->yield = 0.3F;
  CHECK(height_after(0.34) == within(0.4, 0.015));
  shape_of(clay).plasticity = {0.02F, 200, 4};
  CHECK(height_after(0.28) == within(0.4, 0.02));
  // A slow creep has no time to take much up.
  shape_of(clay).plasticity = {0.02F, 0.1F};
  CHECK(height_after(0.28) > 0.38);
}

TEST_CASE("A softbody lands on every shape, on cloth and on another", "[long]") {
  Blueprint blueprint = jelly(block_mesh({0.4F, 0.2F, 0.4F}), 0.12F, 2e4F);
  blueprint.properties.material.density = 20;
  blueprint.properties.material.contact.friction = 2;
  const Cooked cooked = must(cook(blueprint));
  Solver solver = must(Solver::create(wakeful()));
  double least = 0.4;
  SECTION("a shape") { must(solver.add_collider({{}, {2}, solid(GENERATE(from_range(solid_kinds)))})); }
  SECTION("cloth") {
    const ActorId net = hang(solver, must(cook(soft_sheet(10, 1))), "near", {{0, 0.5, 0}});
    must(solver.attach({{net, "far"}}));
    least = 0.35;
  }
  SECTION("another") {
    must(solver.add_collider({{{0, 0.3, 0}}}));
    must(solver.add_actor(cooked, {{{0, 0.4, 0}}}));
    least = 0.49;
  }
  const ActorId actor = must(solver.add_actor(cooked, {{{0, 0.7, 0}}, {0, -1, 0}}));
  run(solver, 40);
  CHECK(centre_of(points_of(solver, actor)).y - 0.1 > least);
  CHECK(centre_of(points_of(solver, actor)).y - 0.1 < 0.53);
}

TEST_CASE("A softbody carries a body that is pinned to it, and hangs from a stitched rope") {
  Blueprint blueprint = jelly(block_mesh({0.3F, 0.3F, 0.3F}), 0.1F, 1e6F);
  blueprint.properties.material.damping = 10;
  blueprint.groups = {{"bottom", Box{{-1, -1, -1}, {1, -0.149F, 1}}}, {"top", Box{{-1, 0.149F, -1}, {1, 1, 1}}}};
  Solver solver = must(Solver::create(wakeful()));
  const ActorId actor = must(solver.add_actor(must(cook(blueprint))));
  const ActorId rope = must(solver.add_actor(must(cook(bare_rope({0, 0.7F, 0}, {0, 0.15F, 0}, 6)))));
  const AttachmentId hook = must(solver.attach({{rope, "start"}, {}, 1e-7F}));
  must(solver.stitch({{rope, "end"}, {actor, "top"}}));
  const ColliderId load = must(solver.add_body({{{{0, -0.25, 0}}, {}, must(Shape::box({0.3F, 0.2F, 0.3F}))}, {10.0F}}));
  must(solver.attach({.selection = {actor, "bottom"}, .collider = load}));
  run(solver, 120);
  CHECK(-must(solver.attachment_state(hook)).force.y == within((27 + 10) * gravity, 0.05));
  CHECK(must(solver.collider_pose(load)).position.y == Approx(-0.25).margin(0.06));
}

TEST_CASE("A softbody that starts in a kept pose does not jump") {
  Blueprint blueprint = jelly(lumpy_ball(0.3F, 5), 0.12F);
  const Cooked plain = must(cook(blueprint));
  for (std::uint32_t i = 0; i < plain.particle_count(); ++i)
    blueprint.start_pose.push_back(Quat::from_degrees({150, 30, 0}) * plain.rest_position(i));
  Solver solver = weightless();
  const ActorId actor = must(solver.add_actor(must(cook(blueprint))));
  const Points start = points_of(solver, actor);
  CHECK(length(start[5] - widen(blueprint.start_pose[5])) < 1e-6);
  run(solver, 10);
  CHECK(farthest_move(start, points_of(solver, actor)) < 1e-3);
}
