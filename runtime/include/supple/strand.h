// What game code does to ropes and rods while they run, and to anything that can be cut. A *strand* is either, and a
// *distance* along one is in metres of its unstretched length, from its start and on through every piece.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "supple/handle.h"
#include "supple/math.h"

namespace supple {

/// Makes new rope at one particle, or takes it away there. The rope that follows the particle is fed, or at the end of
/// a piece the rope before it. Reeling in stops short of the next end, attachment, stitch or winch.
struct Winch {
  std::string group = "start";  ///< Its first particle.
  std::optional<float> at;      ///< If set, takes the place of `group`: the particle nearest to this distance.
  float speed = 0;              ///< m/s. It pays out if positive, and zero stops it.
  /// If set, it runs whichever way brings the whole strand to this length, m, and stops there.
  std::optional<float> length;
  float acceleration = 2;  ///< m/s². A load feels this as it does gravity.
  float max_force = 1e6F;  ///< With a chain, it stalls at this tension, N.
};

/// Bends a rod's rest shape away from that of its path.
struct Steering {
  /// Degrees for each metre, about the X, Y and Z of the rod's frames. Z twists.
  Vec3 curvature;
  /// The distances between which it applies. The rest keeps what it had.
  float from = 0;
  float to = 1e9F;
};

struct StrandState {
  float rest_length = 0;  ///< m
  float length = 0;       ///< As it is stretched now.
  float tension = 0;      ///< The greatest, N.
  std::uint32_t particles = 0;
  std::uint32_t pieces = 0;
};

struct StrandSample {
  /// Z points along it. A rod's X and Y turn with its material; a rope's twist as little as they can.
  Pose pose;
  Vec3 velocity;
  float radius = 0;
  /// N. With `chain` it is the mean over the last step, and otherwise what the next substep would carry.
  float tension = 0;
};

/// A triangle in the world, such as the one that a sword has swept through in a frame.
struct Blade {
  std::array<DVec3, 3> corners;
};

/// A particle has become two.
struct TearEvent {
  ActorId actor;
  DVec3 position;
  /// What it carried: N, or for cloth N/m. Zero for a cut.
  float force = 0;
};

}  // namespace supple
