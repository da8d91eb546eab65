#include "weather.h"

#include <algorithm>

#include "air.h"
#include "part_sweep.h"
#include "supple/geometry/bounds.h"

namespace supple {

Gusts gusts_at(const StepContext& context, Actor& actor) {
  return {actor.positions.data(), actor.air.data(), gust_waves(context, actor.origin, actor.exposure())};
}

bool reaches(const ForceZone& zone, const Actor& actor) {
  return squared_distance(actor.bounds, narrow(zone.position - actor.origin)) <= zone.radius * zone.radius;
}

void sample_weather(const StepContext& context, Actor& actor, SlotRange range) {
  if (!actor.air.empty()) {
    std::fill(&actor.air[range.first], actor.air.data() + range.end,
              with_w(context.settings.wind.velocity * actor.exposure(), 0));
    if (context.settings.wind.gust > 0) context.kernels.apply(gusts_at(context, actor), range);
  }
  if (!actor.accelerations.empty()) {
    std::fill(&actor.accelerations[range.first], actor.accelerations.data() + range.end, Float4{});
  }
  for_each_zone_on(context, actor, [&](const ForceZone& zone) {
    std::vector<Float4>& field = zone.effect == ZoneEffect::wind ? actor.air : actor.accelerations;
    if (!field.empty())
      context.kernels.apply(zone_field(zone, actor.origin, actor.positions.data(), field.data()), range);
  });
}

}  // namespace supple
