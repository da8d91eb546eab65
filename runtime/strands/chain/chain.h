// The chain constraint: an island's ropes and rods, whatever is tied to them, and the joints and contacts that
// bear far heavier bodies, solved together and directly.
#pragma once

#include "burdens.h"
#include "chain_contacts.h"
#include "chain_joints.h"
#include "chain_ties.h"
#include "chain_winches.h"
#include "machines.h"

namespace supple {

/// It takes an implicit step for all of them by Newton's method, in doubles, with one sparse factoring for each
/// iteration. It keeps only working memory; what one substep passes to the next is in the strands.
class Chain {
 public:
  /// After the island's actors have been prepared.
  void begin(const StepContext& context, const Island& island);
  /// Those that it leaves to the bodies' own passes in this step.
  std::span<Joint* const> other_joints() const { return machines_.other_joints; }
  std::span<Attachment* const> other_pins() const { return machines_.other_pins; }
  bool has_joints_of(const Body& body) const { return machines_.has_taken(body); }
  void run(const StepContext& context, Island& island, int substep);
  void finish(const StepContext& context, const Island& island) const;

 private:
  std::vector<Actor*> strands_;
  int most_iterations_ = 0;
  ChainNodes nodes_;
  ChainSegments segments_;
  ChainWinches winches_;
  ChainTies ties_;
  Machines machines_;
  ChainJoints joints_;
  Burdens burdens_;
  ChainContacts contacts_;
};

}  // namespace supple
