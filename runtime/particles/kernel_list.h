// Every file that holds a kernel for particles. Each has two parts: plain data behind an include guard, and the kernel,
// which kernels.cpp compiles once for each instruction set by including this list again with SUPPLE_KERNELS defined.
#include "cholesky.h"
#include "coarse.h"
#include "constraint_types.h"
#include "face.h"
#include "forces.h"
#include "integration.h"
#include "pair_geometry.h"
#include "pin.h"
#include "point_copies.h"
#include "primitives.h"
#include "segment_lag.h"
#include "stitch.h"

// These use kernels from above.
#include "pair_contact.h"
#include "staging.h"
#include "swept_boxes.h"

// And these use those.
#include "bundle.h"
#include "collider_contact.h"
#include "pair_finding.h"
#include "point_paths.h"
