// The coarse levels of a cloth.
#include <numbers>

#include "bodies.h"
#include "fabrics.h"
#include "instances.h"
#include "supple/saving.h"

namespace {

SolverDefinition without_levels() {
  SolverDefinition definition = wakeful();
  definition.settings[ConstraintType::multilevel].enabled = false;
  return definition;
}

bool uses_levels(Solver& solver) {
  StepProfile profile;
  solver.set_profile(&profile);
  solver.step();
  solver.set_profile(nullptr);
  return profile.nanoseconds[static_cast<std::size_t>(StepPart::multilevel)] > 0;
}

// A sheet of 41 × 41, whose rest shape and start are each some way of bending the same square metre.
Blueprint bent_sheet(Vec3 (*rest)(Vec3), Vec3 (*start)(Vec3)) {
  Blueprint sheet = bare_sheet(41, 1);
  sheet.groups.clear();
  for (Vec3& p : sheet.mesh.positions) {
    sheet.start_pose.push_back(start(p));
    p = rest(p);
  }
  return sheet;
}

Vec3 flat(Vec3 p) { return p; }

// Each cell keeps its width.
template <int Degrees>
Vec3 rolled(Vec3 p) {
  const double angle = Degrees * std::numbers::pi / 180;
  const double radius = 0.025 / (2 * std::sin(angle / 80));
  return narrow(DVec3{radius * std::sin(angle * double{p.x}), radius * (1 - std::cos(angle * double{p.x})), p.z});
}

// Along the middle, nearly shut.
Vec3 folded(Vec3 p) {
  const float past = std::max(p.x - 0.5F, 0.0F);
  return {p.x - past - past * std::cos(0.05F), past * std::sin(0.05F), p.z};
}

Vec3 pleated(Vec3 p) { return {p.x * 0.6F, 0.8F * std::abs(std::fmod(p.x + 0.0500001F, 0.1F) - 0.05F), p.z}; }

}  // namespace

TEST_CASE("A hanging cloth lengthens as its stiffness says, on any mesh") {
  const float stiffness = GENERATE(100.0F, 1000.0F, 4000.0F);
  const auto [across, jiggled] = GENERATE(std::pair(8U, false), std::pair(8U, true), std::pair(40U, false));
  const bool is_woven = GENERATE(false, true);
  CAPTURE(stiffness, across, jiggled, is_woven);
  Blueprint blueprint =
      strip(across, 64,
            is_woven ? only(WeaveSettings{stiffness, stiffness / 2, stiffness / 20, {}, Vec3{0, 0, 1}})
                     : only(DistanceSettings{stiffness}));
  if (jiggled) jiggle(blueprint.mesh, 0.3F / 64);
  // Without levels, each would lengthen by 4%.
  const double ratio = (hanging_length(must(cook(blueprint))) - 1) / elongation_for(stiffness);
  CHECK(ratio > 0.9);
  CHECK(ratio < 1.3);
}

TEST_CASE("A cloth that can tear hangs as its stiffness says, and gets its levels back after a tear") {
  Blueprint blueprint = strip(16, 64, only(DistanceSettings{2000}));
  blueprint.properties.material.tear_force = 500;
  CHECK(hanging_length(must(cook(blueprint))) - 1 == within(elongation_for(2000), 0.3));
  Solver solver = must(Solver::create(wakeful()));
  const ActorId actor = hang(solver, must(cook(blueprint)), "near", upright());
  run(solver, 60);

  // Its own weight is 2 N/m at the top. One step of this tears it in a few places.
  ActorProperties weak = blueprint.properties;
  weak.material.tear_force = 1;
  must(solver.set_properties(actor, weak));
  const std::size_t whole = points_of(solver, actor).size();
  for (int step = 0; step < 60 && points_of(solver, actor).size() == whole; ++step) solver.step();
  REQUIRE(points_of(solver, actor).size() > whole);
  must(solver.set_properties(actor, blueprint.properties));
  CHECK(!uses_levels(solver));
  run(solver, 120);
  CHECK(uses_levels(solver));
}

TEST_CASE("Levels follow a cloth's painted compliance, its scale, and a change to its material") {
  Blueprint blueprint = strip(16, 64, only(DistanceSettings{2000}));
  blueprint.maps.distance_compliance.vertices.assign(blueprint.mesh.positions.size(), 4);
  const Cooked painted = must(cook(blueprint));
  CHECK(hanging_length(painted) - 1 == within(elongation_for(500), 0.25));
  CHECK(hanging_length(must(painted.scaled(0.5F, true))) * 2 - 1 == within(elongation_for(500), 0.25));

  Solver solver = must(Solver::create(wakeful()));
  const ActorId actor = hang(solver, painted, "near", upright());
  run(solver, 5);
  blueprint.properties.constraints.distance->stiffness = 600;
  must(solver.set_properties(actor, blueprint.properties));
  run(solver, 60);
  CHECK(-lowest(points_of(solver, actor)) - 1 == within(elongation_for(150), 0.25));
}

