// The shape of a rope, a rod or a tree of bones, and the tube that is drawn round it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "supple/math.h"
#include "supple/mesh.h"

namespace supple {

/// Density, radius, twist and colour blend from each control point to the next.
struct PathPoint {
  Vec3 position;
  /// The Bézier handles before and after the point, as offsets from it. One that is left out continues the other. With
  /// neither, the curve is as near to a circle through the neighbours as it can be. Zero makes a corner.
  std::optional<Vec3> tangent_in;
  std::optional<Vec3> tangent_out;
  /// Left out, these are the material's.
  std::optional<float> density;
  std::optional<float> radius;
  /// Left out, these come from the nearest points that give them. The twist turns the cross-section, in degrees.
  std::optional<float> twist;
  std::optional<Vec3> color;
  /// If not empty, a particle lies exactly here, and is a group of this name.
  std::string name;
};

struct Path {
  static constexpr std::uint32_t max_segments = 1U << 20;

  std::vector<PathPoint> points;
  bool closed = false;
  /// At most one of these. With neither, segments are five radii long, and there are from 8 to 200 of them.
  std::optional<std::uint32_t> segments;
  std::optional<float> spacing;
};

/// A joint of a skeleton, at rest, in the blueprint's space. It is a particle, and a group of its name if it has one.
struct Bone {
  std::string name;
  std::uint32_t parent = no_index;  ///< It must come earlier in the list.
  Vec3 position;
  Quat rotation;
  std::optional<float> density;
  std::optional<float> radius;
};

struct TubeSettings {
  static constexpr std::size_t max_sides = 256;

  int sides = 8;
  /// If not empty, takes the place of `sides`: the corners of the cross-section, in radii. A corner of 60 degrees or
  /// more is drawn sharp.
  std::vector<Vec2> section;
  int smoothing = 2;  ///< Rings for each segment.
  bool caps = true;
  /// Metres of rope for each unit of U. V goes once round.
  float uv_length = 1;
};

}  // namespace supple
