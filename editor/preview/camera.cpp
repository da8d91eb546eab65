#include "camera.h"

#include <algorithm>

namespace supple::editor {
namespace {

Quat attitude_of(const Camera& camera) { return Quat::from_degrees({-camera.pitch, camera.yaw, 0}); }

}  // namespace

float share_along(Vec2 point, Vec2 a, Vec2 b) {
  return std::clamp(inner(point - a, b - a) / (inner(b - a, b - a) + 1e-12F), 0.0F, 1.0F);
}

DVec3 Camera::eye() const { return target + widen(attitude_of(*this) * Vec3{0, 0, range}); }

Lens Camera::lens(DVec3 origin) const {
  const Quat turn = attitude_of(*this);
  return {narrow(eye() - origin), turn * Vec3{1, 0, 0}, turn * Vec3{0, 1, 0},
          turn * Vec3{0, 0, -1},  size * 0.5F,          size.y / 2 / std::tan(view_angle / 2)};
}

Ray Camera::ray(Vec2 pixel) const {
  const Lens l = lens(target);
  return {eye(),
          normalized(l.forward * l.focal_length + l.right * (pixel.x - l.middle.x) - l.up * (pixel.y - l.middle.y)),
          range * 1000};
}

std::optional<DVec3> Camera::on_plane(Vec2 pixel, DVec3 point, Vec3 normal) const {
  const Ray through = ray(pixel);
  const float along = dot(narrow(point - through.origin), normal) / dot(through.direction, normal);
  if (!(along > 0 && along < through.max_distance)) return std::nullopt;
  return through.origin + widen(through.direction * along);
}

float Camera::pixel_size(DVec3 point) const {
  return std::max(project(point).depth, range * 1e-3F) / lens(point).focal_length;
}

void Camera::orbit(Vec2 pixels) {
  constexpr float degrees_across = 220;
  yaw = std::remainder(yaw - pixels.x / size.y * degrees_across, 360.0F);
  pitch = std::clamp(pitch + pixels.y / size.y * degrees_across, -89.9F, 89.9F);
}

void Camera::pan(Vec2 pixels) {
  const Lens l = lens(target);
  target += widen((l.up * pixels.y - l.right * pixels.x) * pixel_size(target));
}

void Camera::zoom(float notches, Vec2 pixel) {
  const float factor = std::clamp(range * std::pow(0.87F, notches), 1e-3F, 1e5F) / range;
  const DVec3 fixed = on_plane(pixel, target, forward()).value_or(target);
  target = fixed + (target - fixed) * double{factor};
  range *= factor;
}

void Camera::frame(DVec3 centre, float radius) {
  target = centre;
  range = std::clamp(0.95F * radius / std::sin(view_angle / 2) / std::min(size.x / size.y, 1.0F), 1e-3F, 1e5F);
}

}  // namespace supple::editor