TEST_CASE("Levels follow what holds a cloth, and a cut") {
  Solver solver = must(Solver::create(wakeful()));
  const ActorId actor = must(solver.add_actor(must(cook(strip(32, 64, only(DistanceSettings{})))), {upright()}));
  solver.step();
  const AttachmentId hold = must(solver.attach({{actor, "near"}}));
  const double top = highest(points_of(solver, actor));
  run(solver, 40);
  CHECK(highest(points_of(solver, actor)) == Approx(top).margin(1e-6));
  CHECK(top - lowest(points_of(solver, actor)) == within(1, 0.002));

  must(solver.cut(actor, Blade{{DVec3{-9, -0.51, -9}, DVec3{9, -0.51, -9}, DVec3{0, -0.51, 9}}}));
  run(solver, 60);
  CHECK(lowest(points_of(solver, actor)) < -1.5);
  must(solver.detach(hold));
  run(solver, 30);
  CHECK(highest(points_of(solver, actor)) < -0.2);
}

TEST_CASE("Levels do not resist what a cloth can do without stretching") {
  using Shapes = std::pair<Vec3 (*)(Vec3), Vec3 (*)(Vec3)>;
  const auto shapes = std::to_array<Shapes>({{flat, rolled<300>},
                                             {flat, pleated},
                                             {rolled<30>, flat},
                                             {rolled<90>, flat},
                                             {rolled<300>, flat},
                                             {rolled<90>, rolled<-90>},
                                             {pleated, flat},
                                             {folded, flat}});
  const std::size_t which = GENERATE_COPY(range(std::size_t{0}, shapes.size()));
  CAPTURE(which);
  Solver solver = weightless();
  const ActorId actor = must(solver.add_actor(must(cook(bent_sheet(shapes[which].first, shapes[which].second)))));
  const Points start = points_of(solver, actor);
  run(solver, 5);
  CHECK(farthest_move(start, points_of(solver, actor)) < 0.005);
}

TEST_CASE("Levels do not hold the two sides of a slit together") {
  Blueprint sheet = bare_sheet(41, 1);
  Mesh slit = {.positions = sheet.mesh.positions};
  for (std::size_t first = 0; first < sheet.mesh.corners.size(); first += 3) {
    const auto at = [&](std::size_t i) { return sheet.mesh.corners[first + i].position; };
    const Vec3 middle = (slit.positions[at(0)] + slit.positions[at(1)] + slit.positions[at(2)]) / 3;
    if (middle.x < 0.5F || middle.x > 0.525F || middle.z < 0.25F) slit.add_face({at(0), at(1), at(2)});
  }
  sheet.mesh = slit;
  // One leg is turned up, and the other down.
  for (const Vec3 p : slit.positions) {
    const float past = std::max(p.z - 0.25F, 0.0F);
    sheet.start_pose.push_back({p.x, past * (p.x > 0.51F ? 0.6F : -0.6F), p.z - 0.2F * past});
  }
  Solver solver = weightless();
  const ActorId actor = must(solver.add_actor(must(cook(sheet))));
  const Points start = points_of(solver, actor);
  run(solver, 5);
  CHECK(farthest_move(start, points_of(solver, actor)) < 0.005);
}

TEST_CASE("A cloth that whirls in space keeps its momentum, its spin and its size", "[cpu]") {
  const auto play = [](const SolverDefinition& definition) {
    Solver solver = weightless(definition);
    const ActorId actor = must(solver.add_actor(must(cook(irregular_sheet(48, 1)))));
    const Points rest = points_of(solver, actor);
    for (std::uint32_t i = 0; i < rest.size(); ++i)
      must(solver.set_particle(actor, i, rest[i],
                               narrow(cross({0, 8, 0}, rest[i] - DVec3{0.5, 0, 0.5})) + Vec3{0.2F, 0, 0}));
    Momentum before;
    before.add(solver, actor);
    run(solver, 30);
    Momentum after;
    after.add(solver, actor);
    CHECK(length(after.linear - before.linear) < 0.002 * length(before.linear));
    CHECK(length(after.angular - before.angular) < 0.05 * length(before.angular));
    CHECK(after.energy < before.energy);
    return mean_stretch(rest, points_of(solver, actor), edges_of(irregular_sheet(48, 1).mesh));
  };
  CHECK(play(wakeful()) < play(without_levels()) / 3);
}

