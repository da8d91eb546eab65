// How constraints of fixed arity are stored.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "float4.h"

namespace supple {

/// Fixed for every instruction set, so that the order of solving is too.
inline constexpr std::uint32_t block_lanes = 8;

/// One number for each lane of a block.
using Row = std::array<float, block_lanes>;
template <std::size_t Count>
using Rows = std::array<Row, Count>;

/// One lane of three rows, from `first` on.
template <std::size_t Count>
Vec3 lane_of(const Rows<Count>& rows, std::uint32_t lane, std::size_t first = 0) {
  return {rows[first][lane], rows[first + 1][lane], rows[first + 2][lane]};
}
template <std::size_t Count>
void put_lane(Vec3 value, Rows<Count>& rows, std::uint32_t lane, std::size_t first = 0) {
  rows[first][lane] = value.x;
  rows[first + 1][lane] = value.y;
  rows[first + 2][lane] = value.z;
}

/// A particle's place in an array of `Float4`, in bytes, which saves a shift at each use.
constexpr std::uint32_t offset_of(std::uint32_t slot) { return slot * std::uint32_t{sizeof(Float4)}; }
constexpr std::uint32_t slot_at(std::uint32_t offset) { return offset / std::uint32_t{sizeof(Float4)}; }

/// One constraint, before it is packed. `Type` gives `arity`, `field_count`, `multiplier_count` and `Uniforms`.
template <class Type>
struct Constraint {
  std::array<std::uint32_t, Type::arity> slots;
  std::array<float, Type::field_count> fields;
};

/// Up to eight constraints that share no particle. Spare lanes repeat the last one, so a vector computes and stores
/// the same values twice and needs no mask.
template <class Type>
struct alignas(32) Block {
  using Offsets = std::array<std::uint32_t, block_lanes>;
  std::array<Offsets, Type::arity> offsets;
  std::array<std::array<float, block_lanes>, Type::field_count> fields;

  bool is_spare(std::uint32_t lane) const {
    // One end may be a collider's point, which lanes can share.
    return lane > 0 && offsets.front()[lane] == offsets.front()[lane - 1] &&
           offsets.back()[lane] == offsets.back()[lane - 1];
  }
  std::uint32_t used_lanes() const {
    std::uint32_t count = block_lanes;
    while (is_spare(count - 1)) --count;
    return count;
  }
};

/// Whether staging.h can solve several blocks of a type at once.
template <class Type>
inline constexpr bool is_staged = requires {
  Type::staged;
};

/// An actor's constraints of one type, in patches. With `T` tiles, patch `t` lies inside tile `t`, patch `T + t` is
/// that tile's seam, and patch `2T` holds the corners where seams meet. Tiles can run side by side, and so can seams.
template <class Type>
struct Batch {
  std::vector<Block<Type>> blocks;
  std::vector<std::uint32_t> patch_starts;
  /// How many of these constraints each particle is in.
  std::vector<float> degrees;
  /// By block: 0 if it has the colour of the one before. Blocks of one colour share no particle. May be empty.
  std::vector<std::uint8_t> opens_colour;

  std::span<const Block<Type>> patch(std::uint32_t index) const {
    return {blocks.data() + patch_starts[index], blocks.data() + patch_starts[index + 1]};
  }
};

using TileArrays = std::array<std::span<const Float4>, 3>;

/// One pass of a kernel over some blocks.
struct Sweep {
  /// The particles of the constraints' first and of their other slots. They differ only between two actors.
  std::array<Float4*, 2> positions{};
  /// In parallel mode, the same as they were before the pass, with each inverse mass times its degree (mass
  /// splitting, Tonge et al. 2012). Null in sequential mode.
  std::array<const Float4*, 2> frozen{};
  /// `multiplier_count` rows of `block_lanes` for each block. Null when nothing will read them.
  float* multipliers = nullptr;
  bool first_iteration = true;
  float relaxation = 1;
  /// As `Batch` has it, from the first of the blocks. It changes no result, and may be null.
  const std::uint8_t* opens_colour = nullptr;
  /// The next tile's arrays, to be fetched into the cache meanwhile. Null if they are likely to be there.
  const TileArrays* wanted_next = nullptr;
};

/// A run of one actor's particles.
struct SlotRange {
  std::uint32_t first = 0;
  std::uint32_t end = 0;
};

}  // namespace supple
