#include "strands.h"

namespace {

constexpr double rod_moment = std::numbers::pi * 1e-8 / 4;  // m⁴
constexpr double rod_weight = 0.31415927 * gravity;         // N/m

}  // namespace

TEST_CASE("A rod with a chain sags as a beam of its material on ten substeps") {
  const float modulus = GENERATE(2e9F, 2e11F);
  Solver solver = must(Solver::create(wakeful()));
  const ActorId rod = must(solver.add_actor(must(cook(damped(bare_rod(1, GENERATE(10U, 60U), modulus), 20)))));
  // An exact hold, and a pin.
  must(solver.attach({{rod, "start"}, {}, 0, GENERATE(std::optional<float>(), std::optional(1e6F))}));
  run(solver, 60);
  CHECK(-tip_of(solver, rod).y == within(rod_weight / (8 * modulus * rod_moment), 0.02));
}

TEST_CASE("An iterative rod reaches the same sag when it is given enough substeps") {
  SolverDefinition definition = wakeful(300);
  const int style = GENERATE(0, 1, 2);
  if (style == 1) definition.settings[ConstraintType::bend_twist].iterations = 2;
  if (style == 2) definition.settings.constraints.fill({true, 2, SolveMode::parallel});
  Solver solver = must(Solver::create(definition));
  const ActorId rod = hang_strand(solver, damped(bare_rod(0.3F, 8, 3e7F, false), 30));
  run(solver, 40);
  CHECK(-tip_of(solver, rod).y == within(rod_weight * std::pow(0.3, 4) / (8 * 3e7 * rod_moment), 0.05));
}

TEST_CASE("A rod rings at the frequency of a cantilever") {
  Solver solver = must(Solver::create(wakeful()));
  const ActorId rod = hang_strand(solver, bare_rod(1, 20, 2e9F));
  const double sag = rod_weight / (8 * 2e9 * rod_moment);
  int crossings = 0;
  for (int frame = 0; frame < 180; ++frame) {
    solver.step();
    if ((tip_of(solver, rod).y < -sag) == (crossings % 2 == 0)) ++crossings;
  }
  CHECK(crossings == Approx(3 * 3.516 * std::sqrt(2e9 * rod_moment / 0.31415927) / std::numbers::pi).margin(1));
}

TEST_CASE("A wheel on a rod twists at the frequency of its torsion") {
  const bool chain = GENERATE(false, true);
  Solver solver = weightless(wakeful(chain ? 10 : 100));
  const ActorId rod = hang_strand(solver, bare_rod(0.2F, 4, 1e6F, chain));
  const ColliderId wheel = must(solver.add_body({{{{0.2, 0, 0}}, {}, ball_of(0.1F)}, {0.5F}, {}, {90, 0, 0}}));
  must(solver.attach({{rod, "end"}, {}, 0, {}, wheel}));
  int frames = 0;
  for (; state_of(solver, wheel).spin.x > 0 && frames < 100; ++frames) solver.step();
  const double stiffness = 1e6 / 2.6 * 2 * rod_moment / 0.2;
  CHECK(frames == Approx(60 * std::numbers::pi / 2 * std::sqrt(0.002 / stiffness)).margin(1.5));
}

TEST_CASE("A coil spring keeps its shape and has the rate of its wire") {
  Blueprint blueprint = damped(bare_rod(1, 1, 2e10F), 20);
  blueprint.properties.material.radius = 0.004F;
  blueprint.path = {.segments = 120};
  for (int i = 0; i <= 20; ++i)
    blueprint.path.points.push_back(
        {Quat::about({0, 1, 0}, 90 * static_cast<float>(i)) * Vec3{0.05F, -0.005F * static_cast<float>(i), 0}});
  Solver solver = weightless();
  const ActorId spring = hang_strand(solver, blueprint);
  const Points rest = points_of(solver, spring);
  run(solver, 10);
  CHECK(farthest_move(rest, points_of(solver, spring)) < 1e-5);
  const AttachmentId end = must(solver.attach({{spring, "end"}, {}, 0, 1e6F}));
  must(solver.move_attachment(end, {{0, -0.02, 0}}));
  run(solver, 40);
  // k = G d⁴ / (8 D³ n)
  CHECK(must(solver.attachment_state(end)).force.y ==
        within(0.02 * 2e10 / 2.6 * std::pow(0.008, 4) / (8 * 1e-3 * 5), 0.05));
}

