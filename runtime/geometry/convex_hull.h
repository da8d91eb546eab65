// The convex hull of points.
#pragma once

#include <span>

#include "supple/geometry/triangle_mesh.h"

namespace supple {

/// Wound outwards, with only the points that it uses. Empty if they all lie in one plane.
TriangleMesh convex_hull(std::span<const Vec3> points);

}  // namespace supple
