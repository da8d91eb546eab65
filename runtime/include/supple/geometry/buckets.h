// A counting sort that keeps its buckets: adjacency lists without a vector for each.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace supple {

template <class Item = std::uint32_t>
class Buckets {
 public:
  Buckets() = default;

  template <class Produce>
  Buckets(std::size_t bucket_count, Produce&& produce) {
    fill(bucket_count, produce);
  }

  /// Calls `produce(put)` twice. It must call `put(bucket, item)` in the same order each time, which each bucket keeps.
  template <class Produce>
  void fill(std::size_t bucket_count, Produce&& produce) {
    starts_.resize(bucket_count + 2);
    std::fill(starts_.begin(), starts_.end(), 0U);
    produce([&](std::size_t bucket, const Item& /*item*/) { ++starts_[bucket + 2]; });
    for (std::size_t i = 2; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
    items_.resize(starts_.back());
    produce([&](std::size_t bucket, const Item& item) { items_[starts_[bucket + 1]++] = item; });
    starts_.pop_back();
  }

  std::size_t size() const { return starts_.empty() ? 0 : starts_.size() - 1; }
  std::span<Item> operator[](std::size_t bucket) {
    return {items_.data() + starts_[bucket], items_.data() + starts_[bucket + 1]};
  }
  std::span<const Item> operator[](std::size_t bucket) const {
    return {items_.data() + starts_[bucket], items_.data() + starts_[bucket + 1]};
  }
  std::span<const Item> all() const { return items_; }

 private:
  friend struct Saved;
  std::vector<std::uint32_t> starts_;
  std::vector<Item> items_;
};

}  // namespace supple
