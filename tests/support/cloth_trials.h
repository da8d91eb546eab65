// Scenes that are hard on contact between surfaces. Each is on default settings, and a seed perturbs its start.
#pragma once

#include <string_view>

#include "scenes.h"

namespace supple::testing {

/// A square of cotton, level and about the origin. Its group `edge` is one side, and `middle` the middle particle.
inline Blueprint cotton_square(std::uint32_t n, float side = 1) {
  Blueprint blueprint = soft_sheet(n, side);
  blueprint.properties = preset(Fabric::cotton);
  const Vec3 middle = blueprint.mesh.positions[n / 2 * n + n / 2];
  blueprint.groups = {{"edge", Box{{-side, -1, -side}, {-0.499F * side, 1, side}}}, {"middle", Box{middle, middle}}};
  return blueprint;
}

struct ClothTrial {
  explicit ClothTrial(std::uint64_t perturbation = 0, const SolverDefinition& definition = {.threads = 1})
      : solver(must(Solver::create(definition))), random(perturbation), perturbs(perturbation != 0) {}

  ActorId add(const Blueprint& blueprint, DVec3 place, Vec3 degrees = {}) {
    meshes.push_back(blueprint.mesh);
    return actors.emplace_back(must(solver.add_actor(must(cook(blueprint)), {{place, Quat::from_degrees(degrees)}})));
  }
  Vec3 nudge(float most) { return perturbs ? random.in_cube(most) : Vec3{}; }
  std::size_t particle_count() const {
    std::size_t count = 0;
    for (const Mesh& mesh : meshes) count += mesh.positions.size();
    return count;
  }
  std::size_t crossings() const {
    Soup soup;
    for (std::size_t i = 0; i < actors.size(); ++i) soup.add(meshes[i], points_of(solver, actors[i]));
    return soup.crossings();
  }

  Solver solver;
  Random random;
  bool perturbs;
  std::vector<ActorId> actors;
  std::vector<Mesh> meshes;
};

/// A ball of 8 kg takes it into a wall at 30 m/s.
inline void shoot_sheet(ClothTrial& trial, std::uint32_t n) {
  trial.add(cotton_square(n), {0, 1, 0}, Vec3{90, 0, 0} + trial.nudge(10));
  must(trial.solver.add_collider({}));
  must(trial.solver.add_collider({{{0, 2, 2}}, {}, must(Shape::box({4, 4, 0.2F}))}));
  must(trial.solver.add_body(
      {{{widen(Vec3{0, 1, -1} + trial.nudge(0.15F))}, {}, must(Shape::sphere(0.15F))}, {8}, {0, 0, 30}}));
}

/// By its middle, off the floor, at 10 m/s.
inline void yank_sheet(ClothTrial& trial, std::uint32_t n) {
  const ActorId sheet = trial.add(cotton_square(n), {0, 0.01, 0});
  must(trial.solver.add_collider({}));
  const ColliderId hand = must(trial.solver.add_collider({{{0, 0.04, 0}}, {}, must(Shape::sphere(0.02F))}));
  must(trial.solver.attach({.selection = {sheet, "middle"}, .collider = hand}));
  must(trial.solver.set_collider_velocity(hand, Vec3{0, 10, 0} + trial.nudge(3)));
}

/// It stands on its edge, and a slab of 50 kg is thrown down on it.
inline void crush_sheet(ClothTrial& trial, std::uint32_t n) {
  trial.add(cotton_square(n), {0, 0.55, 0}, Vec3{85, 0, 5} + trial.nudge(4));
  must(trial.solver.add_collider({}));
  must(trial.solver.add_body({{{{0, 1.6, 0}}, {}, must(Shape::box({1.5F, 0.2F, 1.5F}))}, {50}, {0, -3, 0}}));
}

/// Two of 5 cm, which are thicker than their triangles are wide.
inline void stack_scraps(ClothTrial& trial, std::uint32_t n) {
  for (const double height : {0.01, 0.05}) trial.add(cotton_square(n, 0.05F), {0, height, 0}, trial.nudge(5));
  must(trial.solver.add_collider({}));
}

struct Violence {
  std::string_view name;
  void (*set_up)(ClothTrial&, std::uint32_t n);
  int steps;
};
inline constexpr std::array<Violence, 4> violences = {{{"shot", shoot_sheet, 40},
                                                       {"yanked", yank_sheet, 50},
                                                       {"crushed", crush_sheet, 50},
                                                       {"5 cm wide", stack_scraps, 15}}};

}  // namespace supple::testing
