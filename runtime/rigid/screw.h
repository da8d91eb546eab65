// A pair of vectors that says how a body moves.
#pragma once

#include "supple/math.h"

namespace supple {

/// A velocity and a spin in radians a second, or else a move and a turn.
struct Screw {
  Vec3 linear;
  Vec3 angular;

  constexpr Screw operator+(const Screw& b) const { return {linear + b.linear, angular + b.angular}; }
  constexpr Screw operator-(const Screw& b) const { return {linear - b.linear, angular - b.angular}; }
  constexpr Screw operator*(float s) const { return {linear * s, angular * s}; }
  constexpr Vec3 at(Vec3 arm) const { return linear + cross(angular, arm); }
  constexpr bool operator==(const Screw&) const = default;
};

}  // namespace supple
