// Sweeps a cross-section along a strand.
#pragma once

#include "curve.h"

namespace supple {

class Tube {
 public:
  /// The settings must have been checked by cooking.
  explicit Tube(const TubeSettings& settings);

  /// Two triangles for each side between joined rings. A cap's vertices follow those of its ring.
  void connect(std::span<const Ring> rings, std::vector<std::uint32_t>& indices) const;
  /// `colors` may be null.
  void sweep(std::span<const Ring> rings, std::vector<Surface::Vertex>& vertices, std::vector<Vec3>* colors) const;
  int smoothing() const { return smoothing_; }

 private:
  struct Column {
    Vec2 place;
    Vec2 normal;
    float v;
    bool joined;  // To the one before. The two at a sharp corner are not.
  };

  std::vector<Column> columns_;
  std::vector<Vec2> corners_;  // Anticlockwise. Empty with no caps.
  std::vector<std::array<std::uint32_t, 3>> cap_;
  int smoothing_;
  float per_metre_;
};

}  // namespace supple
