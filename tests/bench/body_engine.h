// One scene of rigid bodies, as Supple and its peers each simulate it. Nothing sleeps, and nothing is damped.
#pragma once

#include "engine.h"

namespace supple::bench {

/// Bodies of 1 kg on a floor, all with a friction of 0.5.
struct BodyScene {
  /// Balls of this radius, or else cubes of twice this side.
  float size = 0.5F;
  bool cubes = false;
  std::vector<Vec3> places;
  /// If positive, four walls stand this far from the origin.
  float walls = 0;
  /// Ball joints, each midway between two bodies, or with `no_index` from the first to the world just above it.
  std::vector<std::array<std::uint32_t, 2>> joints;

  Vec3 anchor_of(std::array<std::uint32_t, 2> joint) const {
    return joint[1] == no_index ? places[joint[0]] + Vec3{0, size, 0} : (places[joint[0]] + places[joint[1]]) / 2;
  }
};

/// What a peer is given to reach an accuracy. The default is the peer's own.
struct Effort {
  int steps = 1;
  int iterations = 10;
  /// Whether it corrects every overlap, and not only those past its usual allowance.
  bool strict = false;
};

std::unique_ptr<Engine> make_supple(const BodyScene& scene, int threads);
std::unique_ptr<Engine> make_bullet(const BodyScene& scene, Effort effort);
std::unique_ptr<Engine> make_jolt(const BodyScene& scene, Effort effort);

}  // namespace supple::bench
