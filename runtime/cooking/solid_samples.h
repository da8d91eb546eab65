// Puts a softbody's particles on and in a mesh.
#pragma once

#include <vector>

#include "supple/blueprint.h"
#include "supple/geometry/welding.h"

namespace supple {

/// Arrays are by particle, and in metres.
struct SolidSamples {
  float spacing = 0;
  std::vector<Vec3> particles;
  std::vector<Vec3> sites;  ///< The place on the surface that an outer particle lies under.
  std::vector<float> radii;
  std::vector<float> volumes;
  std::vector<Triangle> triangles;  ///< Between the outer particles.
  Buckets<> on_surface;             ///< Neighbours.
  Buckets<> near;                   ///< Those, and all that are close with no air between.
  std::vector<std::uint32_t> particle_at_point;
};

/// `welded` is in metres.
Result<SolidSamples> sample_solid(const Blueprint& blueprint, const WeldedMesh& welded);

}  // namespace supple
