// Operations on poses that the runtime keeps to itself.
#pragma once

#include <optional>

#include "supple/math.h"

namespace supple {

inline constexpr float radians_per_degree = 0.017453292F;

inline Quat normalized(Quat q) {
  const float size = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
  return {q.x / size, q.y / size, q.z / size, q.w / size};
}

/// `q` after a turn by a small rotation vector, in radians.
inline Quat turned_by(Quat q, Vec3 radians) {
  const Vec3 part = radians * (0.5F + dot(radians, radians) / 24);
  return normalized(Quat{part.x, part.y, part.z, 1} * q);
}
/// The rotation vector of the shorter turn from one to the other.
Vec3 turn_between(Quat from, Quat to);

/// `inner`, which is given in the space of `outer`, in the world.
inline Pose operator*(const Pose& outer, const Pose& inner) {
  return {outer.position + outer.rotation * inner.position, outer.rotation * inner.rotation};
}

/// `pose` in the space of `frame`.
inline Pose relative_to(const Pose& pose, const Pose& frame) {
  return {frame.rotation.inverse() * (pose.position - frame.position), frame.rotation.inverse() * pose.rotation};
}

/// With a rotation of exactly unit length.
inline Pose normalized(const Pose& pose) { return {pose.position, normalized(pose.rotation)}; }

/// `pose` after the rigid motion that takes `from` to `to`.
Pose carried(const Pose& pose, const Pose& from, const Pose& to);

/// The pose `share` of the way from one to the other, by the shorter turn. Exactly `to` at 1.
Pose blend(const Pose& from, const Pose& to, float share);

/// As `blend`, and past 1 it goes on as it was going.
Pose extrapolated(const Pose& from, const Pose& to, float share);
inline Quat extrapolated(Quat from, Quat to, float share) {
  return extrapolated(Pose{{}, from}, {{}, to}, share).rotation;
}

/// If the move from `last` to `next` is longer or turns more than is allowed, where something that came from `before`
/// would have been instead. Carrying it from there leaves its own motion unbroken.
std::optional<Pose> teleported_from(const Pose& before, const Pose& last, const Pose& next, float distance,
                                    float degrees);

/// How much further than usual something may move, without being teleported, in a vehicle that goes from one pose to
/// the other. A vehicle that goes further than any can in a frame has been teleported itself.
inline float vehicle_stride(const Pose& from, const Pose& to) {
  constexpr double longest = 50;  // m
  const double stride = length(to.position - from.position);
  return stride <= longest ? static_cast<float>(stride) : 0;
}

}  // namespace supple
