// The pairs of elements that may touch while every point keeps to its path.
#pragma once

#include <tuple>
#include <vector>

#include "cluster_search.h"
#include "packing.h"

namespace supple {

template <class Type>
struct ListedPair {
  std::array<std::uint32_t, Type::arity> slots;
  std::array<float, Type::field_count> fields;
  std::uint32_t epoch;  ///< Of the search that found it.
};

template <class Type>
struct PairList {
  using Kind = Type;
  using Pair = ListedPair<Type>;

  std::vector<Pair> pairs;
  /// The number of blocks, and the epoch, when outdated pairs were last thrown out, and the substeps since.
  std::size_t tidy_size = 0;
  std::uint32_t tidy_epoch = 0;
  int age = 0;
  std::size_t packed = 0;
  std::size_t first_new_block = 0;
  std::vector<Block<Type>> blocks;
  std::vector<PairState> states;
  std::vector<std::uint8_t> lanes;  ///< A byte for each block, for kernels to answer in.
};

/// Those that one set of solver settings governs.
struct PairLists {
  std::tuple<PairList<PointTriangle>, PairList<EdgeEdge>, PairList<PointPoint>> lists;

  template <class Visit>
  void for_each(Visit&& visit) {
    std::apply([&](auto&... list) { (visit(list), ...); }, lists);
  }
};

class PairFinder {
 public:
  void reset(const ContactSpace& space);
  /// Adds the pairs of the points that have new paths. Their old pairs do no harm, and stay for now.
  void add_new(const StepContext& context, const ContactSpace& space, ClusterSearch& search, int substep);
  /// Packs every pair into blocks that is not yet in one. If `may_tidy` and there are enough outdated pairs to pay
  /// for it, or if `must_tidy`, it throws those out and packs the rest anew.
  void pack(const ClusterSearch& search, bool may_tidy, bool must_tidy);
  bool empty();

  PairLists with_cloth;
  PairLists with_colliders;

 private:
  friend struct Saved;
  BlockPacker packer_;
};

/// Marks the cloth's points that are inside a collider, whose creases would otherwise keep them in. Returns whether
/// any mark has changed.
bool mark_buried(ContactSpace& space, ClusterSearch& search);

/// Marks the cloth's points that belong to an edge and a triangle that cross, and unmarks the rest. Marked points
/// have no pairs, so the crossing is free to slide away. Returns whether there is any.
bool mark_tangles(const StepContext& context, ContactSpace& space, ClusterSearch& search);

}  // namespace supple
