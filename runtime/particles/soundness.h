// What the checks on data that has been read from a file are made of.
#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <string>
#include <utility>

#include "cooked_data.h"
#include "validation.h"

namespace supple {

Error flaw_in(std::string_view what);

/// Returns from the calling function unless the condition holds.
#define SUPPLE_NEED(what, ...)                \
  do {                                        \
    if (!(__VA_ARGS__)) return flaw_in(what); \
  } while (false)

// These have no early exit, so that they take vector instructions.

template <class Items, class Test>
bool holds_for_all(const Items& items, const Test& test) {
  std::uint32_t failed = 0;
  for (const auto& item : items) failed |= test(item) ? 0U : 1U;
  return failed == 0;
}

/// The bits of `flaws(word)` together, over the 32-bit words of some items.
template <class T, class Flaws>
std::uint32_t flaws_among_words(std::span<const T> items, const Flaws& flaws) {
  const auto* bytes = reinterpret_cast<const std::byte*>(items.data());
  const auto flaws_at = [&](std::size_t place) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes + place * sizeof word, sizeof word);
    return flaws(word);
  };
  // Below -O3, GCC gives vector instructions only to a loop of known length.
  constexpr std::size_t run = 32;
  const std::size_t count = items.size_bytes() / sizeof(std::uint32_t);
  std::uint32_t found = 0;
  std::size_t place = 0;
  for (; place + run <= count; place += run) {
    for (std::size_t i = 0; i < run; ++i) found |= flaws_at(place + i);
  }
  for (; place < count; ++place) found |= flaws_at(place);
  return found;
}

inline constexpr std::uint32_t sign_bit = 1U << 31;

/// Has the sign bit unless `first <= value < end`, where `end` is no more than that bit.
constexpr std::uint32_t outside(std::uint32_t value, std::uint32_t first, std::uint32_t end) {
  return (value - first) | (end - 1 - value);
}

/// Whether each of their words is.
template <class Items>
bool are_below(const Items& items, std::size_t limit) {
  const auto end = static_cast<std::uint32_t>(std::min<std::size_t>(limit, sign_bit));
  const std::span<const typename Items::value_type> all = items;
  return flaws_among_words(all, [end](std::uint32_t word) { return outside(word, 0, end); }) < sign_bit;
}

inline bool are_below_or_none(std::span<const std::uint32_t> items, std::size_t limit) {
  const auto end = static_cast<std::uint32_t>(std::min<std::size_t>(limit + 1, sign_bit));
  return flaws_among_words(items, [end](std::uint32_t word) { return outside(word + 1, 0, end); }) < sign_bit;
}

/// Has the sign bit unless the offset is that of one of the slots.
constexpr std::uint32_t misses(std::uint32_t offset, SlotRange slots) {
  return outside(offset, offset_of(slots.first), offset_of(slots.end)) | (0U - offset % offset_of(1));
}

inline bool are_offsets_in(std::span<const std::uint32_t> offsets, SlotRange slots) {
  return flaws_among_words(offsets, [slots](std::uint32_t offset) { return misses(offset, slots); }) < sign_bit;
}

template <class Type>
bool are_blocks_in(std::span<const Block<Type>> blocks, SlotRange slots) {
  typename Block<Type>::Offsets missed{};
  for (const Block<Type>& block : blocks) {
    for (const auto& row : block.offsets) {
      for (std::size_t lane = 0; lane < block_lanes; ++lane) missed[lane] |= misses(row[lane], slots);
    }
  }
  return are_below(missed, sign_bit);
}

inline bool is_within(float value, float low, float high) { return (value >= low) & (value <= high); }

inline bool are_within(std::span<const float> values, float low, float high) {
  const auto strays = [=](std::uint32_t word) { return is_within(std::bit_cast<float>(word), low, high) ? 0U : 1U; };
  return flaws_among_words(values, strays) == 0;
}

inline bool are_within(const Row& values, float low, float high) {
  return holds_for_all(values, [=](float value) { return is_within(value, low, high); });
}

/// Along every axis.
template <class T>
bool is_within(Vector3<T> v, double limit) {
  const auto most = static_cast<T>(limit);
  return (std::abs(v.x) <= most) & (std::abs(v.y) <= most) & (std::abs(v.z) <= most);
}

