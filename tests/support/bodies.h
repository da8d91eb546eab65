// Shorthand for tests of rigid bodies.
#pragma once

#include <numbers>

#include "test.h"

inline constexpr double degree = std::numbers::pi / 180;

inline Shape ball_of(float radius) { return must(Shape::sphere(radius)); }
inline Shape box_of(Vec3 size) { return must(Shape::box(size)); }

inline ColliderId drop(Solver& solver, const Shape& shape, const Pose& pose, float mass = 1, Vec3 velocity = {},
                       ContactMaterial material = {}) {
  return must(solver.add_body({{pose, material, shape}, {mass}, velocity}));
}

inline BodyState state_of(const Solver& solver, ColliderId body) { return must(solver.body_state(body)); }
inline DVec3 place_of(const Solver& solver, ColliderId body) { return state_of(solver, body).pose.position; }
inline float speed_of(const Solver& solver, ColliderId body) { return length(state_of(solver, body).velocity); }

inline Solver with_floor(const SolverDefinition& definition = wakeful(), ContactMaterial material = {}) {
  Solver solver = must(Solver::create(definition));
  must(solver.add_collider({{}, material}));
  return solver;
}

/// The floor falls towards +X.
inline SolverDefinition on_a_slope(float degrees) {
  SolverDefinition definition = wakeful();
  definition.settings.gravity = Quat::about({0, 0, 1}, degrees) * Vec3{0, -9.81F, 0};
  return definition;
}

/// About the world's origin.
struct Momentum {
  DVec3 linear;
  DVec3 angular;
  double energy = 0;

  void add(double mass, DVec3 place, DVec3 velocity) {
    linear += velocity * mass;
    angular += cross(place, velocity * mass);
    energy += mass * dot(velocity, velocity) / 2;
  }

  void add(const Solver& solver, ColliderId body, const Shape& shape) {
    const MassProperties mass = must(mass_properties(shape, must(solver.body_properties(body))));
    const BodyState state = state_of(solver, body);
    add(mass.mass, state.centre_of_mass, widen(state.velocity));
    const Quat axes = state.pose.rotation * mass.axes;
    const DVec3 spin = axes.inverse() * widen(state.spin) * degree;
    const DVec3 own = {spin.x * mass.moments.x, spin.y * mass.moments.y, spin.z * mass.moments.z};
    angular += axes * own;
    energy += dot(own, spin) / 2;
  }

  void add(const Solver& solver, ActorId actor) {
    for (std::uint32_t i = 0; const Result<Particle> particle = solver.particle(actor, i); ++i)
      add(particle->inverse_mass > 0 ? 1 / particle->inverse_mass : 0, particle->position, widen(particle->velocity));
  }
};

inline const std::array<std::string, 6> dynamic_kinds = {"sphere", "capsule", "box", "cylinder", "hull", "compound"};
