// Picks the contacts between bodies that the chain must solve.
//
// In the bodies' own passes a contact is a spring whose stiffness goes with the lighter body's mass, so a far heavier
// one sinks in. Such a contact becomes the chain's alone, for as long as its load is too much for that spring.
#pragma once

#include <span>
#include <vector>

#include "body_group.h"
#include "chain_nodes.h"

namespace supple {

class Burdens {
 public:
  /// Whether any of these has such a contact, or is near one that is heavy enough.
  static bool may_arise(const StepContext& context, std::span<Body* const> bodies);
  /// The overlap that is too much for a contact of these two, m. The second may be null.
  static float tolerance_of(const Body& owner, const Body* partner);

  void begin(const StepContext& context, std::span<Body* const> bodies);
  /// Brings into the chain the bodies of those that it has, and of those that have sunk in this substep.
  void load(BodyGroup& group, ChainNodes& nodes);
  /// Takes it if it is not taken yet, has sunk, and is not parting.
  void take_if_sunk(BodyGroup& group, Body& owner, Manifold& manifold, const ContactPoints& points);
  /// The chain has given it this load in a substep, kg·m.
  void note(const StepContext& context, BodyGroup& group, Body& owner, Manifold& manifold, double load);
  /// Gives back those that the spring can bear.
  static void finish(const StepContext& context, std::span<Body* const> bodies);

 private:
  void take(BodyGroup& group, Body& owner, Manifold& manifold);

  std::vector<Body*> owners_;  // Of the contacts that are taken or watched.
  std::vector<std::uint8_t> listed_;
  std::size_t count_ = 0;
  std::size_t room_ = 0;
};

}  // namespace supple
