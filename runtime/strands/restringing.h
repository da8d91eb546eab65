// Gives a rope its length again, after its pins have been moved with no time passing.
#pragma once

#include <span>
#include <vector>

#include "actor.h"

namespace supple {

std::vector<float> segment_lengths(const Actor& rope);
/// Between two pins it takes the slack from its sag, or adds it there. If it cannot span them it is evenly stretched.
void restring(Actor& rope, std::span<const float> lengths);

}  // namespace supple
