// Adds, removes and splits the particles of a rope or a rod, between steps. A segment is named by the slot of its end.
#pragma once

#include "actor.h"

namespace supple {

/// Puts a particle at each of these shares of the segment, which must rise. Returns the slot of the first.
std::uint32_t divide_segment(Actor& actor, std::uint32_t segment, std::span<const float> shares);
/// Makes one segment of those round a run of particles, none of which may be an end or the first or last of a loop.
void remove_particles(Actor& actor, SlotRange run);
/// Gives each of its two segments a particle of its own.
void split_particle(Actor& actor, std::uint32_t slot);

/// Sets the frame of each particle. `points` are its positions, `back` of a step ago.
void frames_of(const Actor& actor, std::span<const Vec3> points, float back, std::span<StrandPoint> out);

}  // namespace supple
