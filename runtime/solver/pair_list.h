// The pairs of elements that may touch while every point keeps to its path.
#pragma once

#include <tuple>
#include <vector>

#include "cluster_search.h"
#include "packing.h"

namespace supple {

template <class Type>
struct PairList {
  using Kind = Type;
  struct Pair : Constraint<Type> {
    std::array<std::uint32_t, 2> clusters;
  };

  std::vector<Pair> pairs;
  bool edited = false;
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
  /// Replaces the pairs of the clusters that have changed.
  void update(const StepContext& context, const ContactSpace& space, ClusterSearch& search, int substep);
  bool empty();

  PairLists with_cloth;
  PairLists with_colliders;

 private:
  BlockPacker packer_;
};

/// Marks the cloth's points that are inside a collider, whose creases would otherwise keep them in. Returns whether
/// any mark has changed.
bool mark_buried(ContactSpace& space, ClusterSearch& search);

/// Marks the cloth's points that belong to an edge and a triangle that cross, and unmarks the rest. Marked points
/// have no pairs, so the crossing is free to slide away. Returns whether there is any.
bool mark_tangles(const StepContext& context, ContactSpace& space, ClusterSearch& search);

}  // namespace supple
