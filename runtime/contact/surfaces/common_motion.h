// What an island's actors do once surface contact has used up its work: all of them follow one affine map, which is
// the nearest to what they wanted. That may turn, shear and squash them, but it cannot make anything cross.
#pragma once

#include "contact_space.h"

namespace supple {

class CommonMotion {
 public:
  /// Takes the moves that the points want.
  void begin(const ContactSpace& space);
  /// Moves them. Those that a collider has moved since the last call then count for more.
  void apply(ContactSpace& space);

 private:
  struct Wish {
    Vec3 move;
    Vec3 escape;  // The part of that which velocity must not see.
    float weight;
    Vec3 given;
  };

  std::vector<Wish> wishes_;
  double volume_ = 0;  // Half that of the cloth.
};

/// Leaves each free point this share of its move, against the mean of them all.
void hold_back(ContactSpace& space, float share);

}  // namespace supple
