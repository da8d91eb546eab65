// What snapshots of format 1 held in another way, and how that becomes today's.
#pragma once

#include <map>

#include "component.h"
#include "simulation.h"

namespace supple::format_1 {

/// Each fluid had an `Actor` with no particles, which pointed to it under this tag.
inline constexpr std::uint32_t fluid_tag = 0xa2bdcb73;
using FluidActors = std::map<const Actor*, Fluid*>;
Status move_fluids_out(const FluidActors& fluid_actors, Simulation& world);

/// An actor kept the pairs of surface contact under this tag. They are skipped, and found again in the next step.
inline constexpr std::uint32_t contact_cache_tag = 0x19b58e4f;

/// A world kept its components in the snapshot's `user` bytes.
Status read_components(std::span<const std::byte> user, plugin::ComponentTable& table);

}  // namespace supple::format_1
