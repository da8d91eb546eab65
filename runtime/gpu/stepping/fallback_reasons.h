// What keeps an island on the CPU.
#pragma once

#include <string_view>

#include "island.h"

namespace supple::gpu {

/// The reason, as `Whereabouts` gives it, or nothing if the GPU has all that the island needs.
std::string_view fallback_reason(const StepContext& context, const Island& island);

}  // namespace supple::gpu
