// An actor's particles.
#pragma once

#include <optional>
#include <vector>

#include "constraint_type.h"
#include "integration.h"

namespace supple {

struct ParticleSet : Feature<ParticleSet> {
  DVec3 world_position(std::uint32_t slot) const { return origin + widen(positions[slot].xyz()); }
  Vec3 mean_velocity() const;
  /// Of all its tiles in the step that has run and is not yet finished. Nothing if it blew up.
  std::optional<Motion> motion() const;

  void on_start(Actor& actor, const Pose& pose);
  void on_rewind(Actor& actor);
  void on_recover(Actor& actor);
  void on_sleep();
  void on_turn(Quat turn);
  void hash_into(const Actor& actor, Hasher& hasher) const;

  /// Particles are floats about this point, which follows them. In world space, a particle 1 km out would not fall.
  DVec3 origin;
  Box bounds;  ///< Of the particles' centres, about `origin`.
  std::vector<Float4> positions;
  std::vector<Float4> previous;
  std::vector<Float4> velocities;
  std::vector<Float4> starts;  ///< The positions at the start of the step.
  std::vector<Float4> start_velocities;
  std::vector<float> radii;
  float largest_radius = 0;
  std::vector<std::uint32_t> holds;
  std::vector<Motion> motions;  ///< By tile.
  std::vector<Float4> accelerations;
  std::vector<Float4> normals;
  std::vector<Float4> frozen;  ///< For a pass in parallel mode.
};

}  // namespace supple
