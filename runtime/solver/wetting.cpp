#include "wetting.h"

#include "island.h"

namespace supple {
namespace {

// The share of the way to each step's wetness that a particle's mass goes.
constexpr float soaking = 0.5F;

float dry_mass(const Actor& actor, std::size_t slot) {
  return actor.properties.material.density * actor.data().masses[slot];
}

}  // namespace

void Wetting::begin(const StepContext& context, const Island& island) {
  for (Pool* pool : island.pools) pool->begin_step(context);
  membranes_.resize(std::max(membranes_.size(), island.actors.size()));
  for (std::size_t i = 0; i < island.actors.size(); ++i) {
    Actor& actor = *island.actors[i];
    membranes_[i].wetness.assign(actor.positions.size(), 0);
    if (actor.data().type != ActorType::cloth) continue;
    actor.wetness.resize(actor.positions.size());
    for (std::size_t slot = 0; slot < actor.wetness.size(); ++slot) {
      float& inverse_mass = actor.positions[slot].w;
      if (inverse_mass * actor.wetness[slot] > 1) inverse_mass = 1 / actor.wetness[slot];
    }
  }
}

void Wetting::run(const StepContext& context, Island& island, int substep, Team* team) {
  for (std::size_t i = 0; i < island.actors.size(); ++i) {
    Actor& actor = *island.actors[i];
    Membrane& membrane = membranes_[i];
    membrane.origin = actor.origin;
    membrane.triangles = actor.data().triangles;
    membrane.positions = actor.positions;
    membrane.previous = actor.previous;
    membrane.radii = actor.radii;
    membrane.filter = actor.filter;
    membrane.material = actor.properties.material.contact;
    membrane.is_strand = actor.data().is_strand();
  }
  const std::size_t met = context.settings[ConstraintType::particle_collision].enabled ? island.actors.size() : 0;
  const Surroundings surroundings = {island.bodies, &island.group.slots, std::span(membranes_).first(met)};
  for (Pool* pool : island.pools) pool->run_substep(context, substep, surroundings, team);

  const Vec3 fall = context.settings.gravity * (context.substep * context.substep);
  for (Actor* actor : island.actors) {
    for (std::size_t slot = 0; slot < actor->wetness.size(); ++slot) {
      const float own_share = dry_mass(*actor, slot) * actor->positions[slot].w;
      if (own_share > 0 && actor->wetness[slot] > dry_mass(*actor, slot))
        actor->previous[slot] = actor->previous[slot] + with_w(fall * (1 - own_share), 0);
    }
  }
}

void Wetting::rewind(const Island& island) {
  for (Pool* pool : island.pools) pool->rewind();
  for (Actor* actor : island.actors) {
    if (!actor->wetness.empty()) actor->weigh();
  }
}

void Wetting::finish(const StepContext& context, const Island& island, Team* team) {
  for (Pool* pool : island.pools) pool->finish_step(context, team);
  for (std::size_t i = 0; i < island.actors.size(); ++i) {
    Actor& actor = *island.actors[i];
    if (actor.wetness.empty()) continue;
    actor.weigh();
    for (std::size_t slot = 0; slot < actor.wetness.size(); ++slot) {
      const float mean = membranes_[i].wetness[slot] / static_cast<float>(context.settings.substeps);
      if (std::isfinite(mean)) actor.wetness[slot] += (mean - actor.wetness[slot]) * soaking;
    }
  }
}

}  // namespace supple
