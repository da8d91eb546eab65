#include "tiling.h"

#include <algorithm>
#include <tuple>

#include "block.h"
#include "supple/geometry/box_tree.h"
#include "supple/geometry/buckets.h"

namespace supple {
namespace {

// A tile's positions take 16 KB, half of a common first-level cache.
constexpr std::size_t tile_size = 1024;

void cut_tiles(std::span<std::uint32_t> items, std::span<const Vec3> points, Tiling& tiling) {
  const std::size_t tiles = (items.size() + tile_size - 1) / tile_size;
  if (tiles > 1) {
    const std::size_t half = (items.size() * (tiles / 2) / tiles + block_lanes - 1) / block_lanes * block_lanes;
    split_along_longest_side(items, half, points);
    cut_tiles(items.first(half), points, tiling);
    cut_tiles(items.subspan(half), points, tiling);
    return;
  }
  std::sort(items.begin(), items.end(), [&](std::uint32_t a, std::uint32_t b) {
    return std::tuple(points[a].z, -points[a].y, points[a].x, a) <
           std::tuple(points[b].z, -points[b].y, points[b].x, b);
  });
  tiling.particle_in_slot.insert(tiling.particle_in_slot.end(), items.begin(), items.end());
  tiling.tile_starts.push_back(static_cast<std::uint32_t>(tiling.particle_in_slot.size()));
}

}  // namespace

Tiling make_tiling(std::span<const Vec3> points, std::span<const std::uint32_t> parts) {
  Buckets<> by_part(*std::max_element(parts.begin(), parts.end()) + 1, [&](const auto& put) {
    for (std::uint32_t point = 0; point < parts.size(); ++point) put(parts[point], point);
  });
  Tiling tiling = {{}, {0}, {0}};
  tiling.particle_in_slot.reserve(points.size());
  for (std::size_t part = 0; part < by_part.size(); ++part) {
    cut_tiles(by_part[part], points, tiling);
    tiling.part_starts.push_back(static_cast<std::uint32_t>(tiling.tile_starts.size() - 1));
  }
  return tiling;
}

}  // namespace supple
