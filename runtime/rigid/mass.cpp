// Mass and inertia from shapes.
#include <algorithm>
#include <numbers>

#include "float_mode.h"
#include "matrix.h"
#include "pose.h"
#include "shape_data.h"
#include "supple/body.h"
#include "validation.h"

namespace supple {
namespace {

using std::numbers::pi;

// A moment under this share of the largest would be lost in rounding.
constexpr float least_moment_share = 1e-6F;

// ∫ dV, ∫ x dV and ∫ x xᵀ dV
struct Moments {
  double volume = 0;
  DVec3 first;
  DMat3 second{};
};

Moments centred(double volume, DVec3 second) { return {volume, {}, DMat3::diagonal(second)}; }

// A capsule is a cylinder and two half balls.
Moments round_moments(double radius, double half_length, bool capped) {
  const double squared = radius * radius;
  const double tube = pi * squared * 2 * half_length;
  const double ball = capped ? 4 * pi / 3 * squared * radius : 0;
  const double across = tube * squared / 4 + ball * squared / 5;
  const double along =
      tube * half_length * half_length / 3 + ball * (squared / 5 + half_length * (half_length + 0.75 * radius));
  return centred(tube + ball, {across, along, across});
}

// The sum over the tetrahedra from the origin to each triangle.
Moments hull_moments(const TriangleMesh& mesh) {
  Moments sum;
  for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    const Corners t = mesh.corners(triangle);
    const double volume = dot(widen(t[0]), cross(widen(t[1]), widen(t[2]))) / 6;
    const DVec3 total = widen(t[0]) + widen(t[1]) + widen(t[2]);
    DMat3 second = DMat3::outer(total, total);
    for (const Vec3 corner : t) second = second + DMat3::outer(widen(corner), widen(corner));
    sum = {sum.volume + volume, sum.first + total * (volume / 4), sum.second + second * (volume / 20)};
  }
  return sum;
}

Moments moments_of(const Part& part) {
  if (part.kind == PartKind::hull) return hull_moments(part.solid->mesh);
  if (part.kind == PartKind::cylinder) return round_moments(part.cylinder.radius, part.cylinder.half_length, false);
  if (part.box.radius > 0) return round_moments(part.box.radius, part.box.half.y, true);
  const DVec3 half = widen(part.box.half);
  const double volume = 8 * half.x * half.y * half.z;
  return centred(volume, DVec3{half.x * half.x, half.y * half.y, half.z * half.z} * (volume / 3));
}

// The centroid, and the inertia about it for a mass of one.
std::tuple<double, DVec3, DMat3> solid_of(const ShapeData& shape) {
  const DVec3 middle = widen(centre(shape.bounds));
  Moments sum;
  for (const Part& part : shape.parts) {
    const Moments own = moments_of(part);
    const DMat3 axes = DMat3::of(part.pose.rotation);
    const DVec3 shift = part.pose.position - middle;
    const DVec3 first = axes * own.first;
    sum.volume += own.volume;
    sum.first += first + shift * own.volume;
    sum.second = sum.second + DMat3::outer(shift, first + shift * own.volume) + DMat3::outer(first, shift);
    for (std::size_t i = 0; i < 3; ++i)
      sum.second = sum.second + DMat3::outer(axes * own.second.columns[i], axes.columns[i]);
  }
  const DVec3 centroid = sum.first / sum.volume;
  const DMat3 spread = sum.second * (1 / sum.volume) + DMat3::outer(-centroid, centroid);
  return {sum.volume, middle + centroid, DMat3::diagonal(DVec3{1, 1, 1} * spread.trace()) + spread * -1.0};
}

}  // namespace

Result<MassProperties> mass_properties(const Shape& shape, const BodyProperties& properties) {
  const FloatMode mode;
  SUPPLE_TRY(validate(properties));
  SUPPLE_TRY(validate(Pose{{}, properties.inertia_axes}));
  if (!shape.has_volume()) {
    return invalid("a body with mass must be a sphere, capsule, box, cylinder or hull, or a compound of those",
                   "shape");
  }
  const auto [volume, centroid, inertia] = solid_of(shape.data());
  const auto from_density =
      static_cast<float>(std::clamp(volume * double{properties.density}, mass_field.min, mass_field.max));
  MassProperties result = {properties.mass.value_or(from_density),
                           properties.centre_of_mass.value_or(narrow(centroid))};
  const PrincipalAxes principal = principal_axes(inertia);
  result.moments = properties.inertia.value_or(narrow(principal.values * double{result.mass}));
  result.axes = properties.inertia ? normalized(properties.inertia_axes) : rotation_of(principal.axes);
  const float least =
      std::max(std::max({result.moments.x, result.moments.y, result.moments.z}) * least_moment_share, 1e-15F);
  result.moments = upper(result.moments, {least, least, least});
  return result;
}

}  // namespace supple
