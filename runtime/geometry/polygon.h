// Cutting polygons into triangles.
#pragma once

#include <span>
#include <vector>

#include "supple/geometry/topology.h"

namespace supple {

/// Appends `points.size() - 2` triangles, as indices into `points`, wound as the polygon is. The polygon may be
/// concave or bent. One that crosses itself is still covered, though not exactly.
void triangulate(std::span<const Vec3> points, std::vector<Triangle>& triangles);

}  // namespace supple
