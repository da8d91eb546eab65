// Shorthand for tests of ropes and rods.
#pragma once

#include "bodies.h"

inline StrandState strand_of(const Solver& solver, ActorId actor) { return must(solver.strand_state(actor)); }
inline StrandSample sample_at(const Solver& solver, ActorId actor, float distance) {
  return must(solver.sample(actor, distance));
}
inline DVec3 tip_of(const Solver& solver, ActorId actor) { return points_of(solver, actor).back(); }

inline double strain_of(const Solver& solver, ActorId actor) {
  const StrandState state = strand_of(solver, actor);
  return state.length / state.rest_length - 1;
}

/// Of its free particles.
inline double mass_of(const Solver& solver, ActorId actor) {
  double mass = 0;
  for (std::uint32_t i = 0; const Result<Particle> particle = solver.particle(actor, i); ++i)
    mass += particle->inverse_mass > 0 ? 1 / particle->inverse_mass : 0;
  return mass;
}

inline float fastest_of(const Solver& solver, ActorId actor) {
  float fastest = 0;
  for (std::uint32_t i = 0; const Result<Particle> particle = solver.particle(actor, i); ++i)
    fastest = std::max(fastest, length(particle->velocity));
  return fastest;
}

inline Blueprint damped(Blueprint blueprint, float damping) {
  blueprint.properties.material.damping = damping;
  return blueprint;
}

inline ActorId hang_strand(Solver& solver, const Blueprint& blueprint, const Pose& pose = {}) {
  return hang(solver, must(cook(blueprint)), "start", pose);
}

/// Up from the start, `turns` times round a post along Z through the origin, and down again if that is half a turn more
/// than a whole number.
inline Blueprint wrapped_rope(float post_radius, float turns, float drop, float spacing) {
  Blueprint rope = bare_rope({}, {}, 1);
  const float radius = post_radius + rope.properties.material.radius;
  rope.path = {.points = {{{-radius, -drop, 0}, {}, Vec3{0, drop / 3, 0}}}, .spacing = spacing};
  for (int quarter = 0; quarter <= static_cast<int>(turns * 4); ++quarter) {
    const Quat turn = Quat::about({0, 0, -1}, 90 * static_cast<float>(quarter));
    const float along = turns > 1 ? 0.008F * static_cast<float>(quarter) : 0;
    rope.path.points.push_back({turn * Vec3{-radius, 0, along}, {}, turn * Vec3{0, 0.5523F * radius, 0}});
  }
  rope.path.points.push_back({rope.path.points.back().position - Vec3{0, drop, 0}, Vec3{0, drop / 3, 0}});
  return rope;
}

inline Pose along_z() { return {{}, Quat::from_degrees({90, 0, 0})}; }
