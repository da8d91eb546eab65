// Sorts constraints into patches that can run side by side, and into blocks that fill a vector.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "block.h"
#include "buckets.h"

namespace supple {

/// Greedy graph colouring: constraints of one colour share no particle.
class Colouring {
 public:
  explicit Colouring(std::size_t particle_count) : used_(particle_count), overflow_(particle_count) {}

  std::uint32_t take(std::span<const std::uint32_t> slots);
  void forget(std::span<const std::uint32_t> slots);

 private:
  std::vector<std::uint64_t> used_;
  // Past 64 colours, as at the hub of a fan, a particle's constraints simply take rising ones.
  std::vector<std::uint32_t> overflow_;
};

/// Appends the constraints to `blocks`, colour by colour.
template <class Type>
void pack_blocks(std::span<const Constraint<Type>> constraints, Colouring& colouring,
                 std::vector<Block<Type>>& blocks) {
  std::vector<std::uint32_t> colours;
  colours.reserve(constraints.size());
  for (const auto& constraint : constraints) colours.push_back(colouring.take(constraint.slots));
  for (const auto& constraint : constraints) colouring.forget(constraint.slots);
  if (colours.empty()) return;
  const Buckets<> by_colour(*std::max_element(colours.begin(), colours.end()) + 1, [&](const auto& put) {
    for (std::uint32_t i = 0; i < colours.size(); ++i) put(colours[i], i);
  });
  for (std::size_t colour = 0; colour < by_colour.size(); ++colour) {
    const auto members = by_colour[colour];
    for (std::size_t first = 0; first < members.size(); first += block_lanes) {
      Block<Type>& block = blocks.emplace_back();
      for (std::size_t lane = 0; lane < block_lanes; ++lane) {
        const auto& constraint = constraints[members[std::min(first + lane, members.size() - 1)]];
        for (std::size_t i = 0; i < Type::arity; ++i) block.offsets[i][lane] = offset_of(constraint.slots[i]);
        for (std::size_t i = 0; i < constraint.fields.size(); ++i) block.fields[i][lane] = constraint.fields[i];
      }
    }
  }
}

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
      pack_blocks(by_patch[patch], colouring_, batch.blocks);
      batch.patch_starts.push_back(static_cast<std::uint32_t>(batch.blocks.size()));
    }
    batch.blocks.shrink_to_fit();
    return batch;
  }

 private:
  std::uint32_t patch_for(std::span<const std::uint32_t> slots);

  std::uint32_t tile_count_;
  std::vector<std::uint32_t> tile_of_;
  std::vector<std::uint32_t> seam_of_;  // The one seam that may touch each particle.
  Colouring colouring_;
};

}  // namespace supple
