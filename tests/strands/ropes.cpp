// Ropes under the iterative constraints.
#include "strands.h"

TEST_CASE("A rope's stiffness means the same on any number of segments and it reads its tension") {
  Blueprint blueprint = damped(bare_rope({}, {0, -1, 0}, GENERATE(5U, 20U), false), 8);
  blueprint.properties.constraints.distance = DistanceSettings{.stiffness = 10};
  Solver solver = must(Solver::create(wakeful(20)));
  const ActorId rope = hang_strand(solver, blueprint);
  run(solver, 120);
  CHECK(strain_of(solver, rope) == within(0.1 * gravity / 2 / 10, 0.03));
  CHECK(sample_at(solver, rope, 0.49F).tension == Approx(0.05 * gravity).margin(0.03));
}

TEST_CASE("A stiff rope that is clamped sags as a beam") {
  Blueprint blueprint = damped(bare_rope({}, {0.55F, 0, 0}, 11, GENERATE(false, true)), 15);
  blueprint.properties.constraints.bend = BendSettings{.stiffness = 0.3F};
  Solver solver = must(Solver::create(wakeful(150)));
  const ActorId rope = must(solver.add_actor(must(cook(blueprint))));
  must(solver.attach({{rope, "", {0, 1}}}));
  run(solver, 60);
  // The clamp acts from the middle of the held segment.
  CHECK(-tip_of(solver, rope).y == within(0.1 * gravity * std::pow(0.525, 4) / (8 * 0.3), 0.06));
}

TEST_CASE("A rope keeps a bend that is past its yield and later recovers") {
  const float yield = GENERATE(30.0F, 2000.0F);
  Blueprint blueprint = damped(bare_rope({}, {}, 2), 10);
  blueprint.path.points = {{{0, 0, 0}}, {{0.1F, 0, 0}, Vec3{}}, {{0.1F, 0.1F, 0}}};
  blueprint.properties.constraints.bend = BendSettings{.stiffness = 1e-2F, .plasticity = Plasticity{yield, 50}};
  Solver solver = weightless();
  const ActorId rope = must(solver.add_actor(must(cook(blueprint))));
  const AttachmentId hold = must(solver.attach({{rope, "", {0, 1, 2}}}));
  run(solver, 20);
  must(solver.detach(hold));
  const auto chord = [&] {
    run(solver, 90);
    const Points p = points_of(solver, rope);
    return length(normalized(p[2] - p[1]) - normalized(p[1] - p[0]));
  };
  CHECK(chord() == Approx(std::max(std::numbers::sqrt2 - yield * degree * 0.1, 0.0)).margin(0.02));
  blueprint.properties.constraints.bend->plasticity->recovery = 6;
  must(solver.set_properties(rope, blueprint.properties));
  CHECK(chord() < 0.06);
}

TEST_CASE("Tethers keep a rope from sagging past its length") {
  Blueprint blueprint = bare_rope({}, {0, -5, 0}, 100, false);
  blueprint.properties.constraints.distance->compliance = 0.01F;
  blueprint.properties.constraints.tether = {GENERATE("", "start")};
  Solver solver = must(Solver::create(wakeful()));
  const ActorId rope = hang_strand(solver, blueprint);
  run(solver, 60);
  CHECK(-tip_of(solver, rope).y == within(5 * 1.005, 0.002));
  must(solver.cut(rope, 2));
  run(solver, 30);
  CHECK(tip_of(solver, rope).y < -6);
  CHECK(sample_at(solver, rope, 1.999F).pose.position.y > -2.02);
}

TEST_CASE("A rope falls at the terminal speed of a cylinder across it and freely along it") {
  const bool level = GENERATE(false, true);
  Blueprint blueprint = bare_rope({}, level ? Vec3{1, 0, 0} : Vec3{0, 1, 0}, 8, false);
  blueprint.properties.constraints.aerodynamic.emplace();
  Solver solver = must(Solver::create(wakeful()));
  const ActorId rope = must(solver.add_actor(must(cook(blueprint))));
  run(solver, 180);
  CHECK(fastest_of(solver, rope) ==
        within(level ? std::sqrt(2 * 0.1 * gravity / (1.225 * 1.2 * 0.02)) : 3 * gravity, 0.01));
}

TEST_CASE("Segments are capsules and what is thinner than their gaps passes only spheres") {
  const bool chain = GENERATE(false, true);
  const ContactForm form = GENERATE(ContactForm::surface, ContactForm::particles);
  const int obstacle = GENERATE(0, 1, 2, 3);
  CAPTURE(chain, form, obstacle);
  Solver solver = must(Solver::create(wakeful()));
  Blueprint blueprint = bare_rope({-0.75F, 0.2F, 0}, {0.75F, 0.2F, 0}, 3, chain);
  blueprint.properties.material.collision = form;
  const ActorId rope = must(solver.add_actor(must(cook(blueprint)), {.velocity = {0, -3, 0}}));
  if (obstacle == 0) must(solver.add_collider({{}, {}, ball_of(0.03F)}));
  if (obstacle == 1) must(solver.add_collider({along_z(), {}, must(Shape::capsule(0.005F, 1))}));
  if (obstacle == 2) must(solver.attach({{hang_strand(solver, bare_rope({0, 0, -1}, {0, 0, 1}, 3, chain)), "end"}}));
  if (obstacle == 3) {
    const ActorId strip = hang(solver, must(cook(bare_sheet(2, 0.2F))), "near", {{-0.1, 0, -0.1}});
    must(solver.attach({{strip, "far"}}));
  }
  run(solver, 12);
  CHECK((sample_at(solver, rope, 0.75F).pose.position.y > -0.1) == (form == ContactForm::surface));
}

TEST_CASE("A rope that meets itself piles up at its thickness") {
  Blueprint blueprint =
      damped(bare_rope({0, 0.05F, 0}, {GENERATE(0.02F, 0.022F, 0.025F), 2, 0.01F}, 60, GENERATE(false, true)), 0.5F);
  blueprint.properties.material.self_collision = true;
  blueprint.properties.constraints.bend = BendSettings{.stiffness = 1e-4F};
  Solver solver = with_floor();
  const ActorId rope = must(solver.add_actor(must(cook(blueprint))));
  run(solver, 150);
  double nearest = 1;
  const Points p = points_of(solver, rope);
  for (std::size_t i = 0; i < p.size(); ++i) {
    for (std::size_t j = i + 4; j < p.size(); ++j) nearest = std::min(nearest, length(p[i] - p[j]));
  }
  CHECK(nearest == Approx(0.022).margin(0.004));
  CHECK(lowest(p) == Approx(0.01).margin(7e-4));
  CHECK(highest(p) > 0.025);
}

TEST_CASE("Rays and nearest points and overlaps find a rope's capsules") {
  Solver solver = weightless();
  const ActorId rope = must(solver.add_actor(must(cook(bare_rope({}, {2, 0, 0}, 2)))));
  const Hit hit = solver.cast_ray({{0.4, 1, 0.006}, {0, -1, 0}});
  CHECK(hit.thing.actor == rope);
  CHECK(hit.distance == Approx(1 - 0.008).margin(1e-4));
  CHECK(!solver.cast_ray({{0.4, 1, 0.011}, {0, -1, 0}}));
  CHECK(solver.nearest({1.5, 0.3, 0}, 1).distance == Approx(0.29).margin(1e-5));
  CHECK(solver.overlap({ball_of(0.1F), {{0.5, 0.105, 0}}}).size() == 1);
  CHECK(solver.overlap({ball_of(0.1F), {{0.5, 0.115, 0}}}).empty());
}
