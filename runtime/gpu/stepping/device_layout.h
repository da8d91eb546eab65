// Cooked data on the GPU. Every instance shares it, and each part is sent when one first needs it.
#pragma once

#include "arena.h"
#include "cooked_data.h"

namespace supple::gpu {

/// The two halves of a `Schedule` that never change.
class LevelledBlocks {
 public:
  /// The slots of a constraint's last end are numbered from `last_shift`, if they are another actor's.
  template <class Type>
  Schedule send_once(Arena& arena, std::span<const Block<Type>> blocks, std::span<const Word> patch_starts,
                     std::size_t slot_count, Word last_shift = 0) {
    std::vector<std::pair<Word, Word>> items;  // Each one's level and number.
    if (!levels_) {
      std::vector<Word> first_free(slot_count);
      patch_levels.assign(1, 0);
      for (std::size_t patch = 0; patch + 1 < patch_starts.size(); ++patch) {
        Word end = patch_levels.back();
        for (Word item = patch_starts[patch] * block_lanes; item < patch_starts[patch + 1] * block_lanes; ++item) {
          const Block<Type>& block = blocks[item / block_lanes];
          if (block.is_spare(item % block_lanes)) continue;
          const auto free_at = [&](std::size_t i) -> Word& {
            return first_free[slot_at(block.offsets[i][item % block_lanes]) + (i + 1 == Type::arity ? last_shift : 0)];
          };
          Word level = patch_levels.back();
          for (std::size_t i = 0; i < Type::arity; ++i) level = std::max(level, free_at(i));
          for (std::size_t i = 0; i < Type::arity; ++i) free_at(i) = level + 1;
          items.emplace_back(level, item);
          end = std::max(end, level + 1);
        }
        patch_levels.push_back(end);
      }
    }
    return {{blocks_.make_once(arena, [&] { return blocks; }).word},
            levels_.list_once<Word>(arena, patch_levels.back(), [&](const auto& put) {
              for (const auto& [level, item] : items) put(level, item);
            })};
  }

  std::vector<Word> patch_levels;  ///< Where each patch's levels start.

 private:
  Lot blocks_;
  Lot levels_;
};

struct DeviceBatch : LevelledBlocks {
  template <class Type>
  Schedule schedule(Arena& arena, const Batch<Type>& batch, std::size_t slot_count) {
    if (batch.blocks.empty()) return {};
    Schedule sent = send_once<Type>(arena, batch.blocks, batch.patch_starts, slot_count);
    sent.degrees = degrees.send_once(arena, batch.degrees);
    return sent;
  }

  Lot degrees;
};

struct DeviceLayout {
  explicit DeviceLayout(Cooked source) : cooked(std::move(source)) {}

  Lists<Triangle> fans(Arena& arena);
  /// And how many there are.
  std::pair<Address<Element>, Word> elements(Arena& arena, bool has_surface);

  Cooked cooked;
  DeviceBatch bends;
  DeviceBatch distances;
  DeviceBatch weaves;
  DeviceBatch clusters;
  Lot tethers;
  Lot areas;
  Lot masses;
  Lot rest;
  std::array<Lot, 3> skin_factors;
  std::array<Lot, 4> look;  ///< Whoever draws it fills these.
  Word vertex_count = 0;

 private:
  Lot fans_;
  std::array<Lot, 2> elements_;
  std::array<Word, 2> element_counts_{};
};

std::vector<TetherLink> links_of(const TetherSet& tethers);

}  // namespace supple::gpu
