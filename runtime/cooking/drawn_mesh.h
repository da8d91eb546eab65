// Cooks the mesh that is drawn: split at UV seams and hard edges, where the simulated one is welded.
#pragma once

#include "supple/geometry/welding.h"
#include "surface_layout.h"

namespace supple {

SurfaceLayout cook_surface(const Mesh& mesh, const WeldedMesh& welded);

}  // namespace supple
