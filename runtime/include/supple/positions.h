// What a solver hands to a surface, or to game code.
#pragma once

#include <cstddef>
#include <vector>

#include "supple/math.h"

namespace supple {

/// An actor's particles at one moment. Keep one and refill it, and nothing is allocated after the first time.
struct ParticlePositions {
  /// A point in the world near the actor.
  DVec3 origin;
  /// Each particle's offset from `origin`.
  std::vector<Vec3> offsets;

  DVec3 operator[](std::size_t particle) const { return origin + widen(offsets[particle]); }
  std::size_t size() const { return offsets.size(); }
};

}  // namespace supple