TEST_CASE("A cloth with levels gains no energy, whatever its mesh and its pins") {
  Random random(GENERATE(range(std::uint64_t{0}, seeds_or(6))));
  Blueprint sheet = irregular_sheet(28 + random.below(14), 1);
  const float squeeze = random.between(0.2F, 1);
  const float dome = random.between(0, 0.6F);
  for (Vec3& p : sheet.mesh.positions) p = {p.x * (squeeze + p.x * (1 - squeeze)), dome * p.z * p.x * p.x, p.z};
  sheet.maps.mass.gradient = {{}, {1, 0, 1}, 1, random.between(0.1F, 10)};
  if (random.below(2) == 0) sheet.properties.constraints = only(WeaveSettings{.grain = random.in_cube(1)});
  Solver solver = must(Solver::create(wakeful()));
  const ActorId actor = must(solver.add_actor(must(cook(sheet))));
  for (std::uint32_t pins = 1 + random.below(4); pins-- > 0;)
    must(solver.attach({{actor, "", {random.below(sheet.mesh.positions.size())}}}));
  const auto height = [&] {
    double sum = 0;
    double mass = 0;
    for (std::uint32_t i = 0; const Result<Particle> p = solver.particle(actor, i); ++i) {
      if (p->inverse_mass == 0) continue;
      sum += (p->position.y + double{dot(p->velocity, p->velocity)} / (2 * gravity)) / double{p->inverse_mass};
      mass += 1 / double{p->inverse_mass};
    }
    return sum / mass;
  };
  const double start = height();
  for (int second = 0; second < 6; ++second) {
    run(solver, 20);
    REQUIRE(height() < start);
  }
}

TEST_CASE("Pins that are too far apart stretch a cloth with levels, and it stays calm") {
  Blueprint sheet = bare_sheet(48, 1);
  sheet.properties.material.damping = 4;
  Solver solver = must(Solver::create(wakeful()));
  const ActorId actor = hang(solver, must(cook(sheet)));
  must(solver.move_attachment(must(solver.attach({{actor, "far"}})), {{0, 0, 0.5}}));
  run(solver, 120);
  const Points before = points_of(solver, actor);
  solver.step();
  CHECK(farthest_move(before, points_of(solver, actor)) < 1e-3);
}

TEST_CASE("Only a cloth that would stretch without them has levels", "[cpu]") {
  const auto has_levels = [](const Blueprint& blueprint) {
    Solver solver = must(Solver::create(wakeful()));
    hang(solver, must(cook(blueprint)));
    return uses_levels(solver);
  };
  CHECK(has_levels(bare_sheet(40, 1)));
  CHECK(!has_levels(bare_sheet(16, 1)));
  CHECK(!has_levels(strip(8, 32, only(DistanceSettings{20}))));
}

TEST_CASE("Levels have the same bits on every path, in a crowd, and after a round trip through files",
          "[cpu][threads]") {
  // It is large enough for threads to share a level.
  Blueprint large = irregular_sheet(84, 2);
  if (GENERATE(false, true)) large.properties.constraints = only(WeaveSettings{});
  large.properties.constraints.bend = {.weft = 0.5F, .damping = 30.0F};
  const Cooked cooked = must(cook(large));
  const auto play = [&](const Cooked& sheet, std::string_view isa, int threads, bool resumes) {
    const SolverDefinition definition = {wakeful(3).settings, threads, {}, std::string(isa)};
    Solver solver = must(Solver::create(definition));
    const ActorId actor = hang(solver, sheet, "near", upright());
    run(solver, 2);
    Snapshot saved;
    solver.save(saved);
    if (resumes) {
      solver = must(Solver::create(definition));
      must(solver.restore(must(read_snapshot(snapshot_bytes(saved), "snapshot"))));
    } else {
      must(solver.attach({{actor, "", {77}}}));
      solver.step();
      must(solver.restore(saved));
    }
    REQUIRE(uses_levels(solver));
    return points_of(solver, actor);
  };
  const Points expected = play(cooked, "scalar", 1, false);
  for (const std::string_view isa : supported_isas())
    CHECK(play(must(read_cooked(cooked_bytes(cooked), "sheet")), isa, 3, true) == expected);
  Instances{must(cook(bare_sheet(20, 0.2F))), wakeful().settings}.check_each_is_as_if_alone();
}
