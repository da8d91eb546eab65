// What a rope, a rod or a tree of bones is made of. Its masses, batches and contact elements are all derived from this.
#pragma once

#include <cstdint>

#include "supple/mesh.h"

namespace supple {

/// A particle, and the segment that ends at it. A path's segments start at the slot before, and a loop's first at its
/// last. Directions are in the blueprint's space, and a rod's orientations are the turns from there to the world.
struct Link {
  // Of the particle.
  Quat frame;           ///< Of a rod or a bone. Z points along a rod.
  float twist = 0;      ///< Of a rope's cross-section, degrees.
  float kept_bend = 0;  ///< The bend that a rope has kept, as the distance between the two segments' unit directions.
  float radius = 1;
  Vec3 color = {1, 1, 1};

  // Of the segment.
  std::uint32_t from = no_index;
  float length = 0;
  float u = 0;  ///< Where it starts along the material, m.
  /// Factors on the actor's numbers, as `radius` is.
  float density = 1;
  float stretch_compliance = 1;
  float bend_compliance = 1;
  float tear_force = 1;

  // Of a rod's segment.
  Vec3 direction;
  /// Radians for each metre by which its rest shape has been steered or posed, and by which it has yielded.
  Vec3 steered;
  Vec3 yielded;
  /// Where `steered`, and for bones `direction × length`, are going.
  Vec3 wanted_curvature;
  Vec3 wanted_edge;

  bool has_segment() const { return from != no_index; }
  /// Between the orientations of its ends, at rest: twice the vector part of the quaternion.
  Vec3 rest_turn() const { return (steered + yielded) * length; }
};

}  // namespace supple
