// The energy that a held cloth or softbody takes from a body that works it.
//
// Particles are too light beside such a body for any damping of theirs to stop it. Real fabric loses a share of the
// work that strains it, so a body's bouncing and rolling are resisted in proportion to its load. A swing, which strains
// it little, loses far less.
#pragma once

#include <array>

#include "body_slots.h"

namespace supple {

class Hysteresis {
 public:
  /// One particle's load on the body, kg·m, and the velocity of what holds that particle's actor.
  void add(Vec3 load, Vec3 bearer_velocity);
  /// With the move that the body would make without it. Returns whether it resists at all.
  bool set(const Body& body, const BodySlots& slots, const Screw& move, float substep);
  /// To the lower half of the system for that move.
  void add_to(std::array<std::array<double, 6>, 6>& matrix, std::array<double, 6>& right) const;

 private:
  Vec3 load_;
  Vec3 bearer_velocity_;
  Vec3 resistance_;
  Vec3 turn_;
  float rolling_drag_ = 0;
};

}  // namespace supple
