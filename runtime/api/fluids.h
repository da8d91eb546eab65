// What the calls that take any actor do when it is a fluid.
#pragma once

#include "solver_state.h"

namespace supple {

ActorId add_fluid(Simulation& world, const Cooked& cooked, const ActorDefinition& definition);
void remove_fluid(Simulation& world, Fluid& fluid);
Status set_fluid_properties(const Simulation& world, Fluid& fluid, const ActorProperties& properties);
Status replace_fluid(const Simulation& world, Fluid& fluid, const Cooked& cooked);

void push_fluid(const Simulation& world, Fluid& fluid, Vec3 change);
Result<Particle> fluid_particle(const Fluid& fluid, std::uint32_t particle);
Status set_fluid_particle(const Simulation& world, Fluid& fluid, std::uint32_t particle, DVec3 position, Vec3 velocity);
/// `back` is the share of the last step to undo.
void read_fluid(const Fluid& fluid, float back, ParticlePositions& out);

}  // namespace supple
