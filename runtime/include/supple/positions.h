// What a solver hands to a surface, or to game code.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "supple/cooking.h"
#include "supple/math.h"

namespace supple {

/// A particle of a rope, a rod or bones, and the segment that ends at it.
struct StrandPoint {
  std::uint32_t from = no_index;  ///< The particle at which the segment starts. The first of a piece has none.
  /// Where the segment starts along the material, and its unstretched length, m. Winching moves no material along.
  float u = 0;
  float length = 0;
  Quat frame;  ///< Z points along the strand.
  float radius = 0;
  Vec3 color;
};

/// An actor's particles at one moment. Keep one and refill it, and nothing is allocated after the first time.
struct ParticlePositions {
  /// A point in the world near the actor.
  DVec3 origin;
  /// Each particle's offset from `origin`.
  std::vector<Vec3> offsets;
  ActorType type = ActorType::cloth;
  /// One for each particle of a rope, a rod or bones.
  std::vector<StrandPoint> strand;
  /// Set once a cloth has torn: the cloth as it is now. The new particles follow those that were cooked.
  std::optional<Cooked> torn;
  /// One for each particle of a softbody: how its cluster has turned from the blueprint's space.
  std::vector<Quat> orientations;
  /// Of a fluid: one for each particle, its spray and foam, and its spacing. Its particles are in the order of birth.
  std::vector<FluidPoint> fluid;
  std::vector<FoamPoint> foam;
  float spacing = 0;

  DVec3 operator[](std::size_t particle) const { return origin + widen(offsets[particle]); }
  std::size_t size() const { return offsets.size(); }
};

}  // namespace supple
