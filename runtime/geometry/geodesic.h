// Distances along a surface.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "supple/geometry/topology.h"
#include "supple/mesh.h"

namespace supple {

struct NearestSource {
  std::uint32_t source = no_index;  ///< An index into the sources; `no_index` if none can be reached.
  float distance = 0;
};

/// Sources that share an edge form a cluster. For each vertex, finds the nearest source in each of the two nearest
/// clusters, nearer first. A distance is never less than the straight line to that source.
std::vector<std::array<NearestSource, 2>> nearest_sources(std::span<const Vec3> points,
                                                          std::span<const Triangle> triangles,
                                                          std::span<const std::uint32_t> sources);

}  // namespace supple
