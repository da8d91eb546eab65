// What the calls that take any actor do when it is a fluid.
#pragma once

#include "solver_state.h"

namespace supple {

void add_fluid(Simulation& world, Actor& actor, const ActorDefinition& definition);
void remove_fluid(Simulation& world, Actor& actor);
/// Takes up the actor's properties.
void update_fluid(Actor& actor);

void push_fluid(Fluid& fluid, Vec3 change);
Result<Particle> fluid_particle(const Fluid& fluid, std::uint32_t particle);
Status set_fluid_particle(Fluid& fluid, std::uint32_t particle, DVec3 position, Vec3 velocity);
/// `back` is the share of the last step to undo.
void read_fluid(const Fluid& fluid, float back, ParticlePositions& out);

}  // namespace supple
