// Vectors and matrices in the flat lists of numbers that glTF has.
#pragma once

#include <vector>

#include "pose.h"
#include "supple/transform.h"

namespace supple {

template <class T>
Vec3 vector_at(const std::vector<T>& numbers, std::size_t first) {
  return {static_cast<float>(numbers[first]), static_cast<float>(numbers[first + 1]),
          static_cast<float>(numbers[first + 2])};
}

template <class T>
Transform matrix_at(const std::vector<T>& numbers, std::size_t first) {
  return {{vector_at(numbers, first), vector_at(numbers, first + 4), vector_at(numbers, first + 8)},
          vector_at(numbers, first + 12)};
}

/// Not finite if all four are zero.
template <class T>
Quat rotation_at(const std::vector<T>& numbers, std::size_t first) {
  const Vec3 v = vector_at(numbers, first);
  return normalized(Quat{v.x, v.y, v.z, static_cast<float>(numbers[first + 3])});
}

}  // namespace supple
