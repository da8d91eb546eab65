// The kernels of softbodies and skins, and `fill_table`, which lists them for one number type.
// It has no guard, since it is included once for each instruction set.
HWY_BEFORE_NAMESPACE();
#define SUPPLE_KERNELS
#include "blend.h"
#include "limb_culling.h"
#include "shape_matching.h"
#include "skin.h"

// It uses the matrices of shape matching.
#include "dent.h"
#undef SUPPLE_KERNELS
HWY_AFTER_NAMESPACE();

namespace supple::HWY_NAMESPACE {

template <class R>
void fill_table(SoftKernels& kernels) {
  kernels = {match_shapes<R>,  dent_clusters<R>, for_each_particle<SkinLimits, R>, blend_vertices<R>,
             match_bundled<R>, cull_limbs<R>,    for_each_particle<SkinTracks, R>};
}

}  // namespace supple::HWY_NAMESPACE
