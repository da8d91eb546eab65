// Splits a cloth's particles, and mends everything that was cooked to match.
#pragma once

#include <functional>

#include "cooked_data.h"

namespace supple {

/// A split only takes sharing away, so every block keeps its colour, and a copy stays in its particle's tile. Nothing
/// is sorted or coloured again: the cost is one pass over the data.
class VertexSplit {
 public:
  /// The data must stay as it is until `apply` returns.
  explicit VertexSplit(const CookedData& data);

  /// Gives the particle a copy for each run of its triangles that lie on one side. Returns whether there was a second.
  bool part(std::uint32_t id, const std::function<bool(const Triangle&)>& side);
  bool empty() const { return parents_.empty(); }
  /// The slots that have been split, once for each copy.
  std::span<const std::uint32_t> parents() const { return parents_; }

  /// Changes a copy of the data. Returns the old slot of each new one.
  std::vector<std::uint32_t> apply(CookedData& torn);

 private:
  std::uint32_t parent_of(std::uint32_t id) const { return id < data_.size() ? id : parents_[id - data_.size()]; }
  void free_hinges();
  std::vector<std::uint32_t> number_slots(CookedData& torn);
  void share_mass(std::span<const std::uint32_t> sources, CookedData& torn) const;
  /// The new slot of an old one in a triangle.
  std::uint32_t heir_in(std::uint32_t triangle, std::uint32_t slot) const;
  std::uint32_t triangle_with(const Triangle& slots) const;
  std::vector<Edge> heirs_of(Edge edge) const;
  template <class Type, class Heirs>
  void mend(const Batch<Type>& old, Batch<Type>& batch, Heirs&& heirs) const;
  void mend_batches(CookedData& torn) const;
  void mend_clusters(std::span<const std::uint32_t> sources, CookedData& torn) const;
  void mend_surface(CookedData& torn) const;

  const CookedData& data_;
  Buckets<> fans_;
  // Until `apply`, copies have the numbers that follow the old slots.
  std::vector<Triangle> triangles_;
  std::vector<std::uint32_t> parents_;
  std::vector<std::uint8_t> is_split_;
  std::vector<std::uint32_t> new_slots_;
};

}  // namespace supple
