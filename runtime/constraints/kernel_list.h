// Every file that holds a kernel. Each has two parts: plain data behind an include guard, and the kernel, which
// kernels.cpp compiles once for each instruction set by including this list again with SUPPLE_KERNELS defined.
#include "aerodynamic.h"
#include "bend.h"
#include "distance.h"
#include "face.h"
#include "forces.h"
#include "integration.h"
#include "pin.h"
#include "plane_contact.h"
#include "stitch.h"
#include "tether.h"
#include "volume.h"

// It runs the kernels above.
#include "bundle.h"
