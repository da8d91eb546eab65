// Compiles the kernels of softbodies and skins for each instruction set.
#include "soft_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "soft_kernels.cpp"
#include <hwy/foreach_target.h>

#include "drivers-inl.h"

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

#if HWY_ONCE
#include "isa_choice-inl.h"

namespace supple {

SoftKernels soft_kernels(std::string_view isa) { return table_for<SoftKernels>(isa); }

}  // namespace supple
#endif
