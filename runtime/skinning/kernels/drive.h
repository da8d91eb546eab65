// How a drawn mesh follows particles that are not its vertices. Cooking makes it and surfaces read it.
#pragma once

#include <vector>

#include "blend.h"
#include "supple/geometry/buckets.h"

namespace supple {

/// Each driver is a particle with a frame: two axes that are sums over its neighbours, and their unit normal. One with
/// no spokes takes the particle's orientation instead.
struct Drive {
  struct Driver {
    std::uint32_t particle = 0;
    Transform to_frame;  ///< From the blueprint's space to its frame at rest.
  };
  struct Spoke {
    std::uint32_t particle = 0;
    Vec2 mix;  ///< How much the way to that particle adds to each axis.
  };

  bool empty() const { return drivers.empty(); }

  std::vector<Driver> drivers;
  Buckets<Spoke> spokes;
  /// By drawn vertex.
  std::vector<Influences> influences;
  std::vector<Block<Blend>> blends;
};

inline Transform frame_of(std::uint32_t particle, std::span<const Drive::Spoke> spokes, std::span<const Vec3> points) {
  Vec3 u;
  Vec3 v;
  for (const auto& [other, mix] : spokes) {
    u += (points[other] - points[particle]) * mix.x;
    v += (points[other] - points[particle]) * mix.y;
  }
  return {{u, v, normalized(cross(u, v))}, points[particle]};
}

}  // namespace supple
