// The last resort that keeps surfaces from crossing: points that would cross move as one for the substep, so that
// nothing between them changes (Provot 1997).
#pragma once

#include <span>
#include <vector>

#include "contact_space.h"
#include "disjoint_sets.h"

namespace supple {

class ImpactZones {
 public:
  void reset(const ContactSpace& space);
  /// Returns whether that made a zone grow.
  bool join(std::span<const std::uint32_t> points);
  /// Moves each zone with a moving collider or held points if it has any, else with those that a fixed collider holds
  /// up, else with those that any collider has stopped since the last call, else with its centre of mass. Without
  /// `may_escape`, a zone that has sunk into colliders does not try to leave them.
  void move(ContactSpace& space, bool may_escape);

 private:
  enum class Rank : std::uint8_t { outside, joined, moved, stopped, supported, held };
  struct Zone {
    DVec3 momentum;
    DVec3 escape;  // The part of that which velocity must not see.
    double mass = 0;
    Rank rank = Rank::outside;
    std::uint32_t support = no_index;      // A member that a fixed collider holds up.
    const ContactBody* carrier = nullptr;  // A moving collider that is in it.
  };

  void sum_up(const ContactSpace& space);

  DisjointSets sets_;
  std::vector<std::uint32_t> members_;
  std::vector<Rank> ranks_;
  std::vector<Vec3> given_;
  std::vector<Zone> zones_;
};

}  // namespace supple
