// The coarse cloth that is simulated in place of a fine mesh.
#pragma once

#include "supple/blueprint.h"
#include "supple/geometry/welding.h"

namespace supple {

/// The artist's, or one made to match `fine`, which has been scaled by `scale` to metres. So has the result.
Result<WeldedMesh> cook_proxy(const Proxy& proxy, const WeldedMesh& fine, float scale);

/// For each point, the nearest corner of the coarse triangle that is nearest to it.
std::vector<std::uint32_t> nearest_corners(const WeldedMesh& coarse, std::span<const Vec3> points);

}  // namespace supple
