// Sorts constraints into patches that can run side by side, and into blocks that fill a vector.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "block.h"
#include "supple/geometry/buckets.h"
#include "trim.h"

namespace supple {

/// Takes up to eight of `count` items from `item_at(i)`.
template <class Type, class ItemAt>
void fill_block(Block<Type>& block, std::size_t count, ItemAt&& item_at) {
  for (std::size_t lane = 0; lane < block_lanes; ++lane) {
    const auto& item = item_at(std::min(lane, count - 1));
    for (std::size_t i = 0; i < Type::arity; ++i) block.offsets[i][lane] = offset_of(item.slots[i]);
    for (std::size_t i = 0; i < item.fields.size(); ++i) block.fields[i][lane] = item.fields[i];
  }
}

template <class Type>
Constraint<Type> constraint_at(const Block<Type>& block, std::uint32_t lane) {
  Constraint<Type> constraint;
  for (std::size_t i = 0; i < Type::arity; ++i) constraint.slots[i] = slot_at(block.offsets[i][lane]);
  for (std::size_t i = 0; i < constraint.fields.size(); ++i) constraint.fields[i] = block.fields[i][lane];
  return constraint;
}

template <class Type>
void count_degrees(Batch<Type>& batch, std::size_t slots) {
  batch.degrees.assign(slots, 0);
  for (const Block<Type>& block : batch.blocks) {
    for (std::uint32_t lane = 0; lane < block_lanes && !block.is_spare(lane); ++lane) {
      for (const auto& offsets : block.offsets) batch.degrees[slot_at(offsets[lane])] += 1;
    }
  }
}

/// Packs constraints into blocks by greedy graph colouring. It keeps its working memory between uses.
class BlockPacker {
 public:
  /// Slots from `particle_count` on stand for points that constraints never move, and may be shared in a block.
  explicit BlockPacker(std::size_t particle_count = 0) { reset(particle_count); }
  void reset(std::size_t particle_count) { used_.assign(particle_count, {}); }

  /// Appends `items`, which have `slots` and `fields`, colour by colour. `opens_colour` is as `Batch` has it.
  template <class Type, class Item>
  void pack(std::span<const Item> items, std::vector<Block<Type>>& blocks,
            std::vector<std::uint8_t>* opens_colour = nullptr) {
    // Large constraints need so many colours that the last blocks of each would waste a fifth of the lanes. Each block
    // is then a colour of its own, and a run of items takes no more than there are.
    constexpr bool by_block = Type::arity > 4;
    constexpr std::size_t longest_run = 896;
    for (; by_block && items.size() > longest_run; items = items.subspan(longest_run))
      pack<Type, Item>(items.first(longest_run), blocks, opens_colour);
    colours_.resize(items.size());
    std::array<std::uint64_t, 2> full{};
    std::array<std::uint8_t, by_block ? 128 : 0> counts{};
    for (std::size_t i = 0; i < items.size(); ++i) {
      const std::uint32_t colour = colours_[i] = take(items[i].slots, full);
      if constexpr (by_block) {
        if (colour < counts.size() && ++counts[colour] == block_lanes)
          full[colour / 64] |= std::uint64_t{1} << colour % 64;
      }
    }
    if (items.size() > used_.size()) {
      std::fill(used_.begin(), used_.end(), Colours{});
    } else {
      for (const Item& item : items) forget(item.slots);
    }
    if (items.empty()) return;
    by_colour_.fill(*std::max_element(colours_.begin(), colours_.end()) + 1, [&](const auto& put) {
      for (std::uint32_t i = 0; i < colours_.size(); ++i) put(colours_[i], i);
    });
    for (std::size_t colour = 0; colour < by_colour_.size(); ++colour) {
      const auto members = by_colour_[colour];
      for (std::size_t first = 0; first < members.size(); first += block_lanes) {
        fill_block<Type>(blocks.emplace_back(), members.size() - first,
                         [&](std::size_t i) -> const Item& { return items[members[first + i]]; });
        if (opens_colour != nullptr) opens_colour->push_back(first == 0 ? 1 : 0);
      }
    }
  }

 private:
  struct Colours {
    std::array<std::uint64_t, 2> taken{};
    // Past 128 colours, as at the hub of a fan, a particle's constraints simply take rising ones.
    std::uint32_t overflow = 0;
  };

  template <std::size_t Arity>
  std::uint32_t take(const std::array<std::uint32_t, Arity>& slots, std::array<std::uint64_t, 2> taken) {
    std::array<Colours*, Arity> entries;
    Colours shared;
    for (std::size_t i = 0; i < Arity; ++i) {
      entries[i] = slots[i] < used_.size() ? &used_[slots[i]] : &shared;
      taken = {taken[0] | entries[i]->taken[0], taken[1] | entries[i]->taken[1]};
    }
    const std::uint32_t word = ~taken[0] == 0 ? 1 : 0;
    if (~taken[word] == 0) return take_overflow(entries);
    const auto bit = static_cast<std::uint32_t>(std::countr_one(taken[word]));
    for (Colours* entry : entries) entry->taken[word] |= std::uint64_t{1} << bit;
    return word * 64 + bit;
  }

  static std::uint32_t take_overflow(std::span<Colours* const> entries);
  void forget(std::span<const std::uint32_t> slots);

  std::vector<Colours> used_;
  std::vector<std::uint32_t> colours_;
  Buckets<> by_colour_;
};

/// Makes the batches of one actor. One packer must make them all, since the seams of every type run together.
class BatchPacker {
 public:
  /// `tile_starts` ends with the particle count.
  explicit BatchPacker(std::span<const std::uint32_t> tile_starts);

  template <class Type>
  Batch<Type> pack(const std::vector<Constraint<Type>>& constraints) {
    Batch<Type> batch;
    batch.degrees.resize(tile_of_.size());
    std::vector<std::uint32_t> patches;
    patches.reserve(constraints.size());
    for (const auto& constraint : constraints) {
      patches.push_back(patch_for(constraint.slots));
      for (const std::uint32_t slot : constraint.slots) batch.degrees[slot] += 1;
    }
    const Buckets<Constraint<Type>> by_patch(2 * tile_count_ + 1, [&](const auto& put) {
      for (std::size_t i = 0; i < constraints.size(); ++i) put(patches[i], constraints[i]);
    });
    batch.patch_starts.push_back(0);
    for (std::size_t patch = 0; patch < by_patch.size(); ++patch) {
      blocks_.pack(by_patch[patch], batch.blocks, is_staged<Type> ? &batch.opens_colour : nullptr);
      batch.patch_starts.push_back(static_cast<std::uint32_t>(batch.blocks.size()));
    }
    trim(batch.blocks);
    return batch;
  }

 private:
  std::uint32_t patch_for(std::span<const std::uint32_t> slots);

  std::uint32_t tile_count_;
  std::vector<std::uint32_t> tile_of_;
  std::vector<std::uint32_t> seam_of_;  // The one seam that may touch each particle.
  BlockPacker blocks_;
};

}  // namespace supple
