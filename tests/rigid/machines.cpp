// Joints that the chain solves: those of bodies that a rope holds, and those that bear far heavier bodies.
#include <numeric>

#include "bodies.h"
#include "strands.h"

namespace {

using enum JointType;

// A rope of 0.1 kg/m from a fixed point, or from a loose one, to a body.
ActorId tie(Solver& solver, DVec3 from, DVec3 to, ColliderId body, bool held = true, float density = 0.1F) {
  Blueprint rope = bare_rope({}, narrow(to - from), 8);
  rope.properties.material.density = density;
  const ActorId actor = must(solver.add_actor(must(cook(rope)), {{from}, {}, {0, 0}}));
  if (held) must(solver.attach({{actor, "start"}}));
  must(solver.attach({.selection = {actor, "end"}, .collider = body}));
  return actor;
}

JointSettings random_settings(Random& random, JointType type, float mass) {
  JointSettings settings;
  const auto sometimes = [&] { return random.below(3) == 0; };
  if (type == hinge && sometimes()) settings.range = Range{-random.between(0, 60), random.between(1, 60)};
  if (type == slider) settings.range = Range{-random.between(0, 0.3F), random.between(0.01F, 0.3F)};
  if (type == ball && sometimes()) settings.swing = random.between(5, 80);
  if (type == ball && sometimes()) settings.twist = Range{-20, 30};
  if (type != fixed && type != distance && sometimes())
    settings.motor = Motor{.max_force = random.between(0, 2) * mass};
  if (sometimes()) settings.compliance = 1e-4F / mass;
  if (sometimes()) settings.damping = settings.angular_damping = random.between(0, mass);
  return settings;
}

// Bodies of 0.1 to 1,000 kg in a row, each joined to the last, with a rope on the first.
struct RandomMachine {
  RandomMachine(std::uint64_t seed, bool in_space) {
    Random random(seed);
    SolverDefinition definition = wakeful();
    if (in_space) definition.settings.gravity = {};
    solver.emplace(must(Solver::create(definition)));
    const Vec3 velocity = in_space ? random.in_cube(1) : Vec3{};
    DVec3 place;
    for (std::uint32_t left = 2 + random.below(4); left > 0; --left) {
      const float mass = std::ldexp(0.12F, static_cast<int>(random.below(14)));
      shapes.push_back(random.below(2) == 0 ? ball_of(0.15F) : box_of(Vec3{0.2F, 0.2F, 0.2F} + random.in_cube(0.1F)));
      const DVec3 last = place;
      if (!bodies.empty()) place += widen(normalized(random.in_cube(1) - Vec3{0, 0.5F, 0})) * 0.5;
      const ColliderId body = must(solver->add_body({{{place}, {}, shapes.back(), {2, 1}}, {mass}, velocity}));
      if (!bodies.empty()) {
        const auto type = static_cast<JointType>(random.below(6));
        const bool spans = type == distance || type == distance_range;
        joints.push_back(
            must(solver->add_joint({type, body, bodies.back(), spans ? place : (place + last) / 2, random.in_cube(1),
                                    spans ? std::optional(last) : std::nullopt, random_settings(random, type, mass)})));
      }
      bodies.push_back(body);
      masses.push_back(mass);
    }
    rope = tie(*solver, widen(normalized(random.in_cube(1) + Vec3{0, 1, 0})) * 1.5, {0, 0.1, 0}, bodies[0], !in_space);
    if (in_space) must(solver->add_impulse(bodies.back(), random.in_cube(masses.back())));
  }

  Momentum momentum() const {
    Momentum sum;
    for (std::size_t i = 0; i < bodies.size(); ++i) sum.add(*solver, bodies[i], shapes[i]);
    return sum;
  }
  double energy() const {
    double sum = momentum().energy;
    for (std::size_t i = 0; i < bodies.size(); ++i) sum += masses[i] * gravity * place_of(*solver, bodies[i]).y;
    for (const DVec3 point : points_of(*solver, rope)) sum += 0.15 / 9 * gravity * point.y;
    return sum;
  }
  double mass() const { return std::accumulate(masses.begin(), masses.end(), 0.15); }

