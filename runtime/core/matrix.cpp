#include "matrix.h"

#include <algorithm>

#include "pose.h"

namespace supple {

// Each row is a multiple of the quaternion. The one with the largest diagonal entry loses no precision.
Quat rotation_of(const DMat3& axes) {
  const auto& [x, y, z] = axes.columns;
  const std::array<std::array<double, 4>, 4> rows = {{{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                                                      {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                                                      {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                                                      {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}}};
  std::size_t best = 3;
  for (std::size_t i = 0; i < 3; ++i) best = rows[i][i] > rows[best][best] ? i : best;
  const auto part = [&](std::size_t i) { return static_cast<float>(rows[best][i]); };
  return normalized(Quat{part(0), part(1), part(2), part(3)});
}

// Jacobi's method: each turn of two axes clears the entry between them.
PrincipalAxes principal_axes(const DMat3& symmetric) {
  DMat3 axes = DMat3::diagonal({1, 1, 1});
  const auto entry = [&](DVec3 row, DVec3 column) { return dot(row, symmetric * column); };
  for (std::size_t turn = 0; turn < 36; ++turn) {
    DVec3& p = axes.columns[turn % 3];
    DVec3& q = axes.columns[(turn + 1) % 3];
    const double between = entry(p, q);
    if (std::abs(between) <= 1e-12 * (std::abs(entry(p, p)) + std::abs(entry(q, q)))) continue;
    const double cotangent = (entry(q, q) - entry(p, p)) / (2 * between);
    const double tangent = (cotangent < 0 ? -1 : 1) / (std::abs(cotangent) + std::sqrt(cotangent * cotangent + 1));
    const double cosine = 1 / std::sqrt(tangent * tangent + 1);
    const DVec3 old = p;
    p = (old - q * tangent) * cosine;
    q = (q + old * tangent) * cosine;
  }
  const auto& [x, y, z] = axes.columns;
  return {{entry(x, x), entry(y, y), entry(z, z)}, axes};
}

}  // namespace supple
