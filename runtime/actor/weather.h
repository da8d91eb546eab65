// Samples the wind and the force zones at an actor's particles.
#pragma once

#include "actor.h"
#include "step_context.h"

namespace supple {

/// Whether any of the actor's particles may be inside the zone.
bool reaches(const ForceZone& zone, const Actor& actor);

/// Visits the zones that reach it, each as strong as the actor feels it.
template <class Visit>
void for_each_zone_on(const StepContext& context, const Actor& actor, Visit&& visit) {
  if (context.zones.empty()) return;
  context.zones.for_each_near(WorldBox::of(actor.bounds, actor.origin), [&](ForceZone zone) {
    if (zone.effect == ZoneEffect::wind) zone.strength *= actor.wind_scale;
    if (reaches(zone, actor)) visit(zone);
  });
}

/// Fills the run's part of `actor.air` and of `actor.accelerations`, where they are not empty.
void sample_weather(const StepContext& context, Actor& actor, SlotRange range);
Gusts gusts_at(const StepContext& context, Actor& actor);

}  // namespace supple
