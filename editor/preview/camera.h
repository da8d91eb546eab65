// Where the artist looks from. Pixels count from the viewport's top left.
#pragma once

#include "supple/collider.h"

namespace supple::editor {

inline Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
inline Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
inline Vec2 operator*(Vec2 a, float s) { return {a.x * s, a.y * s}; }
inline float inner(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
inline float outer(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
inline float distance(Vec2 a, Vec2 b) { return std::sqrt(inner(a - b, a - b)); }
/// How far from `a` to `b` the nearest point to `point` is, from 0 to 1.
float share_along(Vec2 point, Vec2 a, Vec2 b);
inline float distance(Vec2 point, Vec2 a, Vec2 b) { return distance(point, a + (b - a) * share_along(point, a, b)); }

/// Projects many points that are given about one origin.
struct Lens {
  struct Image {
    Vec2 pixel;
    float depth = 0;  ///< Not positive behind the eye, where `pixel` means nothing.
  };

  Image operator()(Vec3 offset) const {
    const Vec3 from_eye = offset - eye;
    const float depth = dot(from_eye, forward);
    const float zoom = focal_length / (depth > 1e-9F ? depth : 1e-9F);
    return {{middle.x + dot(from_eye, right) * zoom, middle.y - dot(from_eye, up) * zoom}, depth};
  }

  Vec3 eye;
  Vec3 right;
  Vec3 up;
  Vec3 forward;
  Vec2 middle;
  float focal_length = 1;  ///< In pixels.
};

struct Camera {
  /// Across the viewport's height, in radians.
  static constexpr float view_angle = 0.6F;

  DVec3 target = {0, 1, 0};
  float yaw = 25;    ///< Degrees about Y; zero looks along −Z.
  float pitch = 18;  ///< Degrees above the horizon.
  float range = 6;   ///< From the eye to the target, m.
  Vec2 size = {800, 600};

  DVec3 eye() const;
  Lens lens(DVec3 origin) const;
  Lens::Image project(DVec3 point) const { return lens(point)({}); }
  /// Its direction has unit length.
  Ray ray(Vec2 pixel) const;
  /// Where the ray through a pixel meets a plane. Nothing if it runs along the plane, or away.
  std::optional<DVec3> on_plane(Vec2 pixel, DVec3 point, Vec3 normal) const;
  Vec3 forward() const { return lens(target).forward; }
  /// The metres that a pixel spans at a point.
  float pixel_size(DVec3 point) const;

  void orbit(Vec2 pixels);
  void pan(Vec2 pixels);
  /// Towards what is under the pixel, by notches of a wheel.
  void zoom(float notches, Vec2 pixel);
  void frame(DVec3 centre, float radius);
};

}  // namespace supple::editor
