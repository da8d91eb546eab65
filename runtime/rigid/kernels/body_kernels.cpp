// Compiles the kernels of rigid bodies for each instruction set.
#include "body_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "body_kernels.cpp"
#include <hwy/foreach_target.h>

#include "drivers-inl.h"

// This uses the drivers.
#include "body_table.h"

#if HWY_ONCE
#include "isa_choice-inl.h"

supple::BodyKernels supple::body_kernels(std::string_view isa) { return table_for<BodyKernels>(isa); }
#endif
