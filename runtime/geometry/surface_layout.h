// How the drawn mesh hangs on the particles. Cooking makes it and surfaces read it.
#pragma once

#include <cstdint>
#include <vector>

#include "supple/surface.h"

namespace supple {

struct SurfaceLayout {
  struct Vertex {
    std::uint32_t particle = 0;
    /// Vertices that share this share a normal: they differ by a UV seam, not by a hard edge.
    std::uint32_t smooth_group = 0;
    Vec2 uv;
    float handedness = 1;
  };

  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  /// For each triangle, the mix of its two edges from its first corner that points towards rising U.
  std::vector<Vec2> tangent_mixes;
  std::vector<std::uint32_t> vertex_at_corner;
  std::vector<std::uint32_t> corner_at_index;
  std::uint32_t smooth_group_count = 0;
  std::vector<Vec3> colors;  ///< Empty, or one for each vertex.
};

/// With only their UVs and handedness.
std::vector<Surface::Vertex> blank_vertices(const SurfaceLayout& layout);
/// Gives the vertices their positions, normals and tangents. `sums` is working memory.
void shade(const SurfaceLayout& layout, std::span<const Vec3> particles, std::vector<Vec3>& sums,
           std::span<Surface::Vertex> vertices);

}  // namespace supple
