// Makes a softbody's overlapping clusters.
#pragma once

#include "cooked_data.h"
#include "solid_samples.h"

namespace supple {

/// Needs the slots, rest positions and masses of `data`. `compliances` are the blueprint's map, by slot.
void cook_shape_clusters(const SolidSamples& samples, std::span<const float> compliances, CookedData& data);

}  // namespace supple
