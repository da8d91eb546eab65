// Notices an island that has gained energy from nothing.
#pragma once

#include "island.h"

namespace supple {

/// For a step that has run and is not yet finished. It looks only after a sudden gain of speed, and gives the benefit
/// of the doubt to an island that is driven in any way, or is only a pile of bodies.
bool has_gained_energy(const StepContext& context, const Island& island);

}  // namespace supple
