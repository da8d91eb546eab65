// Which points are under the pointer. Nothing is indexed ahead of time, since the points move in every frame.
#pragma once

#include "camera.h"
#include "supple/surface.h"
#include "welded_points.h"

namespace supple::editor {

struct Pick {
  std::uint32_t point = 0;  ///< The nearest to `position`.
  DVec3 position;
  float depth = 0;
};

/// How far along a ray it first meets a surface that stands at `pose`.
std::optional<float> cast_at(const Surface& surface, const Pose& pose, const Ray& ray);

/// The welded points as the camera sees them now.
class Picker {
 public:
  /// `points` has a position for each of the welded points. Both must outlive the picker.
  Picker(const WeldedPoints& welded, const ParticlePositions& points, const Camera& camera);

  /// The nearest triangle under the pixel, or failing that the nearest edge within `slack` pixels.
  std::optional<Pick> at(Vec2 pixel, float slack) const;
  /// The points inside an outline. Without `hidden_too`, only those that the actor itself does not hide.
  Mask inside(std::span<const Vec2> outline, bool hidden_too) const;

  struct Touch {
    std::uint32_t point;
    float share;  ///< Of the radius, from the brush's middle.
  };
  /// The points under a brush. Without `hidden_too` it spreads over the surface from the one that it hit, within a
  /// ball, and so does not reach the next fold.
  std::vector<Touch> under_brush(Vec2 pixel, float radius, bool hidden_too) const;
  Vec2 pixel_of(std::uint32_t point) const { return images_[point].pixel; }

 private:
  std::optional<Pick> on_triangle(Vec2 pixel) const;
  std::optional<Pick> on_edge(Vec2 pixel, float slack) const;

  const WeldedPoints& welded_;
  const ParticlePositions& points_;
  const Camera& camera_;
  Lens lens_;
  std::vector<Lens::Image> images_;
};

}  // namespace supple::editor
