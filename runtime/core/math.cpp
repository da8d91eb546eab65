#include "supple/math.h"

#include <numbers>

#include "pose.h"

namespace supple {
namespace {

struct SineCosine {
  double sine;
  double cosine;
};

// Taylor series within 45 degrees of a right angle. The standard library's results differ between platforms.
SineCosine sine_cosine(double degrees) {
  const double turned = std::fmod(degrees, 360.0);
  const double quarters = std::floor(turned / 90 + 0.5);
  const double x = (turned - quarters * 90) * (std::numbers::pi / 180);
  double sine = 1;
  double cosine = 1;
  for (int n = 16; n > 0; n -= 2) {
    sine = 1 - sine * x * x / (n * (n + 1));
    cosine = 1 - cosine * x * x / (n * (n - 1));
  }
  sine *= x;
  const double quadrant = quarters - 4 * std::floor(quarters / 4);
  if (quadrant == 1) return {cosine, -sine};
  if (quadrant == 2) return {-sine, -cosine};
  if (quadrant == 3) return {-cosine, sine};
  return {sine, cosine};
}

}  // namespace

Quat Quat::about(Vec3 axis, float degrees) {
  const auto [sine, cosine] = sine_cosine(double{degrees} / 2);
  const Vec3 part = narrow(normalized(widen(axis), {0, 1, 0}) * sine);
  return {part.x, part.y, part.z, static_cast<float>(cosine)};
}

Quat Quat::from_degrees(Vec3 degrees) {
  return about({0, 0, 1}, degrees.z) * about({0, 1, 0}, degrees.y) * about({1, 0, 0}, degrees.x);
}

// tan(θ / 4) is at most one. Halving that angle once more leaves a series that is right to a float's precision.
Vec3 turn_between(Quat from, Quat to) {
  if (from == to) return {};
  const Quat q = to * from.inverse();
  const Vec3 quarter = Vec3{q.x, q.y, q.z} / (q.w < 0 ? q.w - 1 : q.w + 1);
  const Vec3 eighth = quarter / (1 + std::sqrt(1 + dot(quarter, quarter)));
  float series = 0;
  for (int n = 15; n > 0; n -= 2) series = 1 / static_cast<float>(n) - dot(eighth, eighth) * series;
  return eighth * (8 * series);
}

Pose carried(const Pose& pose, const Pose& from, const Pose& to) {
  const Quat turn = normalized(to.rotation * from.rotation.inverse());
  return {to.position + turn * (pose.position - from.position), normalized(turn * pose.rotation)};
}

std::optional<Pose> teleported_from(const Pose& before, const Pose& last, const Pose& next, float distance,
                                    float degrees) {
  if (length(next.position - last.position) <= double{distance} &&
      length(turn_between(last.rotation, next.rotation)) <= degrees * radians_per_degree)
    return std::nullopt;
  return carried(last, before, last);
}

Pose extrapolated(const Pose& from, const Pose& to, float share) {
  if (share <= 1 || from == to) return blend(from, to, share);
  return {to.position + (to.position - from.position) * (share - 1),
          turned_by(to.rotation, turn_between(from.rotation, to.rotation) * (share - 1))};
}

Pose blend(const Pose& from, const Pose& to, float share) {
  if (share >= 1 || from == to) return to;
  const Quat& a = from.rotation;
  const Quat& b = to.rotation;
  const float keep = 1 - share;
  const float take = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0 ? -share : share;
  return {from.position + (to.position - from.position) * share,
          normalized(Quat{a.x * keep + b.x * take, a.y * keep + b.y * take, a.z * keep + b.z * take,
                          a.w * keep + b.w * take})};
}

}  // namespace supple
