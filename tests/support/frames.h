// Frames of uneven length, and things that a game moves through them.
#pragma once

#include <functional>

#include "figures.h"
#include "strands.h"

/// Lengths from `shortest` to `longest` that add up to `total` seconds.
inline std::vector<double> uneven_frames(Random& random, double total, float shortest, float longest) {
  std::vector<double> frames;
  for (double left = total; left > 1e-9; left -= frames.back())
    frames.push_back(std::min<double>(random.between(shortest, longest), left));
  return frames;
}

inline std::vector<double> even_frames(double total, double rate = 60) {
  return std::vector<double>(static_cast<std::size_t>(std::lround(total * rate)), 1 / rate);
}

inline Points drawn_points(const Solver& solver, ActorId actor) {
  ParticlePositions positions;
  must(solver.read_positions(actor, positions));
  Points points;
  for (std::size_t i = 0; i < positions.size(); ++i) points.push_back(positions[i]);
  return points;
}

/// As they are seen from a frame.
inline Points seen_from(const Pose& frame, Points points) {
  for (DVec3& point : points) point = frame.rotation.inverse() * (point - frame.position);
  return points;
}

/// A body of the game's own engine, which takes one step of symplectic Euler in each frame.
struct HostBody {
  HostBody(Solver& solver, DVec3 start, float its_mass, Vec3 start_velocity = {})
      : position(start), velocity(start_velocity), mass(its_mass) {
    mirror = must(solver.add_body({.collider = {{start}, {}, ball_of(0.05F), {0, 0}},
                                   .properties = {.mass = mass, .inertia = Vec3{1e6, 1e6, 1e6}},
                                   .velocity = velocity,
                                   .mirror = true}));
  }

  void tell(Solver& solver) const { must(solver.mirror_body(mirror, {position}, velocity, {})); }
  /// Returns the force that Supple gave it.
  Vec3 step(Solver& solver, double seconds, Vec3 acceleration = {0, -9.81F, 0}) {
    const Vec3 impulse = must(solver.take_impulse(mirror)).linear;
    velocity += impulse / mass + acceleration * static_cast<float>(seconds);
    position += widen(velocity) * seconds;
    return impulse / static_cast<float>(seconds);
  }

  DVec3 position;
  Vec3 velocity;
  float mass;
  ColliderId mirror;
};

/// A cloth of 0.5 m that hangs from its top edge, in still air, and soon comes to rest.
inline Cooked pennant(float damping = 4) {
  Blueprint blueprint = bare_sheet(8, 0.5F);
  blueprint.properties = {};
  blueprint.properties.material.self_collision = false;
  blueprint.properties.material.damping = damping;
  return must(cook(blueprint));
}

/// The mannequin in a cape that soon comes to rest.
struct Caped {
  explicit Caped(Solver& solver, float scale = 1, bool mirrored = false) {
    figure = must(Figure::add(solver, must(fit_capsules(character.mesh)), {}, mirrored));
    must(figure.set_scale(solver, scale));
    Blueprint blueprint = damped(cape(10), 4);
    blueprint.properties.constraints.aerodynamic.emplace();
    actor = must(solver.add_actor(must(must(cook(blueprint)).scaled(scale, mirrored))));
    figure.wear(actor);
  }

  void pose(Solver& solver, const Pose& root, double stride = 0, const std::optional<Vehicle>& vehicle = {}) {
    must(figure.pose(solver, root, stride_of(character, stride), vehicle));
  }

  Character character = mannequin();
  Figure figure;
  ActorId actor;
};
