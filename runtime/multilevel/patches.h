// A patch is a node with its neighbours. An affine map is fitted to them, and its strain stands for the cloth's there.
#pragma once

#include "coarsening.h"

namespace supple::multilevel {

/// What a node adds to each column of its patch's deformation gradient.
struct Gradient {
  std::uint32_t node = 0;
  double u = 0;
  double v = 0;
};

/// All in the units of `PatchLaw`, but for the area.
struct Patch {
  float area = 0;
  float most_stiffness = 0;  ///< That it can have and stay stable. Zero for a patch that is not used.
  float finer_levels = 0;    ///< The same for those below it, added up.
  float particle_mass = 0;
  float compliance = 0;
  /// Its compliance along u is these times those of the warp, the weft and shear.
  Vec3 mix = {1, 0, 0};
  /// Whether u and v follow the threads. If so v is the weft, and otherwise it has only the stiffness of shear.
  bool follows_threads = false;
};

struct Patches {
  std::vector<Patch> list;      ///< By node.
  Buckets<Gradient> gradients;  ///< Each starts with its own node.
};

Patches fit_patches(const NodeGraph& graph, const NodeGraph& finer);

}  // namespace supple::multilevel
