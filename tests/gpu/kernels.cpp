// Every kernel on the GPU, against the CPU's.
#include <functional>

#include "driver.h"
#include "figures.h"
#include "fluids.h"

namespace {

using enum ConstraintType;
using Actors = std::vector<ActorId>;

struct Trial {
  std::string name;
  ConstraintType type;
  std::function<Actors(Solver&)> build;
  double tolerance = 2e-5;  // m
  int steps = 6;
  std::function<void(Solver&, const Actors&)> before_each_step;
};

Points outcome(const Trial& trial, Solver solver, bool is_on_gpu = false) {
  const Actors actors = trial.build(solver);
  for (int step = 0; step < trial.steps; ++step) {
    if (trial.before_each_step) trial.before_each_step(solver, actors);
    solver.step();
  }
  Points points;
  for (const ActorId actor : actors) {
    const Whereabouts place = must(solver.whereabouts(actor));
    INFO(place.reason);
    CHECK(place.on_gpu == is_on_gpu);
    std::ranges::copy(points_of(solver, actor), std::back_inserter(points));
  }
  return points;
}

// In both modes, with one iteration and with several. The CPU without the type shows that the scene depends on it.
void compare(const Trial& trial) {
  for (const ConstraintSettings& solve :
       {ConstraintSettings{}, {true, 3, SolveMode::sequential, 0.8F}, {true, 2, SolveMode::parallel, 0.9F}}) {
    INFO(trial.name << ", " << solve.iterations << " iterations");
    SolverSettings settings = wakeful(4).settings;
    settings.wind = {{3, 1, 2}, 2, 0.3F, 0.5F};
    settings[trial.type] = solve;
    if (trial.type == skin) settings[skin].mode = SolveMode::sequential;
    const Points expected = outcome(trial, on_cpu(settings));
    CHECK(farthest_move(expected, outcome(trial, on_gpu(settings), true)) < trial.tolerance);
    settings[trial.type].enabled = false;
    CHECK(farthest_move(expected, outcome(trial, on_cpu(settings))) > 10 * trial.tolerance);
  }
}

Cooked cloth_with(std::uint32_t n, const Constraints& constraints) {
  Blueprint blueprint = irregular_sheet(n, 1);
  blueprint.groups.push_back({"far", Box{{-1, 0, 1 - 0.3F / static_cast<float>(n)}, {2, 0, 2}}});
  blueprint.properties.constraints = constraints;
  blueprint.properties.material.collision = ContactForm::particles;
  return must(cook(blueprint));
}

const Constraints only_distance = {{{.compliance = 1e-3F}}, {}, {}, {}, {}};

Actors hung_cloth_and_rope(Solver& solver, const Constraints& constraints) {
  Blueprint rope = bare_rope({}, {1, 0.2F, 0}, 20, false);
  rope.properties.constraints = constraints;
  // The cloth has seams and corners.
  return {hang(solver, cloth_with(47, constraints)), hang(solver, must(cook(rope)), "start", {{5, 0, 0}})};
}

Actors sliding_sheets(Solver& solver) {
  const std::array shapes = {Shape::sphere(0.3F), Shape::capsule(0.2F, 0.4F), Shape::box({0.5F, 0.5F, 0.4F}),
                             Shape::cylinder(0.3F, 0.4F), Result<Shape>(Shape())};
  Actors actors;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const DVec3 place = {3.0 * static_cast<double>(i), shapes[i]->is_plane() ? -5.0 : 0, 0};
    const ColliderId id =
        must(solver.add_collider({{place, Quat::from_degrees({10, 20, 5})}, {0.3F, 0.5F, 0.4F, 1}, *shapes[i]}));
    if (i % 2 == 1) must(solver.set_collider_velocity(id, {0, 0.5F, 0}, {0, 90, 20}));
    const double top = shapes[i]->is_plane() ? 0.1 : 0.33;
    actors.push_back(
        must(solver.add_actor(cloth_with(7, only_distance), {{place + DVec3{-0.5, top, -0.5}}, {0.5F, -2, 0}})));
  }
  return actors;
}

}  // namespace

