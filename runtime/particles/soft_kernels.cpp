// Compiles the kernels of softbodies and skins for each instruction set.
#include "soft_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "soft_kernels.cpp"
#include <hwy/foreach_target.h>

#include "drivers-inl.h"

// This uses the drivers.
#include "soft_table.h"

#if HWY_ONCE
#include "isa_choice-inl.h"

namespace supple {

SoftKernels soft_kernels(std::string_view isa) { return table_for<SoftKernels>(isa); }

}  // namespace supple
#endif
