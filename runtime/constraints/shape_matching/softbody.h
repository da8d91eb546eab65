// What happens to a softbody after each step.
#pragma once

#include <span>

#include "shape_matching_type.h"

namespace supple {

/// Rocking and rolling work the material too, but are nearly rigid. They get this share of the damping while something
/// bears the body's weight.
inline constexpr float rocking_share = 0.4F;

std::span<const Block<ShapeCluster>> clusters_of(const Actor& actor);
/// Damps its wobbling, and lets it yield.
void finish_softbody(const StepContext& context, Actor& actor);

}  // namespace supple
