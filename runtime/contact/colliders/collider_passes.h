// Keeps an actor's particles out of colliders.
#pragma once

#include "actor.h"
#include "step_context.h"

namespace supple {

/// Of an error, the share that a constraint type's iterations remove; zero if it is off.
float share_solved(const ConstraintSettings& settings);
ContactResponse response_between(const StepContext& context, const Actor& actor, const ContactMaterial& other);

/// At the start of a step: finds what lies in the actor's reach.
void find_colliders(const StepContext& context, Actor& actor, std::uint32_t tile);
/// Searches again first, if the tile has outrun its reach. It may be called more than once in a substep.
void touch_colliders(const StepContext& context, Actor& actor, std::uint32_t tile, int substep, bool first_call);
/// After the last contact of a substep: makes velocities see bounces, and not escapes.
void apply_kicks(Actor& actor, std::uint32_t tile);
/// At the end of a step: adds what the tiles felt to `actor.touches`.
void collect_touches(const StepContext& context, Actor& actor);

/// The box that a tile must have searched, for particles within `box`.
Box contact_reach(const Actor& actor, const Box& box);

}  // namespace supple
