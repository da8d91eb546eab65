#include "island_finder.h"

#include <algorithm>

#include "attachment.h"
#include "weather.h"

namespace supple {
namespace {

// An actor is given room to go this much faster than in the last step.
constexpr float speed_up = 1.5F;
constexpr float speed_gain = 1;  // m/s

WorldBox place_of(const Actor& actor) { return WorldBox::of(grown(actor.reach, actor.largest_radius), actor.origin); }

}  // namespace

void IslandFinder::add(Actor& actor) {
  actor.reach = actor.bounds;
  actor.place = place_of(actor);
  grid_.insert(actor.id.index, actor.place, true);
  order_.push_back(&actor);
  sorted_ = false;
}

void IslandFinder::remove(Actor& actor) {
  wake_in(actor.place, actor.filter);
  grid_.remove(actor.id.index);
  std::erase(order_, &actor);
}

void IslandFinder::set_reach(Actor& actor, const Box& reach) {
  actor.reach = reach;
  actor.place = place_of(actor);
  grid_.move(actor.id.index, actor.place, true);
}

void IslandFinder::relocate(Actor& actor) {
  wake_in(actor.place, actor.filter);
  set_reach(actor, actor.bounds);
}

void IslandFinder::wake_in(const WorldBox& box, Filter filter, float travel) const {
  for_each_in(box, [&](Actor& actor) {
    if (!actor.filter.meets(filter)) return;
    actor.wake();
    actor.travel = std::max(actor.travel, travel);
  });
}

void IslandFinder::plan(const StepContext& context, Actor& actor) {
  float travel = actor.travel + actor.speed_given * context.step;
  const Wind& wind = context.settings.wind;
  if (actor.constraints().aerodynamic)
    travel = std::max(travel, (length(wind.velocity) + wind.gust) * context.step / speed_up);
  for (const ForceZone& zone : context.zones) {
    const float speed = std::abs(zone.strength) * (zone.effect == ZoneEffect::wind ? 1 : context.step);
    if (reaches(zone, actor)) travel += speed * context.step / speed_up;
  }
  for (const Attachment* attachment : actor.attachments) travel = std::max(travel, attachment->travel());
  set_reach(actor,
            grown(actor.bounds,
                  travel * speed_up + (speed_gain + length(context.settings.gravity) * context.step) * context.step));
}

void IslandFinder::flood(const StepContext& context, Actor& seed, Island& island) {
  const bool touching = context.settings[ConstraintType::particle_collision].enabled;
  const auto take = [&](Actor& actor) {
    if (std::exchange(actor.stamp, stamp_) != stamp_) found_.push_back(&actor);
  };
  found_.clear();
  take(seed);
  island.sewings.clear();
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t next = 0; next < found_.size(); ++next) {
    Actor& actor = *found_[next];
    for (Sewing* sewing : actor.sewings) {
      if (sewing->actors[0] == &actor) island.sewings.push_back(sewing);
      for (Actor* end : sewing->actors) take(*end);
    }
    if (actor.state.paused) continue;
    if (actor.state.asleep) {
      actor.wake();
      plan(context, actor);
    }
    if (!touching) continue;
    for_each_in(actor.place, [&](Actor& other) {
      // A sleeping actor's box can grow into another island when it wakes. That pair waits for the next step.
      if (!other.state.paused && actor.filter.meets(other.filter)) take(other);
    });
  }
  std::erase_if(found_, [](const Actor* actor) { return actor->state.paused; });
  std::ranges::sort(found_, {}, [](const Actor* actor) { return actor->id.index; });
  std::ranges::sort(island.sewings, {}, &Sewing::index);
  island.actors = found_;
  island.tiles.clear();
  island.particle_count = 0;
  for (Actor* actor : found_) {
    island.particle_count += actor->data().size();
    for (std::uint32_t tile = 0; tile < actor->data().tile_count(); ++tile) island.tiles.push_back({actor, tile});
  }
}

std::span<Island> IslandFinder::find(const StepContext& context) {
  if (!std::exchange(sorted_, true)) {
    std::stable_sort(order_.begin(), order_.end(),
                     [](const Actor* a, const Actor* b) { return std::less()(&a->data(), &b->data()); });
  }
  const auto runs = [](const Actor* actor) { return !actor->state.paused && !actor->state.asleep; };
  ++stamp_;
  for (Actor* actor : order_) {
    if (runs(actor)) plan(context, *actor);
  }
  std::size_t count = 0;
  for (Actor* actor : order_) {
    if (!runs(actor) || actor->stamp == stamp_) continue;
    if (count == islands_.size()) islands_.emplace_back();
    flood(context, *actor, islands_[count]);
    for (Actor* member : islands_[count].actors) member->island = count;
    ++count;
  }
  grid_.update(nullptr);
  return std::span(islands_).first(count);
}

bool IslandFinder::catch_up(const StepContext& context, std::span<const Island> islands) {
  found_.clear();
  for (const Island& island : islands) {
    for (Actor* actor : island.actors) {
      const std::optional<Motion> motion = actor->motion();
      if (!motion || contains(actor->reach, motion->bounds())) continue;
      actor->travel = std::max(actor->travel, motion->travel());
      set_reach(*actor, merged(actor->reach, motion->bounds()));
      found_.push_back(actor);
    }
  }
  bool strayed = false;
  for (const Actor* actor : found_) {
    for_each_in(actor->place, [&](const Actor& other) {
      const bool together = other.stamp == stamp_ && other.island == actor->island;
      strayed = strayed || (!together && !other.state.paused && actor->filter.meets(other.filter));
    });
  }
  return strayed && context.settings[ConstraintType::particle_collision].enabled;
}

}  // namespace supple
