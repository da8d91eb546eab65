// Splits a cloth's particles, and mends everything that was cooked to match.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include "cooked_data.h"
#include "packing.h"

namespace supple {

/// Splitting a particle never makes two constraints share one, so their colouring stays valid, and a copy stays in its
/// particle's tile. Nothing is sorted or coloured again: the cost is one pass over the data.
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

  // For each constraint type's `on_split`. They take the old slots, and give new ones.

  const CookedData& before() const { return data_; }
  std::uint32_t heir_in(std::uint32_t triangle, std::uint32_t slot) const;
  /// `no_index` if there is none.
  std::uint32_t triangle_with(const Triangle& slots) const;
  std::vector<Edge> heirs_of(Edge edge) const;
  /// Each copy gets its parent's value.
  template <class T>
  std::vector<T> picked(const std::vector<T>& values) const {
    std::vector<T> result(sources_.size());
    std::ranges::transform(sources_, result.begin(), [&](std::uint32_t source) { return values[source]; });
    return result;
  }
  /// `heirs(constraint)` gives what one with a split particle becomes. The first keeps its lane, and the rest go to the
  /// end of the patch.
  template <class Type, class Heirs>
  void mend(const Batch<Type>& old, Batch<Type>& batch, Heirs&& heirs) const;
  /// For constraints that each belong to one triangle.
  template <class Type>
  void mend_triangles(const Batch<Type>& old, Batch<Type>& batch) const {
    mend(old, batch, [&](Constraint<Type> constraint) {
      const std::uint32_t triangle = triangle_with(constraint.slots);
      if (triangle != no_index) constraint.slots = triangles_[triangle];
      return std::vector<Constraint<Type>>(triangle != no_index ? 1 : 0, constraint);
    });
  }

 private:
  std::uint32_t parent_of(std::uint32_t id) const { return id < data_.size() ? id : parents_[id - data_.size()]; }
  void free_hinges();
  std::vector<std::uint32_t> number_slots(CookedData& torn);
  void share_mass(CookedData& torn) const;
  void mend_clusters(CookedData& torn) const;
  void mend_surface(CookedData& torn) const;

  const CookedData& data_;
  Buckets<> fans_;
  // Until `apply`, copies have the numbers that follow the old slots.
  std::vector<Triangle> triangles_;
  std::vector<std::uint32_t> parents_;
  std::vector<std::uint8_t> is_split_;
  std::vector<std::uint32_t> new_slots_;
  std::vector<std::uint32_t> sources_;
};

template <class Type, class Heirs>
void VertexSplit::mend(const Batch<Type>& old, Batch<Type>& batch, Heirs&& heirs) const {
  batch.blocks.clear();
  batch.opens_colour.clear();
  const bool has_colours = !old.opens_colour.empty();
  std::size_t index = 0;
  std::uint8_t opens = 0;
  BlockPacker packer(new_slots_.size());
  std::vector<Constraint<Type>> kept;
  std::vector<Constraint<Type>> added;
  const auto is_split = [&](std::uint32_t slot) { return is_split_[slot] != 0; };
  for (std::uint32_t patch = 0; patch + 1 < old.patch_starts.size(); ++patch) {
    for (const Block<Type>& block : old.patch(patch)) {
      kept.clear();
      for (std::uint32_t lane = 0; lane < block_lanes && !block.is_spare(lane); ++lane) {
        Constraint<Type> constraint = constraint_at(block, lane);
        if (std::ranges::none_of(constraint.slots, is_split)) {
          for (std::uint32_t& slot : constraint.slots) slot = new_slots_[slot];
          kept.push_back(constraint);
        } else if (const std::vector<Constraint<Type>> list = heirs(constraint); !list.empty()) {
          kept.push_back(list[0]);
          added.insert(added.end(), list.begin() + 1, list.end());
        }
      }
      if (has_colours) opens |= old.opens_colour[index++];
      if (kept.empty()) continue;
      fill_block<Type>(batch.blocks.emplace_back(), kept.size(), [&](std::size_t i) { return kept[i]; });
      if (has_colours) batch.opens_colour.push_back(std::exchange(opens, 0));
    }
    packer.pack<Type, Constraint<Type>>(added, batch.blocks, has_colours ? &batch.opens_colour : nullptr);
    added.clear();
    batch.patch_starts[patch + 1] = static_cast<std::uint32_t>(batch.blocks.size());
  }
  if (!batch.degrees.empty()) count_degrees(batch, new_slots_.size());
}

}  // namespace supple
