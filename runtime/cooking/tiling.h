// Orders particles so that neighbours in space are neighbours in memory, whatever order the mesh came in.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "supple/math.h"

namespace supple {

struct Tiling {
  std::vector<std::uint32_t> particle_in_slot;
  std::vector<std::uint32_t> tile_starts;
  /// The first tile of each part, and then the tile count.
  std::vector<std::uint32_t> part_starts;
};

/// `parts` gives each point a number from zero; no tile spans two parts.
Tiling make_tiling(std::span<const Vec3> points, std::span<const std::uint32_t> parts);

}  // namespace supple
