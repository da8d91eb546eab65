// Measures tethers, for cooking and for actors that tether to whatever holds them.
#pragma once

#include <span>

#include "tether.h"
#include "topology.h"

namespace supple {

TetherSet measure_tethers(std::span<const Vec3> rest, std::span<const Triangle> triangles,
                          std::span<const std::uint32_t> anchors);

}  // namespace supple
