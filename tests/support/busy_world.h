// A world that uses every constraint type, with actors large enough to be tiled and alike enough to be bundled.
#pragma once

#include "scenes.h"

namespace supple::testing {

inline void add_every_constraint(Solver& solver) {
  const auto usual = [](Blueprint blueprint) {
    blueprint.properties = {};
    return must(cook(blueprint));
  };
  must(solver.add_collider({{{0, -0.3, 0}}, {0.4F, 0.6F, 0.3F}}));
  const ActorId large = hang(solver, usual(irregular_sheet(51, 2)));
  const Cooked small = usual(bare_sheet(7, 0.5F));
  for (int i = 0; i < 11; ++i) hang(solver, small, i == 3 ? "far" : "near", {{4.0 + i, 5, 0}});
  const ActorId sewn = must(solver.add_actor(small, {{{0, 0.1, 2.1}}}));
  must(solver.stitch({{sewn, "near"}, {large, "", {5, 6, 700}}}));
  must(solver.attach({{sewn, "far"}, {}, 0.5F, 0.3F}));
  Blueprint ball = {.mesh = make_ball(0.4F, 17)};
  ball.properties.constraints.volume = {1.2F};
  must(solver.add_actor(must(cook(ball)), {{{-2, 0.2, 0}}}));
  must(solver.add_zone({ZoneType::vortex, ZoneEffect::wind, {5, 5, 0}, {0, 1, 0}, 3}));
  must(solver.add_zone({ZoneType::radial, ZoneEffect::acceleration, {1, 0, 1}}));
}

inline void add_every_contact(Solver& solver) {
  const Cooked coarse = must(cook(soft_sheet(12, 1, true)));
  Blueprint beads = soft_sheet(8, 0.4F, true);
  beads.properties.material = {.radius = 0.03F, .self_collision = true, .collision = ContactForm::particles};
  const DVec3 stage = {0, 0, -3};
  must(solver.add_actor(coarse, {{stage + DVec3{0, 0.1, 0}}, {0, -3, 0}, {}, true}));
  must(solver.add_actor(coarse, {{stage + DVec3{0, 0.7, 0}, Quat::from_degrees({80, 20, 0})}, {0, -6, 0}}));
  for (const double height : {1.3, 1.4})
    must(solver.add_actor(must(cook(beads)), {{stage + DVec3{0, height, 0}}, {0, -5, 0}}));
  const Mesh lump = lumpy_ball(0.15F, 4);
  const std::array shapes = {Shape::capsule(0.05F, 0.3F), Shape::box({0.1F, 0.3F, 0.2F}),
                             Shape::cylinder(0.1F, 0.2F), Shape::mesh(lump),
                             Shape::hull(lump.positions), Shape::distance_field(lump, 12)};
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const Quat turn = Quat::about({0, 1, 0}, 60 * static_cast<float>(i));
    const ColliderId id =
        must(solver.add_collider({{stage + turn * DVec3{0.35, -0.15, 0}, turn}, {.stickiness = 1}, *shapes[i]}));
    if (i % 2 == 0) must(solver.set_collider_velocity(id, {}, {0, 100, 0}));
  }
  must(solver.add_collider({{{9, 4.5, 0.2}}, {}, must(Shape::sphere(0.1F))}));
  must(solver.add_collider({.pose = {stage}, .shape = must(Shape::sphere(0.2F)), .trigger = true}));
}

inline void add_every_joint(Solver& solver, DVec3 place) {
  const Shape link = must(Shape::box({0.3F, 0.1F, 0.05F}));
  ColliderId last;
  for (int i = 0; i < 12; ++i) {
    const DVec3 anchor = place + DVec3{0.35 * i, 0, 0};
    const ColliderId body =
        must(solver.add_body({{{anchor + DVec3{0.17, 0, 0}}, {}, link}, {1.0F}, {0, 0, 0.2F * static_cast<float>(i)}}));
    JointDefinition joint = {static_cast<JointType>(i % 6), body, std::exchange(last, body), anchor, {0.2F, 0.1F, 1}};
    JointSettings& settings = joint.settings = {.compliance = i < 6 ? 0 : 1e-3F, .angular_damping = i < 6 ? 0 : 0.1F};
    if (joint.type <= JointType::distance_range) joint.anchor_b = anchor - DVec3{0.03, 0, 0};
    if (joint.type == JointType::hinge || joint.type == JointType::slider) settings.range = Range{-0.1F, 0.2F};
    if (joint.type == JointType::ball) std::tie(settings.swing, settings.twist) = std::pair(2.0F, Range{-1, 1});
    if (joint.type == JointType::hinge || joint.type == JointType::ball)
      settings.motor = Motor{30, i < 6 ? std::optional(5.0F) : std::nullopt, 2};
    must(solver.add_joint(joint));
  }
}

