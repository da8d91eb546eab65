// Frames along a line of particles.
#pragma once

#include "matrix.h"
#include "pose.h"

namespace supple {

/// The least turn that takes one unit vector to another.
inline Quat swing_between(Vec3 from, Vec3 to) {
  const float w = 1 + dot(from, to);
  const Vec3 axis = w > 1e-6F ? cross(from, to) : perpendicular(from);
  return normalized(Quat{axis.x, axis.y, axis.z, w > 1e-6F ? w : 0});
}

/// The frame, turned as little as it can be for its Z to point along a unit vector: parallel transport (Bishop 1975).
inline Quat aimed(Quat frame, Vec3 along) { return normalized(swing_between(frame * Vec3{0, 0, 1}, along) * frame); }

/// One with Z along a unit vector, and Y as near to up as it can be.
inline Quat upright_frame(Vec3 along) {
  const DVec3 z = widen(along);
  const DVec3 x = std::abs(z.y) < 0.999 ? normalized(cross({0, 1, 0}, z)) : perpendicular(z);
  return rotation_of({{x, cross(z, x), z}});
}

/// By the shorter turn.
inline Quat blend(Quat from, Quat to, float share) { return blend(Pose{{}, from}, Pose{{}, to}, share).rotation; }

}  // namespace supple