TEST_CASE("Integration, wind, gusts and zones agree with the CPU", "[gpu]") {
  compare({"aerodynamic", aerodynamic, [](Solver& solver) {
             must(solver.add_zone({ZoneType::vortex, ZoneEffect::wind, {0.5, 0, 0.5}, {1, 1, 0}, 6}));
             must(solver.add_zone({ZoneType::radial, ZoneEffect::acceleration, {0.3, -0.2, 0.5}}));
             return hung_cloth_and_rope(solver, {only_distance.distance, {}, {}, {}, AerodynamicSettings{}});
           }});
}

TEST_CASE("Distance, bend and tether constraints agree with the CPU", "[gpu]") {
  Constraints slack = only_distance;
  slack.distance->compression = 0.1F;
  compare({"distance", distance, [&](Solver& solver) { return hung_cloth_and_rope(solver, slack); }});
  compare({"bend", bend, [](Solver& solver) {
             return hung_cloth_and_rope(solver, {only_distance.distance, {{0.01F}}, {}, {}, {}});
           }});
  compare({"tether", tether, [](Solver& solver) {
             Actors actors = hung_cloth_and_rope(solver, {{}, {}, TetherSettings{.compliance = 1e-3F}, {}, {}});
             must(solver.attach({{actors[0], "far"}}));
             return actors;
           }});
}

TEST_CASE("A weave, buckling, damped bending and coarse levels agree with the CPU", "[gpu]") {
  const auto hung = [](const Constraints& constraints) {
    return [=](Solver& solver) {
      return Actors{hang(solver, cloth_with(47, constraints), "near", {{}, Quat::from_degrees({50, 0, 0})}),
                    hang(solver, cloth_with(20, constraints), "near", upright({5, 0, 0}))};
    };
  };
  Constraints woven = Constraints::none();
  woven.weave = {.limit = 0.01F, .grain = Vec3{1, 0, 3}};
  woven.bend = {.stiffness = 1e-6F, .damping = 500.0F};
  compare({"weave", weave, hung(woven), 1e-4});
  compare({"levels", ConstraintType::multilevel, hung({DistanceSettings{}, BendSettings{}, {}, {}, {}}), 1e-4});
}

TEST_CASE("Pins and stitches agree with the CPU", "[gpu]") {
  AttachmentId hand;
  compare({.name = "pin",
           .type = pin,
           .build =
               [&](Solver& solver) {
                 const ActorId actor = hang(solver, cloth_with(9, only_distance));
                 hand = must(solver.attach({{actor, "far"}, {}, 0.01F}));
                 return Actors{actor};
               },
           .before_each_step =
               [&](Solver& solver, const Actors& /*actors*/) {
                 must(solver.move_attachment(
                     hand, {{0, solver.time(), 0}, Quat::about({0, 0, 1}, 99 * static_cast<float>(solver.time()))}));
               }});
  compare({"stitch", stitch, [](Solver& solver) {
             const Cooked cooked = cloth_with(9, only_distance);
             const ActorId upper = must(solver.add_actor(cooked, {.filter = {1, 0}}));
             const ActorId lower = must(solver.add_actor(cooked, {{{0.4, 0, 1.2}}}));
             must(solver.stitch({{upper, "far"}, {lower, "near"}, 1e-3F}));
             must(solver.stitch({{upper, "near"}, {upper, "far"}}));
             return Actors{upper, lower};
           }});
}

TEST_CASE("Volume and shape matching agree with the CPU", "[gpu]") {
  compare({"volume", volume, [](Solver& solver) {
             Blueprint balls = {.mesh = make_ball(0.4F, 8)};
             append_mesh(balls.mesh, make_ball(0.2F, 4), {1, 0, 0});
             balls.properties.constraints = only_distance;
             balls.properties.constraints.volume = {1.5F, 1e-6F};
             return Actors{must(solver.add_actor(must(cook(balls))))};
           }});
  compare({"shape matching", shape_matching, [](Solver& solver) {
             Blueprint blueprint = jelly(block_mesh({1.5F, 0.3F, 0.6F}), 0.065F);
             blueprint.groups = {{"end", Box{{-1, -1, -1}, {-0.7F, 1, 1}}}};
             return Actors{hang(solver, must(cook(blueprint)), "end")};
           }});
}