/// A heap that is large enough to be shared among threads, and bodies on a cloth and pinned to it.
inline void add_every_body(Solver& solver) {
  const std::array<PlacedShape, 2> parts = {
      {{must(Shape::sphere(0.06F)), {{0.05, 0, 0}}}, {must(Shape::box({0.1F, 0.1F, 0.1F})), {{-0.05, 0, 0}}}}};
  const std::array shapes = {Shape::sphere(0.1F),           Shape::capsule(0.05F, 0.1F),
                             Shape::sphere(0.09F),          Shape::box({0.2F, 0.1F, 0.15F}),
                             Shape::cylinder(0.08F, 0.15F), Shape::hull(lumpy_ball(0.1F, 2).positions),
                             Shape::compound(parts)};
  Random random(3);
  const auto add = [&](std::size_t i, DVec3 place) {
    const ContactMaterial material = {0.4F, 0.6F, i % 5 == 0 ? 0.5F : 0, 0, i % 11 == 0 ? 0.01F : 0};
    return must(
        solver.add_body({{{place, Quat::from_degrees(random.in_cube(90))}, material, *shapes[i % shapes.size()]},
                         {.density = 100, .drag = i % 7 == 0 ? 1.0F : 0},
                         random.in_cube(1) - Vec3{0, 1, 0},
                         random.in_cube(200),
                         i % 40 == 0}));
  };
  const DVec3 heap = {-10, -0.15, 0};
  must(solver.add_collider({{heap + DVec3{0.8, -0.3, 0.8}}, {}, must(Shape::mesh(lumpy_ball(0.25F, 3)))}));
  for (std::size_t i = 0; i < 320; ++i) {
    const auto [x, y, z] = std::array{i % 8, i / 64, i / 8 % 8};
    add(i, heap + DVec3{static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)} * 0.21);
  }
  const DVec3 stage = {-6, 1, 0};
  const ActorId net = hang(solver, must(cook(soft_sheet(9, 1))), "near", {stage});
  for (std::size_t i = 0; i < shapes.size(); ++i)
    add(i, stage + Quat::about({0, 1, 0}, 51 * static_cast<float>(i)) * DVec3{0.3, 0.13, 0});
  const ColliderId bar =
      must(solver.add_body({{{stage + DVec3{0, 0, 0.5}}, {}, must(Shape::box({1, 0.05F, 0.05F}))}, {0.5F}}));
  must(solver.attach({{net, "far"}, {}, 0, {}, bar}));
  must(solver.add_joint({JointType::hinge, bar, {}, stage + DVec3{0, 0.5, 0.5}, {1, 0, 0}}));
  add_every_joint(solver, {-20, 3, 0});
  // A tonne lands on a light tray, with a cloth between them.
  const DVec3 pallet = {-14, 2, 0};
  must(solver.add_collider({{pallet}, {}, must(Shape::box({2, 0.2F, 2}))}));
  must(solver.add_body({{{pallet + DVec3{0, 0.11, 0}}, {}, must(Shape::box({0.8F, 0.02F, 0.8F}))}, {0.2F}}));
  must(solver.add_actor(must(cook(soft_sheet(7, 0.6F))), {{pallet + DVec3{0, 0.13, 0}}}));
  must(solver.add_body(
      {{{pallet + DVec3{0, 0.35, 0}}, {}, must(Shape::box({0.4F, 0.4F, 0.4F}))}, {1000.0F}, {0.2F, -1, 0}}));
}

