// A contact between a body and something else, as it is kept from step to step.
#pragma once

#include <array>

#include "supple/collider.h"

namespace supple {

struct Body;

/// Where a contact is among the blocks of this step.
struct Lane {
  std::uint32_t colour = no_index;
  std::uint32_t index = 0;  ///< Counting through the colour's blocks.

  explicit operator bool() const { return colour != no_index; }
};

struct Manifold {
  /// What the owner has been given in a substep, to start the next from.
  struct Impulses {
    Vec3 friction;
    Vec3 roll;
    float twist = 0;
    std::array<float, 4> normal{};
  };

  /// Between two balls, or a ball and something that cannot be pushed. It has one point, and no footprint.
  bool is_ball() const { return footprint == no_index; }

  Thing other;
  std::uint16_t part = 0;
  std::uint16_t other_part = 0;
  const Body* partner = nullptr;  ///< Null if the other cannot be pushed.
  Lane lane;
  std::uint32_t footprint = no_index;  ///< Among its owner's.
  std::uint32_t count = 0;
  /// From the other to the owner: in the world for a ball, and otherwise in the other's shape.
  Vec3 normal;
  Impulses impulses;
  /// Its load while the chain solves it in place of its lane, and otherwise zero, N.
  float burden = 0;
  float relieved_for = 0;  ///< How long that has been light, s.
  /// The thickness of a cloth that lies between the two, m, and whether that has been seen in this step.
  float spacer = 0;
  bool spacer_seen = false;
};

/// The points of a manifold.
struct Footprint {
  struct Point {
    Vec3 place;  ///< In the owner's shape.
    /// The gap is this plus how far the point lies from the other shape's origin along the normal.
    double height = 0;
  };

  std::array<Point, 4> points;
  /// The owner's shape in the other's when the points were found, and the margin that they had. While those hold, the
  /// points need not be found again.
  Pose found_at;
  float margin = 0;
};

}  // namespace supple
