// Solves and checks a set of pairs, and tells bodies and the game what they did.
#pragma once

#include "packing.h"
#include "pair_finder.h"

namespace supple {

class PairSolver {
 public:
  /// Returns whether any pair pushed.
  bool solve(const ContactJob& job, ContactSpace& space, PairSet& pairs, const ConstraintSettings& collision,
             const ConstraintSettings& friction, bool with_colliders, bool only_troubled);
  /// After `solve`: a layer that rests on a supported one is supported too, and so bears a body that lies on it.
  void pass_on_support(const ContactJob& job, ContactSpace& space, PairSet& pairs);
  /// Marks the pairs that may come too close during the substep, and returns how many.
  static std::size_t check(const ContactJob& job, ContactSpace& space, PairSet& pairs);

  /// Calls `visit(points)` for each of those.
  template <class Visit>
  static void for_each_breach(PairSet& pairs, const Visit& visit) {
    pairs.for_each_list(nullptr, [&]<class Type>(const PairList<Type>& list) {
      for (std::size_t block = 0; block < list.blocks.size(); ++block) {
        for (std::uint32_t lanes = list.states[block].breached; lanes != 0; lanes &= lanes - 1)
          visit(constraint_at(list.blocks[block], static_cast<std::uint32_t>(std::countr_zero(lanes))).slots);
      }
    });
  }

 private:
  std::vector<Float4> frozen_;
  std::vector<Vec3> supports_;
};

}  // namespace supple
