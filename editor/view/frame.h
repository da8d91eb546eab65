// What the renderer is asked to draw.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "supple/surface.h"

namespace supple::view {

struct Model {
  std::span<const Surface::Vertex> vertices;
  std::span<const std::uint32_t> indices;
  Pose pose;
  Vec3 color;                   ///< In sRGB. The back is drawn paler.
  std::span<const Vec3> tints;  ///< Empty, or a factor on the colour for each vertex.
};

/// A ball round what matters.
struct Focus {
  DVec3 centre;
  float radius = 1;
};

/// Orbits the focus.
struct Camera {
  float yaw = 30;    ///< Degrees about Y; zero looks along −Z.
  float pitch = 20;  ///< Degrees above the horizon.
  float zoom = 1;    ///< At 1 the focus just fills the picture.
};

struct Frame {
  std::vector<Model> models;
  /// Planes through each position, facing along its Y axis, drawn with a grid.
  std::vector<Pose> grounds;
  Focus focus;
  Camera camera;
};

/// The ball about the middle of the models' bounds that holds them all.
Focus focus_on(std::span<const Model> models);

}  // namespace supple::view