  std::optional<Solver> solver;
  std::vector<Shape> shapes;
  std::vector<float> masses;
  std::vector<ColliderId> bodies;
  std::vector<JointId> joints;
  ActorId rope;
};

}  // namespace

TEST_CASE("A joint does the same whether or not a thread is tied to its body") {
  const JointType type = GENERATE(hinge, slider, ball, distance_range);
  const float unit = type == hinge || type == ball ? 60 : 1;
  const Range range = {type == distance_range ? 0.2F : -0.3F * unit, 0.8F * unit};
  const std::vector<JointSettings> all = {
      {},
      {.motor = Motor{.speed = 0.5F * unit}},
      {.motor = Motor{.speed = 2 * unit, .max_force = 10}},
      {.motor = Motor{.speed = unit, .target = 0.4F * unit}},
      {.motor = Motor{.target = 0.4F * unit, .compliance = 0.002F}, .damping = 20, .angular_damping = 5},
      {.motor = Motor{.max_force = 20}},
      {.compliance = 1e-3F, .angular_compliance = 1e-3F, .damping = 100, .angular_damping = 30},
      {.breaking_force = 50.0F}};
  for (std::size_t i = 0; i < all.size(); ++i) {
    JointSettings settings = all[i];
    (type == ball ? settings.twist : settings.range) = range;
    if (type == ball) settings.swing = 20.0F;
    CAPTURE(type, i);
    std::array<DVec3, 2> places;
    std::array<JointState, 2> states;
    for (const bool threaded : {false, true}) {
      Solver solver = must(Solver::create(wakeful()));
      const DVec3 start = {0.5, 0, 0};
      const ColliderId body = drop(solver, box_of({0.6F, 0.4F, 0.3F}), {start}, 12);
      const JointId joint = must(solver.add_joint({type,
                                                   body,
                                                   {},
                                                   type == distance_range ? start : DVec3{},
                                                   {0, 1, 2},
                                                   type == distance_range ? std::optional(DVec3{}) : std::nullopt,
                                                   settings}));
      if (threaded) tie(solver, {0.5, -0.5, 0}, start, body, false, 1e-3F);
      run(solver, 45);
      places[threaded ? 1 : 0] = place_of(solver, body);
      states[threaded ? 1 : 0] = must(solver.joint_state(joint));
    }
    if (type == distance_range && i == 3) CHECK(states[0].broken == states[1].broken);
    if (states[0].broken) continue;
    CHECK(length(places[0] - places[1]) < 0.015);
    CHECK(states[1].position == Approx(states[0].position).margin(0.01 * unit));
  }
}

TEST_CASE("A load that hangs from a light hook by any joint stays there, and the joint reports its weight") {
  const JointType type = GENERATE(distance, distance_range, ball, hinge, slider, fixed);
  const float mass = GENERATE(1.0F, 1e4F);
  CAPTURE(type, mass);
  Solver solver = must(Solver::create({.threads = 1}));
  const ColliderId hook = drop(solver, ball_of(0.05F), {});
  const ColliderId load = drop(solver, box_of({1, 1, 1}), {{0, -1, 0}}, mass);
  const bool spans = type == distance || type == distance_range;
  const JointId joint = must(solver.add_joint({type,
                                               load,
                                               hook,
                                               {0, -0.5, 0},
                                               {0, 1, 0},
                                               spans ? std::optional(DVec3{}) : std::nullopt,
                                               {.range = type == slider ? std::optional(Range{0, 1}) : std::nullopt}}));
  tie(solver, {0, 2, 0}, {0, 0.05, 0}, hook);
  run(solver, 90);
  CHECK(length(place_of(solver, load) - DVec3{0, -1, 0}) < 1e-3);
  CHECK(must(solver.joint_state(joint)).force.y == within(mass * gravity, 0.01));
  CHECK(state_of(solver, load).asleep);
}

