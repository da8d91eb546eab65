// Matrices of three rows and columns, and rigid frames made of them.
#pragma once

#include <array>

#include "supple/math.h"

namespace supple {

template <class T>
struct Matrix3 {
  std::array<Vector3<T>, 3> columns;

  static constexpr Matrix3 diagonal(Vector3<T> d) { return {{{{d.x, 0, 0}, {0, d.y, 0}, {0, 0, d.z}}}}; }
  /// a bᵀ
  static constexpr Matrix3 outer(Vector3<T> a, Vector3<T> b) { return {{a * b.x, a * b.y, a * b.z}}; }
  /// The quaternion need not have quite unit length.
  static constexpr Matrix3 of(Quat q) {
    const T x = q.x;
    const T y = q.y;
    const T z = q.z;
    const T w = q.w;
    const T s = 2 / (x * x + y * y + z * z + w * w);
    return {{{{1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
              {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
              {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)}}}};
  }

  constexpr Vector3<T> operator*(Vector3<T> v) const { return columns[0] * v.x + columns[1] * v.y + columns[2] * v.z; }
  constexpr Matrix3 operator*(T s) const { return {{columns[0] * s, columns[1] * s, columns[2] * s}}; }
  constexpr Matrix3 operator*(const Matrix3& m) const {
    return {{*this * m.columns[0], *this * m.columns[1], *this * m.columns[2]}};
  }
  constexpr Matrix3 operator+(const Matrix3& m) const {
    return {{columns[0] + m.columns[0], columns[1] + m.columns[1], columns[2] + m.columns[2]}};
  }
  /// Mᵀ v, which undoes a rotation.
  constexpr Vector3<T> back(Vector3<T> v) const { return {dot(columns[0], v), dot(columns[1], v), dot(columns[2], v)}; }
  constexpr Matrix3 transposed() const {
    const auto& [x, y, z] = columns;
    return {{{{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}}}};
  }
  constexpr T trace() const { return columns[0].x + columns[1].y + columns[2].z; }
  /// M diag(d) Mᵀ: the tensor with these principal axes and values.
  constexpr Matrix3 with_principal(Vector3<T> d) const {
    return outer(columns[0] * d.x, columns[0]) + outer(columns[1] * d.y, columns[1]) +
           outer(columns[2] * d.z, columns[2]);
  }
};

using Mat3 = Matrix3<float>;
using DMat3 = Matrix3<double>;

/// A pose in the form that is quick to apply many times.
struct Placement {
  DMat3 axes = DMat3::diagonal({1, 1, 1});
  DVec3 origin;

  static constexpr Placement of(const Pose& pose) { return {DMat3::of(pose.rotation), pose.position}; }
  constexpr DVec3 to_world(DVec3 local) const { return origin + axes * local; }
  constexpr DVec3 to_local(DVec3 world) const { return axes.back(world - origin); }
};

/// A unit vector that is square to this one.
template <class T>
Vector3<T> perpendicular(Vector3<T> unit) {
  return normalized(std::abs(unit.x) < T(0.9) ? Vector3<T>{1, 0, 0} - unit * unit.x
                                              : Vector3<T>{0, 0, 1} - unit * unit.z);
}

/// The part of `v` that is square to a unit vector.
template <class T>
Vector3<T> square_to(Vector3<T> v, Vector3<T> unit) {
  return v - unit * dot(v, unit);
}

/// The quaternion of a rotation matrix.
Quat rotation_of(const DMat3& axes);

struct PrincipalAxes {
  DVec3 values;
  DMat3 axes;  ///< Right-handed.
};

/// The eigenvalues and eigenvectors of a symmetric matrix, in no set order.
PrincipalAxes principal_axes(const DMat3& symmetric);

}  // namespace supple
