// Measures tethers, for cooking and for actors that tether to whatever holds them.
#pragma once

#include <span>

#include "cooked_data.h"

namespace supple {

TetherSet measure_tethers(const CookedData& data, std::span<const std::uint32_t> anchors);

}  // namespace supple
