#include "blend.h"

#include "packing.h"

namespace supple {

std::vector<Block<Blend>> pack_blends(std::span<const Surface::Vertex> vertices,
                                      std::span<const Influences> influences) {
  std::vector<Block<Blend>> blocks((vertices.size() + block_lanes - 1) / block_lanes);
  for (std::size_t first = 0; first < vertices.size(); first += block_lanes) {
    fill_block<Blend>(blocks[first / block_lanes], vertices.size() - first, [&](std::size_t lane) {
      const auto& [p, normal, t, handedness, uv] = vertices[first + lane];
      const auto& [at, w] = influences[first + lane];
      const Vec3 b = cross(normal, t);
      return Constraint<Blend>{
          {3 * at[0], 3 * at[1], 3 * at[2], 3 * at[3]},
          {w[0], w[1], w[2], w[3], p.x, p.y, p.z, t.x, t.y, t.z, b.x, b.y, b.z, handedness, uv.x, uv.y}};
    });
  }
  return blocks;
}

}  // namespace supple
