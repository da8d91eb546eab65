// A small blueprint of each kind, and a small world with one of everything that a snapshot holds.
#pragma once

#include <string>

#include "figures.h"
#include "fluids.h"

namespace supple::testing {

inline const std::array<std::string, 9> small_kinds = {"cloth", "balloon", "cape",     "rope", "loop",
                                                       "rod",   "bones",   "softbody", "fluid"};

inline Blueprint small_strand(const std::string& kind) {
  if (kind == "rod") return bare_rod(0.4F, 5, 1e8F);
  Blueprint strand = bare_rope({}, {0.6F, 0, 0}, 8);
  strand.properties = usual_properties(kind == "bones" ? ActorType::bones : ActorType::rope);
  if (kind == "loop") {
    strand.path.points.push_back({.position = {0.3F, 0, 0.4F}, .color = Vec3{1, 0, 0}});
    strand.path.closed = true;
    strand.tube.section = {{1, 0}, {0, 1}, {-1, -1}};
  }
  if (kind != "bones") return strand;
  return {.type = ActorType::bones,
          .mesh = block_mesh({0.4F, 0.05F, 0.05F}),
          .properties = strand.properties,
          .bones = {{"start"}, {"", 0, {0.1F, 0, 0}}, {"tip", 1, {0.2F, 0, 0}}, {"", 1, {0.1F, 0.1F, 0}}}};
}

/// All but the fluid have a group called `start`.
inline Blueprint small_blueprint(const std::string& kind) {
  Blueprint blueprint = {.mesh = make_sheet(4, 4, 0.3F, 0.3F)};
  if (kind == "fluid") return {.type = ActorType::fluid, .properties = fluid_of(FluidPreset::water)};
  if (kind == "cloth") {
    blueprint.properties.constraints.tether->group = "start";
    blueprint.properties.material.self_collision = true;
    blueprint.start_pose = blueprint.mesh.positions;
    blueprint.start_pose.back().y = 0.02F;
  } else if (kind == "balloon") {
    blueprint.mesh = make_ball(0.1F, 1);
    blueprint.properties.constraints.volume = {1.2F};
  } else if (kind == "cape") {
    blueprint = {
        .mesh = cape_mesh(5), .properties = cape().properties, .maps = cape().maps, .proxy = Proxy{.spacing = 0.4F}};
    blueprint.mesh.influences.clear();
    blueprint.wearer = Wearer{std::make_shared<const Mesh>(mannequin().mesh)};
  } else if (kind == "softbody") {
    blueprint = jelly(block_mesh({0.2F, 0.2F, 0.2F}), 0.15F);
    blueprint.properties.constraints.shape_matching->plasticity = {0.01F, 50, 1};
  } else {
    return small_strand(kind);
  }
  blueprint.groups = {{"start", {}, {0, 1}}};
  return blueprint;
}

/// Returns its actors. It is then worth a few steps.
inline std::vector<ActorId> fill_small_world(Solver& solver) {
  must(solver.add_collider({}));
  const Mesh lump = lumpy_ball(0.1F, 1);
  const Shape hull = must(Shape::hull(lump.positions));
  const std::array<PlacedShape, 2> parts = {{{hull, {{0.05, 0, 0}}}, {must(Shape::cylinder(0.05F, 0.1F))}}};
  must(solver.add_level(
      must(Level::prepare({{{{3, 0, 0}}, {}, must(Shape::height_field({2, {0, 0.02F, 0, 0.01F}, 0.5F}))},
                           {{{1, 0, 0}}, {}, must(Shape::distance_field(lump, 4))}}))));
  const AggregateId limbs = solver.add_aggregate();
  const ColliderId paddle = must(solver.add_collider({{{0.15, 0, 0.15}}, {}, must(Shape::mesh(lump))}, limbs));
  must(solver.set_collider_velocity(paddle, {}, {0, 30, 0}));
  must(solver.add_collider({.pose = {{0, 0.1, 0}}, .shape = must(Shape::sphere(0.2F)), .trigger = true}));
  must(solver.add_zone({ZoneType::vortex, ZoneEffect::wind, {2, 0, 0}}));

  std::vector<ActorId> actors;
  for (const std::string& kind : small_kinds) {
    Blueprint blueprint = small_blueprint(kind);
    if (blueprint.properties.fluid) blueprint.properties.fluid->capacity = 24;
    const ActorDefinition place = {{{static_cast<double>(actors.size()), 0.11, 0}}, {0, -1, 0}, {}, true};
    actors.push_back(must(solver.add_actor(must(cook(blueprint)), place)));
  }
  const auto [cloth, balloon, worn, rope, loop, rod, bones, block, water] =
      std::array{actors[0], actors[1], actors[2], actors[3], actors[4], actors[5], actors[6], actors[7], actors[8]};
  must(solver.cut(cloth, Blade{{{{0.13, -1, -1}, {0.13, 1, -1}, {0.13, 0.1, 0.14}}}}));
  must(solver.pose_skin(worn, {{2, 0, 0}}, stride_of(mannequin(), 0.2)));
  must(solver.set_detail(worn, {3, 2}));
  must(solver.attach({{rope, "start"}}));
  must(solver.attach({.selection = {rope, "", {4}}, .slides = true}));
  must(solver.winch(rope, {.speed = 0.5F}));
  must(solver.stitch({{loop, "start"}, {rope, "end"}}));
  must(solver.steer(rod, {{0, 40, 0}}));
  must(solver.attach({{bones, "start"}, {}, 0.01F, 100.0F}));
  const ColliderId weight = hang_weight(solver, rod, "end", 0.1F);
  const ColliderId crate = must(solver.add_body({{{{7.5, 0.09, 0}}, {}, must(Shape::compound(parts))}, {1.0F}}, limbs));
  must(solver.add_body({.collider = {{{7.5, 0.25, 0}}, {}, hull}, .report_contacts = true, .mirror = true}));
  must(solver.add_joint({JointType::hinge, crate, paddle, {7.5, 0.1, 0}}));
  must(solver.add_force(weight, {0, 1, 0}));

  must(solver.add_collider({{{8, 0, 0}}, {}, hull}));
  must(solver.fill(water, {{}, {0.04F, 0.04F, 0.04F}}));
  must(solver.add_emitter(water, {.position = {0, 0.1F, 0}, .radius = 0.01F, .lifetime = 1.0F}));
  actors.push_back(pour(solver, fluid_of(FluidPreset::sand), {{0.2F, 0, 0}, {0.24F, 0.04F, 0.04F}}, {{{8, 0, 0}}}));
  must(solver.add_drain({hull, {{8, 0, 0.5}}}));
  return actors;
}

}  // namespace supple::testing
