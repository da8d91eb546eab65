#include "packing.h"

#include <bit>

#include "supple/mesh.h"

namespace supple {

std::uint32_t BlockPacker::take(std::span<const std::uint32_t> slots) {
  const auto for_each = [&](const auto& visit) {
    for (const std::uint32_t slot : slots) {
      if (slot < used_.size()) visit(used_[slot]);
    }
  };
  for (std::uint32_t word = 0; word < 2; ++word) {
    std::uint64_t taken = 0;
    for_each([&](const Colours& colours) { taken |= colours.taken[word]; });
    const auto bit = static_cast<std::uint32_t>(std::countr_one(taken));
    if (bit == 64) continue;
    for_each([&](Colours& colours) { colours.taken[word] |= std::uint64_t{1} << bit; });
    return word * 64 + bit;
  }
  std::uint32_t extra = 0;
  for_each([&](const Colours& colours) { extra = std::max(extra, colours.overflow); });
  for_each([&](Colours& colours) { colours.overflow = extra + 1; });
  return 128 + extra;
}

void BlockPacker::forget(std::span<const std::uint32_t> slots) {
  for (const std::uint32_t slot : slots) {
    if (slot < used_.size()) used_[slot] = {};
  }
}

BatchPacker::BatchPacker(std::span<const std::uint32_t> tile_starts)
    : tile_count_(static_cast<std::uint32_t>(tile_starts.size() - 1)),
      seam_of_(tile_starts.back(), no_index),
      blocks_(tile_starts.back()) {
  for (std::uint32_t tile = 0; tile < tile_count_; ++tile) tile_of_.resize(tile_starts[tile + 1], tile);
}

std::uint32_t BatchPacker::patch_for(std::span<const std::uint32_t> slots) {
  const auto [low, high] = std::minmax_element(slots.begin(), slots.end());
  const std::uint32_t tile = tile_of_[*low];
  if (tile == tile_of_[*high]) return tile;
  const auto taken = [&](std::uint32_t slot) { return seam_of_[slot] != no_index && seam_of_[slot] != tile; };
  if (std::any_of(slots.begin(), slots.end(), taken)) return 2 * tile_count_;
  for (const std::uint32_t slot : slots) seam_of_[slot] = tile;
  return tile_count_ + tile;
}

}  // namespace supple
