// The unit of particle storage: sixteen bytes that vector code loads whole.
#pragma once

#include "supple/math.h"

namespace supple {

struct alignas(16) Float4 {
  float x;
  float y;
  float z;
  float w;

  constexpr Vec3 xyz() const { return {x, y, z}; }
  constexpr void set_xyz(Vec3 v) { *this = {v.x, v.y, v.z, w}; }
  constexpr Float4 operator+(Float4 b) const { return {x + b.x, y + b.y, z + b.z, w + b.w}; }
  constexpr Float4 operator-(Float4 b) const { return {x - b.x, y - b.y, z - b.z, w - b.w}; }
  constexpr Float4 operator*(Float4 b) const { return {x * b.x, y * b.y, z * b.z, w * b.w}; }
};

constexpr Float4 with_w(Vec3 v, float w) { return {v.x, v.y, v.z, w}; }
constexpr Quat as_quat(Float4 v) { return {v.x, v.y, v.z, v.w}; }
constexpr Float4 as_float4(Quat q) { return {q.x, q.y, q.z, q.w}; }

}  // namespace supple
