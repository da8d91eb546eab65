#include "weather.h"

#include <algorithm>

#include "bounds.h"
#include "part_sweep.h"

namespace supple {
namespace {

struct GustShape {
  DVec3 heading;   // Cycles for each `gust_size`.
  double tempo;    // Cycles for each `gust_period`. No two are in a simple ratio, so the pattern does not repeat.
  Vec3 direction;  // Along each axis the three add up to one.
};

constexpr std::array<GustShape, 3> gust_shapes = {{
    {{0.80, 0.10, 0.59}, 1.0, {0.55F, 0.20F, -0.35F}},
    {{-0.93, 0.71, 1.31}, 2.236, {0.25F, -0.35F, 0.45F}},
    {{2.41, -1.73, -0.87}, 4.123, {-0.20F, 0.45F, 0.20F}},
}};

}  // namespace

Gusts gusts_at(const StepContext& context, Actor& actor) {
  const Wind& wind = context.settings.wind;
  Gusts gusts = {actor.positions.data(), actor.air.data(), {}};
  for (std::size_t i = 0; i < gust_shapes.size(); ++i) {
    const DVec3 per_metre = gust_shapes[i].heading / double{wind.gust_size};
    const double cycles = dot(actor.origin, per_metre) - context.time * gust_shapes[i].tempo / double{wind.gust_period};
    gusts.waves[i] = {narrow(per_metre), static_cast<float>(cycles - std::floor(cycles)),
                      gust_shapes[i].direction * (wind.gust * actor.exposure())};
  }
  return gusts;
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
