// An actor does not collide with a collider that it is attached to, where the two overlapped when they were joined.
#pragma once

#include "actor.h"
#include "supple/geometry/box_tree.h"

namespace supple {

/// The slots that are inside the collider, or at a corner of a triangle that is, in rising order.
std::vector<std::uint32_t> overlapping_slots(const Actor& actor, const ColliderDefinition& collider);

/// The same, for many colliders that are attached to one actor between two steps.
class OverlapFinder {
 public:
  std::vector<std::uint32_t> slots(const Actor& actor, const ColliderDefinition& collider, double time);
  void forget() { asked_ = {}; }

 private:
  std::tuple<ActorId, std::uint32_t, double> asked_;  // The last actor, its revision, and the time.
  bool is_indexed_ = false;
  BoxTree tree_;  // Of its particles, and then its triangles.
};

/// Before a step: lets go of the slots that have left, and lists the rest by collider.
void update_exemptions(Actor& actor, const ColliderWorld& colliders);

/// While it lives, the radii with which a run of slots meets a collider. Runs that do not overlap may have one each at
/// the same time.
class ExemptRadii {
 public:
  ExemptRadii(Actor& actor, ColliderId collider, SlotRange range);
  ExemptRadii(const ExemptRadii&) = delete;
  ExemptRadii& operator=(const ExemptRadii&) = delete;
  ~ExemptRadii();

  /// By slot.
  const float* data() const { return (slots_.empty() ? actor_.contact_radii() : actor_.masked_radii).data(); }

 private:
  Actor& actor_;
  std::span<const std::uint32_t> slots_;
};

}  // namespace supple
