// Tells where a new particle would overlap nothing.
#pragma once

#include "fluid_particles.h"
#include "part_sweep.h"

namespace supple {

class Room {
 public:
  /// Takes in the particles and colliders near a box about the pool's origin, `share` of the way through the step.
  void survey(const FluidParticles& particles, const ColliderWorld& colliders, Filter filter, const Box& box,
              float share);
  bool is_free(Vec3 point) const;

 private:
  struct Obstacle {
    const Part* part;
    Pose pose;  // About the pool's origin.
  };

  float spacing_ = 0;
  std::vector<Vec3> points_;
  PointGrid grid_;
  std::vector<Obstacle> obstacles_;
};

/// Whether a point that moves in a straight line is ever in the shape.
bool passes_through(const Shape& shape, const Pose& pose, DVec3 from, DVec3 to);

}  // namespace supple
