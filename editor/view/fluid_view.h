// Turns a fluid's particles into things to draw.
#pragma once

#include <vector>

#include "frame.h"

namespace supple::view {

class FluidView {
 public:
  /// Adds a liquid's surface or each of the grains, and any foam. The frame then points into this view and `surface`.
  void add(const FluidProperties& fluid, const ParticlePositions& particles, Surface& surface, Frame& frame);

 private:
  void shape_grains(const ParticlePositions& particles);

  std::vector<Surface::Vertex> vertices_;
  std::vector<std::uint32_t> indices_;
  std::vector<Vec3> tints_;
};

}  // namespace supple::view
