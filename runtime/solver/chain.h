// The chain constraint: an island's ropes and rods, and whatever is tied to them, solved together and directly.
#pragma once

#include "chain_contacts.h"
#include "chain_ties.h"

namespace supple {

/// It takes implicit Euler's step for all of them by Newton's method, in doubles, with one sparse factoring for each
/// iteration. It keeps only working memory; what one substep passes to the next is in the strands.
class Chain {
 public:
  /// After the island's actors have been prepared.
  void begin(const Island& island);
  void run(const StepContext& context, Island& island, int substep);

 private:
  std::vector<Actor*> strands_;
  int most_iterations_ = 0;
  ChainNodes nodes_;
  ChainSegments segments_;
  ChainTies ties_;
  ChainContacts contacts_;
};

}  // namespace supple
