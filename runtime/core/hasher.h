// A hash of exact bits, for comparing runs.
#pragma once

#include <bit>
#include <cstdint>

#include "float4.h"

namespace supple {

class Hasher {
 public:
  /// Each step is a bijection of the state, so one changed word always changes the result.
  void add(std::uint64_t word) {
    state_ = (state_ ^ word) * 0x9e3779b97f4a7c15ULL;
    state_ ^= state_ >> 29;
  }
  void add(float value) { add(std::uint64_t{std::bit_cast<std::uint32_t>(value)}); }
  void add(double value) { add(std::bit_cast<std::uint64_t>(value)); }
  template <class T>
  void add(Vector3<T> v) {
    add(v.x);
    add(v.y);
    add(v.z);
  }
  void add(Float4 v) {
    add(v.xyz());
    add(v.w);
  }
  void add(const Pose& pose) {
    add(pose.position);
    add(Float4{pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w});
  }

  std::uint64_t value() const { return state_; }

 private:
  std::uint64_t state_ = 1;
};

}  // namespace supple
