// Numbers 64-bit keys in the order in which they are first seen.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "supple/mesh.h"

namespace supple {

/// A hash table with open addressing. Clearing it keeps its memory.
class KeyTable {
 public:
  void clear() {
    keys_.clear();
    std::ranges::fill(places_, no_index);
  }

  /// `no_index` for a key that it lacks.
  std::uint32_t find(std::uint64_t key) const { return places_[place_of(key)]; }

  std::uint32_t add(std::uint64_t key) {
    std::uint32_t& number = places_[place_of(key)];
    if (number != no_index) return number;
    number = size();
    keys_.push_back(key);
    if (keys_.size() * 3 > places_.size()) {
      places_.assign(places_.size() * 2, no_index);
      for (std::uint32_t i = 0; i < size(); ++i) places_[place_of(keys_[i])] = i;
    }
    return size() - 1;
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(keys_.size()); }
  const std::vector<std::uint64_t>& keys() const { return keys_; }

 private:
  friend struct Saved;
  std::size_t place_of(std::uint64_t key) const {
    const std::size_t mask = places_.size() - 1;
    auto place = static_cast<std::size_t>((key ^ key >> 29) * 0x9e3779b97f4a7c15ULL >> 32) & mask;
    while (places_[place] != no_index && keys_[places_[place]] != key) place = (place + 1) & mask;
    return place;
  }

  std::vector<std::uint64_t> keys_;
  std::vector<std::uint32_t> places_ = std::vector<std::uint32_t>(64, no_index);
};

}  // namespace supple
