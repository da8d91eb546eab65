// Points, rays and overlaps against one part, in its own space.
#pragma once

#include <optional>

#include "collider_contact.h"
#include "convex.h"

namespace supple {

/// Nothing if the point is outside and further than `reach`.
std::optional<Probe> probe(const Part& part, Vec3 point, float reach);

/// `distance` is along the ray, whose direction has unit length.
std::optional<Probe> cast(const Part& part, Vec3 origin, Vec3 direction, float reach);

/// Whether a convex shape, whose bounds are `region`, comes within `margin` of the part.
bool touches(const Part& part, const Convex& shape, const Box& region, float margin);

/// Whether two parts come within `margin`. `b_in_a` is the second's pose in the space of the first.
bool overlap(const Part& a, const Part& b, const Pose& b_in_a, float margin);

/// A ball about `from`, and planes that keep a particle of this radius clear of the part while it stays in the ball.
/// The ball takes in `to` unless more planes would be needed.
struct Shelter {
  float radius = 0;
  /// Normal and height. Spare ones are out of reach.
  std::array<Float4, PlaneCache::plane_count> planes;
};

/// For a part with a `solid`. Near the surface the ball reaches about `margin` past `to`.
/// A mesh has no inside, so if the particle has been pressed through it, `came_from` is the normal of the side that it
/// belongs on.
Shelter shelter_at(const Part& part, Vec3 from, Vec3 to, float radius, float margin,
                   std::optional<Vec3> came_from = {});

}  // namespace supple