TEST_CASE("A slack rod coils when it is twisted and not otherwise") {
  const float turns = GENERATE(0.0F, 4.0F);
  Blueprint blueprint = damped(bare_rod(1, 40, 1e7F), 5);
  blueprint.properties.material.self_collision = true;
  Solver solver = must(Solver::create(wakeful()));
  const ActorId rod = hang_strand(solver, blueprint);
  const AttachmentId end = must(solver.attach({{rod, "end"}, {{1, 0, 0}}}));
  for (int frame = 1; frame <= 150; ++frame) {
    const float share = std::min(static_cast<float>(frame) / 100, 1.0F);
    must(solver.move_attachment(end, {{1 - 0.6 * share, 0, 0}, Quat::about({1, 0, 0}, 360 * turns * share)}));
    solver.step();
  }
  // Gauss's integral for the writhe.
  const Points p = points_of(solver, rod);
  double writhe = 0;
  for (std::size_t i = 1; i < p.size(); ++i) {
    for (std::size_t j = i + 2; j < p.size(); ++j) {
      const DVec3 apart = (p[i] + p[i - 1] - p[j] - p[j - 1]) / 2;
      writhe +=
          dot(cross(p[i] - p[i - 1], p[j] - p[j - 1]), apart) / std::pow(length(apart), 3) / (2 * std::numbers::pi);
    }
  }
  CAPTURE(writhe);
  CHECK((turns == 0 ? std::abs(writhe) < 0.01 : std::abs(writhe) > 1));
}

TEST_CASE("A rod's rest shape can be steered while it runs") {
  const bool chain = GENERATE(false, true);
  Solver solver = weightless(wakeful(chain ? 10 : 60));
  const Cooked cooked = must(cook(damped(bare_rod(0.5F, 10, 1e7F, chain), 12)));
  const ActorId rod = hang(solver, cooked, "start");
  const ActorId other = hang(solver, cooked, "start", {{0, 0, 5}});
  // Its frame has Y up, so a turn about −X lifts it.
  must(solver.steer(rod, {{-180, 0, 0}}));
  run(solver, 150);
  const double radius = 1 / std::numbers::pi;
  CHECK(length(tip_of(solver, rod) - DVec3{radius, radius, 0}) < 0.005);
  CHECK((sample_at(solver, rod, 1).pose.rotation * Vec3{0, 0, 1}).y == within(1, 1e-3));
  CHECK(length(tip_of(solver, other) - DVec3{0.5, 0, 5}) < 1e-5);
  must(solver.steer(rod, {{}, 0.25F}));
  run(solver, 150);
  CHECK((sample_at(solver, rod, 1).pose.rotation * Vec3{0, 0, 1}).y == within(std::sqrt(0.5), 0.02));
}

TEST_CASE("A rod springs back from a twist only as far as its yield") {
  Blueprint blueprint = damped(bare_rod(0.5F, 10, 1e8F), 40);
  blueprint.properties.constraints.bend_twist->plasticity = {60, 50};
  Solver solver = weightless();
  const ActorId rod = hang_strand(solver, blueprint);
  const AttachmentId end = must(solver.attach({{rod, "end"}}));
  const float twist = GENERATE(20.0F, 80.0F);
  for (int frame = 1; frame <= 40; ++frame) {
    must(solver.move_attachment(end,
                                {{}, Quat::about({1, 0, 0}, twist * std::min(static_cast<float>(frame) / 20, 1.0F))}));
    solver.step();
  }
  must(solver.detach(end));
  run(solver, 40);
  const Vec3 up = sample_at(solver, rod, 1).pose.rotation * Vec3{0, 1, 0};
  CHECK(std::atan2(up.z, up.y) / degree == Approx(std::max(twist - 30, 0.0F)).margin(1));
}

TEST_CASE("A free rod that tumbles keeps its shape and its spin and survives a teleport") {
  Solver solver = weightless();
  const bool chain = GENERATE(false, true);
  const ActorId rod = must(solver.add_actor(must(cook(bare_rod(1, 8, 1e8F, chain)))));
  const Points start = points_of(solver, rod);
  for (std::uint32_t i = 0; i < start.size(); ++i)
    must(solver.set_particle(rod, i, start[i], narrow(cross({0, 0, 4}, start[i] - DVec3{0.5, 0, 0}))));
  Momentum before;
  before.add(solver, rod);
  run(solver, 60);
  must(solver.teleport(rod, {}, {{0, 0, 100}, Quat::about({0, 0, 1}, 120)}));
  run(solver, 60);
  Momentum after;
  after.add(solver, rod);
  // Without a chain, each substep loses (ω h)² of it.
  const double kept = chain ? 1 : std::exp(-1200 * std::pow(4.0 / 600, 2));
  CHECK(after.angular.z == within(before.angular.z * kept, 0.02));
  CHECK(length(tip_of(solver, rod) - points_of(solver, rod)[0]) == within(1, 0.005));
}

TEST_CASE("A stiff rod lies across two rails and holds a weight as a beam does") {
  Solver solver = must(Solver::create(wakeful()));
  for (const double x : {0.11, 1.11})
    must(solver.add_collider({{{x, -0.0302, 0}, along_z().rotation}, {0}, must(Shape::capsule(0.02F, 1))}));
  const ActorId rod = must(solver.add_actor(must(cook(damped(bare_rod(1.22F, 20, 7e10F), 10)))));
  const ColliderId weight =
      must(solver.add_body({{{{0.61, 0, 0}}, {}, ball_of(0.03F)}, {.mass = 20.0F, .damping = 40}}));
  must(solver.attach({{rod, "", {10}}, {}, 0, {}, weight}));
  run(solver, 60);
  CHECK(-place_of(solver, weight).y == within(20.2 * gravity / (48 * 7e10 * rod_moment), 0.05));
}
