// Keeps the tension at each winch that is reeling in down to its greatest force.
#pragma once

#include "chain_segments.h"

namespace supple {

/// A winch has taken in all that it wanted before the chain runs. If that takes too much force, it slips back by just
/// enough. Tension is linear in the slip, so one small slip shows how much that is.
class ChainWinches {
 public:
  void load(const StepContext& context, std::span<Actor* const> strands, const ChainSegments& segments);
  /// Once the chain has settled. Returns whether any slips by another amount now.
  bool review(ChainSegments& segments);
  void store(const StepContext& context) const;

 private:
  struct Haul {
    Actor* actor;
    RunningWinch* winch;
    ChainSegments::Index segment;
    double most_tension;
    double trial;  ///< The first slip, which only undoes its gain of speed.
    double slip = 0;
    double first_tension = 0;
    bool is_settled = false;
  };

  std::vector<Haul> hauls_;
};

}  // namespace supple
