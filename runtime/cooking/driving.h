// Binds a drawn mesh to the particles that it follows.
#pragma once

#include "cooked_data.h"
#include "supple/geometry/welding.h"

namespace supple {

/// Arrays are by particle, and in metres.
struct Armature {
  std::span<const Vec3> particles;
  std::span<const Vec3> sites;             ///< Where each is taken to be when the mesh chooses among them.
  const Buckets<>& neighbours;             ///< On the surface, or along a strand.
  std::span<const std::uint32_t> nearest;  ///< For each of the mesh's points, a particle of the part that it is on.
};

/// `welded` is in metres. Fills the surface and the drive of `data`, and which particles are at which vertices.
void cook_drive(const Mesh& mesh, const WeldedMesh& welded, const Armature& armature, CookedData& data);

}  // namespace supple
