// Anisotropy from the weighted covariance of each particle's neighbours (Yu and Turk 2013).
#include <algorithm>
#include <cmath>

#include "matrix.h"
#include "point_grid.h"
#include "supple/surface.h"
#include "validation.h"

namespace supple {
namespace {

constexpr float ellipsoid_reach = 2.5F;  // Spacings.
// Added to the variance along every axis, in spacings², so that a particle with few neighbours stays round.
constexpr float least_variance = 0.03F;
constexpr float most_stretch = 4;
// The radius of a ball with the volume of a unit cube.
constexpr float ball_of_cube = 0.62035F;

// Jacobi's rotations. Leaves the eigenvalues on the diagonal, and returns the eigenvectors.
Mat3 diagonalise(Mat3& matrix) {
  Mat3 axes = Mat3::diagonal({1, 1, 1});
  for (std::size_t turn = 0; turn < 12; ++turn) {
    const std::size_t p = turn % 3;
    const std::size_t q = (turn + 1) % 3;
    const float off = matrix.columns[p][static_cast<int>(q)];
    if (std::abs(off) < 1e-5F) continue;
    const float ratio = (matrix.columns[q][static_cast<int>(q)] - matrix.columns[p][static_cast<int>(p)]) / (2 * off);
    const float tangent = std::copysign(1.0F, ratio) / (std::abs(ratio) + std::sqrt(ratio * ratio + 1));
    const float cosine = 1 / std::sqrt(tangent * tangent + 1);
    const auto rotate = [&](Mat3& m) {
      const Vec3 first = m.columns[p];
      m.columns[p] = (first - m.columns[q] * tangent) * cosine;
      m.columns[q] = (first * tangent + m.columns[q]) * cosine;
    };
    rotate(matrix);
    matrix = matrix.transposed();
    rotate(matrix);
    rotate(axes);
  }
  return axes;
}

}  // namespace

Status Ellipsoids::update(const ParticlePositions& particles) {
  if (particles.type != ActorType::fluid || !(particles.spacing > 0))
    return invalid("these particles are not a fluid's");
  if (!grid_ || grid_.use_count() > 1) grid_ = std::make_shared<PointGrid>();
  const std::vector<Vec3>& offsets = particles.offsets;
  const float spacing = particles.spacing;
  grid_->sort(offsets, ellipsoid_reach * spacing / 2);
  origin_ = particles.origin;
  items_.resize(offsets.size());
  for (const std::uint32_t particle : grid_->order()) {
    const Vec3 own = offsets[particle];
    float total = 0;
    Vec3 sum;
    Mat3 moments{};
    grid_->for_each_near(grown({own, own}, ellipsoid_reach * spacing), [&](std::uint32_t slot) {
      const Vec3 apart = (offsets[grid_->order()[slot]] - own) * (1 / spacing);
      const float weight = 1 - dot(apart, apart) * (1 / (ellipsoid_reach * ellipsoid_reach));
      if (!(weight > 0)) return;
      total += weight;
      sum += apart * weight;
      moments = moments + Mat3::outer(apart * weight, apart);
    });
    const Vec3 mean = sum / total;
    Mat3 spread = moments * (1 / total) + Mat3::outer(-mean, mean);
    const Mat3 axes = diagonalise(spread);
    const Vec3 variances = {spread.columns[0].x, spread.columns[1].y, spread.columns[2].z};
    const float thinnest = std::max({variances.x, variances.y, variances.z}) / (most_stretch * most_stretch);
    std::array<float, 3> radii{};
    for (std::size_t i = 0; i < 3; ++i)
      radii[i] = std::sqrt(std::max(variances[static_cast<int>(i)] + least_variance, thinnest));
    const float scale = ball_of_cube * spacing / std::cbrt(radii[0] * radii[1] * radii[2]);
    items_[particle].centre = own + mean * (smoothing * spacing);
    for (std::size_t i = 0; i < 3; ++i) items_[particle].axes[i] = axes.columns[i] * (radii[i] * scale);
  }
  return {};
}

}  // namespace supple
