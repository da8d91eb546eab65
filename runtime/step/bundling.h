// Steps small islands on one thread, in bundles where they are alike.
#pragma once

#include <span>
#include <vector>

#include "island.h"
#include "program.h"

namespace supple {

using BundleScratch = std::vector<BundleCell>;

/// How many islands from the front might share a bundle; at least one.
std::size_t count_alike(const StepContext& context, std::span<Island* const> islands);

/// Makes room on every thread, since any may get the group.
void reserve_scratch(std::span<Island* const> group, std::span<BundleScratch> scratches);

/// Takes a group that `count_alike` picked through the program.
void step_group(const StepContext& context, std::span<const Pass> program, std::span<Island* const> group,
                BundleScratch& scratch);

}  // namespace supple