inline bool are_within(std::span<const Vec3> points, double limit) {
  // The bits of positive floats are in the order of their values.
  const auto most = std::bit_cast<std::uint32_t>(static_cast<float>(limit));
  return flaws_among_words(points, [most](std::uint32_t word) { return most - (word & ~sign_bit); }) < sign_bit;
}

inline bool are_within(std::span<const Float4> points, double limit) {
  return holds_for_all(points, [=](Float4 point) { return is_within(point.xyz(), limit); });
}

/// Far beyond where anything can be put, and small enough to square.
inline constexpr double far_limit = 0x1p50;

inline bool is_turn(Quat q) { return std::abs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 0.1F; }
inline bool is_pose(const Pose& pose) { return is_within(pose.position, far_limit) && is_turn(pose.rotation); }

template <class AnyBox>
bool is_box(const AnyBox& box, double limit) {
  return is_within(box.min, limit) && is_within(box.max, limit) && box.min.x <= box.max.x && box.min.y <= box.max.y &&
         box.min.z <= box.max.z;
}

/// Whether they start from zero, never fall, and end there.
inline bool runs_up_to(std::span<const std::uint32_t> starts, std::size_t end) {
  return !starts.empty() && starts.front() == 0 && starts.back() == end && std::ranges::is_sorted(starts);
}

inline bool rises(std::span<const std::uint32_t> items) {
  return std::ranges::adjacent_find(items, std::greater_equal<>()) == items.end();
}

template <class... Lists>
bool have_size(std::size_t size, const Lists&... lists) {
  return ((lists.size() == size) && ...);
}

template <class... Lists>
bool are_empty_or_have_size(std::size_t size, const Lists&... lists) {
  return ((lists.empty() || lists.size() == size) && ...);
}

inline constexpr double cooked_reach = 100 * size_limit;

inline bool are_influences(std::span<const Influences> list, std::size_t transforms) {
  return holds_for_all(list, [&](const Influences& item) {
    return are_below(item.indices, transforms) & are_within(item.weights, 0, 1.01F);
  });
}

// Each names the first of three rows.
inline bool are_blends(std::span<const Block<Blend>> blends, std::size_t vertices, std::size_t transforms) {
  return blends.size() == (vertices + block_lanes - 1) / block_lanes &&
         (blends.empty() ||
          (transforms > 0 && are_blocks_in(blends, {0, static_cast<std::uint32_t>(3 * transforms - 2)})));
}

/// Tiles run side by side, and so do seams, so no two of either may share a particle.
class BatchCheck {
 public:
  explicit BatchCheck(const CookedData& data) : data_(data) {}

  template <class Type>
  bool passes(const Batch<Type>& batch, bool wanted) {
    if (!are_empty_or_have_size(batch.blocks.size(), batch.opens_colour)) return false;
    if (!wanted) return batch.blocks.empty() && batch.patch_starts.empty() && batch.degrees.empty();
    const std::uint32_t tiles = data_.tile_count();
    if (batch.patch_starts.size() != 2 * tiles + 2 || !runs_up_to(batch.patch_starts, batch.blocks.size()) ||
        batch.degrees.size() != (std::is_same_v<Type, Face> ? 0 : data_.size()) || !are_within(batch.degrees, 0, 1e9F))
      return false;
    for (std::uint32_t patch = 0; patch <= 2 * tiles; ++patch) {
      if (!are_blocks_in(batch.patch(patch), patch < tiles ? data_.tile(patch) : SlotRange{0, data_.size()}))
        return false;
      if (patch >= tiles && patch < 2 * tiles && !claim(batch.patch(patch), patch)) return false;
    }
    return true;
  }

 private:
  template <class Type>
  bool claim(std::span<const Block<Type>> blocks, std::uint32_t seam) {
    if (!blocks.empty()) seam_of_.resize(data_.size());
    return holds_for_all(blocks, [&](const Block<Type>& block) {
      return holds_for_all(block.offsets, [&](const auto& row) {
        return holds_for_all(row, [&](std::uint32_t offset) {
          const std::uint32_t owner = std::exchange(seam_of_[slot_at(offset)], seam);
          return (owner == 0) | (owner == seam);
        });
      });
    });
  }

  const CookedData& data_;
  std::vector<std::uint32_t> seam_of_;
};

}  // namespace supple
