// Jolt's vectors and Supple's.
#pragma once

#include "supple/jolt.h"

namespace supple {

inline Vec3 from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
inline Quat from_jolt(JPH::QuatArg q) { return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}; }
inline Pose from_jolt(JPH::RVec3Arg p, JPH::QuatArg q) { return {{p.GetX(), p.GetY(), p.GetZ()}, from_jolt(q)}; }
inline JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }

}  // namespace supple