TEST_CASE("A skin, with its backstop and its inertia, agrees with the CPU", "[gpu]") {
  const Character character = mannequin();
  compare({.name = "skin",
           .type = skin,
           .build =
               [](Solver& solver) {
                 Blueprint blueprint = cape(12, 0.1F);
                 blueprint.properties.constraints.skin->linear_inertia =
                     blueprint.properties.constraints.skin->angular_inertia = 0.5F;
                 blueprint.properties.constraints.aerodynamic.emplace();
                 return Actors{must(solver.add_actor(must(cook(blueprint))))};
               },
           .tolerance = 1e-4,
           .steps = 20,
           .before_each_step =
               [&](Solver& solver, const Actors& actors) {
                 const Pose root = {{0, 0, -5 * solver.time()},
                                    Quat::about({0, 1, 0}, 200 * static_cast<float>(solver.time()))};
                 must(solver.pose_skin(actors[0], root, stride_of(character, solver.time())));
               }});
}

TEST_CASE("Collision and friction against each simple shape agree with the CPU", "[gpu]") {
  compare({"collision", collision, sliding_sheets, 1e-4});
  compare({"friction", friction, sliding_sheets, 1e-4});
}

TEST_CASE("Collision against a distance field agrees with the CPU", "[gpu]") {
  const Shape field = must(Shape::distance_field(make_ball(0.3F, 12), 32));
  compare({"field", collision,
           [&](Solver& solver) {
             must(solver.add_collider({{{}, Quat::from_degrees({10, 20, 5})}, {}, field}));
             return Actors{must(solver.add_actor(cloth_with(9, only_distance), {{{-0.5, 0.33, -0.5}}, {0, -2, 0}}))};
           },
           5e-3});
}

TEST_CASE("Contact between particles, and its friction, agree with the CPU where each has one contact", "[gpu]") {
  const auto build = [](Solver& solver) {
    Blueprint beads = bare_sheet(4, 1);
    beads.properties = {{.radius = 0.05F, .collision = ContactForm::particles}, Constraints::none()};
    return Actors{must(solver.add_actor(must(cook(beads)))),
                  must(solver.add_actor(must(cook(beads)), {{{0.03, 0.12, 0}}, {0, -1, 0.2F}}))};
  };
  compare({"particle collision", particle_collision, build, 2e-3});
  compare({"particle friction", particle_friction, build, 2e-4});
}

// The coloured order is not the CPU's, so only Jacobi's particles can be expected to follow the CPU's closely.
TEST_CASE("Density, the neighbour grid, walls and the forces within a liquid agree with the CPU", "[gpu]") {
  const auto build = [](Solver& solver) {
    add_tank(solver, 0.3, 0.12);
    ActorProperties liquid = fluid_of(FluidPreset::water);
    liquid.fluid->vorticity = 1;
    const ActorId thin = pour(solver, liquid, {{}, {0.12F, 0.16F, 0.12F}});
    liquid.fluid->viscosity = 30;
    must(solver.add_zone({ZoneType::vortex, ZoneEffect::acceleration, {0.1, 0, 0.1}, {0, 1, 0}, 0.2F, 3}));
    return Actors{thin, pour(solver, liquid, {{0.12F, 0, 0}, {0.18F, 0.08F, 0.12F}})};
  };
  const Trial trial = {"density", density, build, 0, 4};
  SolverSettings settings = wakeful().settings;
  for (const auto& [mode, tolerance] : {std::pair(SolveMode::parallel, 2e-4), {SolveMode::sequential, 2e-3}}) {
    settings[density] = {true, 2, mode};
    const Points expected = outcome(trial, on_cpu(settings));
    CHECK(farthest_move(expected, outcome(trial, on_gpu(settings), true)) < tolerance);
    settings[density].enabled = false;
    CHECK(farthest_move(expected, outcome(trial, on_cpu(settings))) > 0.02);
  }
}