/// Ropes and rods that are alike enough to be bundled, one of several tiles, and some under a chain.
inline void add_steady_strands(Solver& solver) {
  Blueprint rope = bare_rope({}, {1, 0, 0.3F}, 9, false);
  rope.properties.constraints = {.bend = BendSettings{1e-3F}};
  for (const Blueprint& blueprint : {rope, bare_rod(1, 11, 1e7F, false)}) {
    const Cooked cooked = must(cook(blueprint));
    for (int i = 0; i < 6; ++i)
      hang(solver, cooked, "start", {{30.0 + 3 * i, 3, blueprint.type == ActorType::rod ? 9.0 : 6.0}});
  }
  hang(solver, must(cook(bare_rod(11, 1100, 1e7F, false))), "start", {{30, 20, 30}});
  hang_weight(solver, hang(solver, must(cook(bare_rope({}, {1, -1, 0}, 8))), "start", {{60, 3, 0}}), "end", 100);
  hang(solver, must(cook(bare_rod(1, 6, 1e9F))), "start", {{65, 3, 0}});
}

/// Strands and cloth that are fed, steered, posed, bent for good, and torn.
inline void add_changing_strands(Solver& solver) {
  const DVec3 stage = {30, 0, -10};
  Blueprint rope = bare_rope({}, {1.2F, 0, 0}, 24);
  rope.properties = usual_properties(ActorType::rope);
  rope.properties.constraints.bend->plasticity = {20};
  rope.properties.material.self_collision = true;
  const ActorId hoist = hang(solver, must(cook(rope)), "start", {stage});
  must(solver.attach({.selection = {hoist, "", {12}}, .slides = true}));
  hang_weight(solver, hoist, "end", 50);
  must(solver.winch(hoist, {.speed = 2, .acceleration = 20}));
  must(solver.add_collider({{stage + DVec3{0.9, -0.11, 0}}, {}, must(Shape::sphere(0.1F))}));
  hang(solver, must(cook(rope)), "start", {stage + DVec3{0.3, 0.03, 0.5}, Quat::about({0, 1, 0}, 90)});

  Blueprint rod = bare_rod(1, 8, 1e8F);
  rod.properties.constraints.bend_twist->plasticity = {5};
  const ActorId arm = hang(solver, must(cook(rod)), "start", {stage + DVec3{5, 0, 0}});
  must(solver.steer(arm, {{20, 10, 40}}));
  must(solver.cut(arm, 0.7F));
  Blueprint tail = {.type = ActorType::bones, .properties = usual_properties(ActorType::bones)};
  tail.bones = {{}, {"", 0, {0.1F, 0, 0}}, {"", 1, {0.2F, 0, 0}}, {"", 1, {0.1F, 0.1F, 0}}};
  std::vector<Pose> joints;
  const ActorId bones = must(solver.add_actor(must(cook(tail)), {{stage + DVec3{10, 0, 0}}}));
  must(solver.read_bones(bones, joints));
  for (Pose& joint : joints) joint = {joint.position + DVec3{0, 0.01, 0}, Quat::about({1, 0, 0}, 10)};
  must(solver.pose_bones(bones, joints));

  Blueprint sail = bare_sheet(8, 1);
  sail.properties = {{.tear_force = 2.0F}};
  const ActorId cloth = hang(solver, must(cook(sail)), "near", {stage + DVec3{15, 0, 0}});
  must(solver.add_velocity(cloth, {0, -1, 1}));
}

// Fine enough for coarse levels, and stiff enough for more substeps.
inline void add_tailored_fabric(Solver& solver) {
  Blueprint wool = bare_sheet(14, 0.2F);
  wool.properties = preset(Fabric::wool);
  wool.properties.constraints.tether.reset();
  wool.properties.constraints.weave->turn = 20;
  wool.properties.constraints.bend->damping = 20;
  wool.properties.pattern.emplace();
  wool.maps.rest_length.groups = {{"far", 0.9F}};
  hang(solver, must(cook(wool)), "near", {{-40, 30, 40}});
}

inline void fill_with_everything(Solver& solver) {
  add_every_constraint(solver);
  add_every_contact(solver);
  add_every_body(solver);
  add_steady_strands(solver);
  add_changing_strands(solver);
  add_tailored_fabric(solver);
}

inline SolverSettings busy_settings(bool parallel) {
  SolverSettings settings = {.substeps = 5, .wind = {{2, 0, 3}, 1}};
  if (parallel) settings.constraints.fill({true, 2, SolveMode::parallel, 1.1F});
  return settings;
}

}  // namespace supple::testing
