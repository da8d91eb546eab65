#include "packing.h"

#include "supple/mesh.h"

namespace supple {

std::uint32_t BlockPacker::take_overflow(std::span<Colours* const> entries) {
  std::uint32_t extra = 0;
  for (const Colours* entry : entries) extra = std::max(extra, entry->overflow);
  for (Colours* entry : entries) entry->overflow = extra + 1;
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