TEST_CASE("No machine on a rope gains energy, nor when it strikes the floor") {
  for (std::uint64_t seed = 0; seed < seeds_or(40); ++seed) {
    CAPTURE(seed);
    RandomMachine machine(seed, false);
    double lowest = 0;
    for (const ColliderId body : machine.bodies) lowest = std::min(lowest, place_of(*machine.solver, body).y);
    if (seed % 2 == 1) must(machine.solver->add_collider({{{0, lowest - 0.27, 0}}}));
    const double start = machine.energy();
    double most = 0;
    for (int step = 0; step < 90; ++step) {
      machine.solver->step();
      most = std::max(most, machine.energy() - start);
    }
    // Of what it would gain by falling a metre.
    CHECK(most < 0.01 * machine.mass() * gravity);
  }
}

TEST_CASE("A machine and its rope keep their momentum and their spin in empty space") {
  for (std::uint64_t seed = 0; seed < seeds_or(20); ++seed) {
    CAPTURE(seed);
    RandomMachine machine(seed, true);
    const auto total = [&] {
      Momentum sum = machine.momentum();
      sum.add(*machine.solver, machine.rope);
      return sum;
    };
    const Momentum start = total();
    run(*machine.solver, 60);
    const Momentum end = total();
    CHECK(length(end.linear - start.linear) < 1e-3 * machine.mass());
    CHECK(length(end.angular - start.angular) < 0.01 * machine.mass());
    CHECK(end.energy < 1.01 * start.energy);
  }
}

TEST_CASE("A chain of joints swings 10,000 times a link's mass and stretches by under 1%") {
  const JointType type = GENERATE(ball, hinge, distance);
  CAPTURE(type);
  Solver solver = must(Solver::create(wakeful()));
  const DVec3 way = normalized(DVec3{1, -1, 0});
  ColliderId last;
  for (int link = 1; link <= 12; ++link) {
    const ColliderId body = drop(solver, ball_of(0.08F), {way * (0.2 * link)}, link == 12 ? 1e4F : 1);
    const bool spans = type == distance;
    must(solver.add_joint({type,
                           body,
                           last,
                           way * (0.2 * link - (spans ? 0 : 0.1)),
                           {0, 0, 1},
                           spans ? std::optional(way * (0.2 * link - 0.2)) : std::nullopt}));
    last = body;
  }
  const DVec3 pivot = way * (type == distance ? 0 : 0.1);
  double furthest = 0;
  for (int step = 0; step < 110; ++step) {
    solver.step();
    REQUIRE(length(place_of(solver, last) - pivot) == within(2.4 - length(pivot), 0.01));
    furthest = std::max(furthest, pivot.x - place_of(solver, last).x);
  }
  CHECK(furthest == within(way.x * (2.4 - length(pivot)), 0.02));
}

TEST_CASE("Jointed bodies that lie on a slope stay there and sleep, with a rope on them or with a weak link") {
  const bool roped = GENERATE(false, true);
  CAPTURE(roped);
  Solver solver = with_floor({.settings = on_a_slope(15).settings, .threads = 1}, {0.6F});
  SolverSettings settings = solver.settings();
  settings.sleep = true;
  must(solver.set_settings(settings));
  ColliderId last;
  for (int link = 0; link < 5; ++link) {
    const ColliderId body =
        drop(solver, box_of({0.3F, 0.2F, 0.2F}), {{0.4 * link, 0.15, 0}}, link == 4 && !roped ? 500 : 2, {}, {0.6F});
    if (last) must(solver.add_joint({ball, body, last, {0.4 * link - 0.2, 0.15, 0}}));
    last = body;
  }
  if (roped) tie(solver, {1.6, 0.02, 1.1}, {1.6, 0.15, 0.1}, last);
  run(solver, 60);
  const DVec3 landed = place_of(solver, last);
  run(solver, 120);
  CHECK(length(place_of(solver, last) - landed) < 1e-3);
  CHECK(landed.y == Approx(0.1).margin(0.002));
  if (!roped) CHECK(state_of(solver, last).asleep);
}
