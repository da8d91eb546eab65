// Every type of constraint that a blueprint can have. Cooking, the step, bundles, tearing, scaling, saving and the
// GPU's fallback all follow from this list.

// Their kernels, which are included again for each instruction set.
#include "aerodynamic.h"
#include "area.h"
#include "bend.h"
#include "distance.h"
#include "rod.h"
#include "rope_bend.h"
#include "tether.h"
#include "volume.h"
#include "weave.h"

#ifndef SUPPLE_CONSTRAINT_TYPES_H
#define SUPPLE_CONSTRAINT_TYPES_H

#include "aerodynamic_type.h"
#include "area_type.h"
#include "bend_type.h"
#include "chain_type.h"
#include "density_type.h"
#include "distance_type.h"
#include "rod_type.h"
#include "shape_matching_type.h"
#include "skin_type.h"
#include "tether_type.h"
#include "volume_type.h"
#include "weave_type.h"

namespace supple {

/// They are cooked, selected and hashed in this order. A skin holds particles, and tethers go to what is held.
using ConstraintTypes =
    TypeList<ChainType, AerodynamicType, DistanceType, WeaveType, BendType, AreaType, StretchShearType, BendTwistType,
             VolumeType, SkinType, ShapeMatchingType, TetherType, DensityType>;

}  // namespace supple

#endif
