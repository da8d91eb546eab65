#include "self_watch.h"

#include <cmath>

#include "cluster_search.h"
#include "packing.h"
#include "stopwatch.h"

namespace supple {
namespace {

// The folds of a cloth that moves by so many edges a second may brush each other unseen, down to a share of their
// thickness. A slower one would sink in and be pushed out again and again.
constexpr float fluttering_speed = 15;
constexpr float closest_share = 0.2F;
// How long a cloth goes on colliding with itself after it last touched, s.
constexpr float hold_if_fluttering = 0.06F;
constexpr float hold_if_slow = 0.5F;
// For each particle. A search that takes more has found a cloth that is crumpled enough to need contact.
constexpr std::int64_t most_work = 1500;

bool is_fluttering(const StepContext& context, const Actor& actor) {
  return actor.travel > fluttering_speed * std::sqrt(actor.coarseness.mean_area) * context.last_step;
}

// The search keeps what one plane cannot part. This follows each pair through the step.
template <class Type>
bool come_close(const SearchScene& scene, Actor& actor, const std::vector<FoundPair<Type>>& pairs) {
  for (std::size_t first = 0; first < pairs.size(); first += block_lanes) {
    Block<Type> block;
    fill_block(block, pairs.size() - first, [&](std::size_t lane) {
      const FoundPair<Type>& pair = pairs[first + lane];
      return Constraint<Type>{pair.slots, {pair.clusters->edge_margin / least_clearance, 0, 0, 3e38F}};
    });
    PairState state{};
    const PairSweep sweep = {.positions = actor.positions.data(), .previous = scene.from, .states = &state};
    if (scene.context.kernels.pairs<Type>().check({&block, 1}, sweep).breaches != 0) return true;
  }
  return false;
}

}  // namespace

void keep_self_contact(const StepContext& context, Actor& actor) {
  actor.self_contact_time = is_fluttering(context, actor) ? hold_if_fluttering : hold_if_slow;
}

bool is_time_to_check(const StepContext& context) {
  return std::floor(2 * context.time) != std::floor(2 * (context.time + double{context.step}));
}

void watch_self_contact(const StepContext& context, Island& island) {
  if (island.actors.empty()) return;
  for (Actor* one : island.actors) one->is_tangled = false;
  Actor& actor = *island.actors[0];
  actor.is_watched = island.actors.size() == 1 && island.pools.empty() && actor.data().type == ActorType::cloth &&
                     actor.uses(ConstraintType::particle_collision) && actor.self_contact_time == 0;
  actor.self_contact_time = std::max(actor.self_contact_time - context.step, 0.0F);
  if (actor.is_watched) actor.types &= ~mask_of(ConstraintType::particle_collision);
}

bool has_missed_self_contact(const StepContext& context, Island& island, WorkerGroup* workers) {
  if (island.actors.size() != 1 || !island.actors[0]->is_watched || island.actors[0]->has_blown_up()) return false;
  const Stopwatch watch(context.profile, StepPart::particle_collision);
  Actor& actor = *island.actors[0];
  if (!actor.self_search) actor.self_search = std::make_shared<ClusterSearch>();
  const bool has_changed = std::exchange(actor.watched_revision, actor.revision) != actor.revision;
  if (has_changed) actor.self_search->reset();
  ContactBody body = ContactBody::of(actor, 0, 0);
  body.meets_itself = true;
  WorkMeter meter(most_work * actor.data().size(), actor.data().size());
  const SearchScene scene = {
      context,
      actor.data().clusters,
      {&body, 1},
      actor.starts.data(),
      actor.positions.data(),
      has_changed || is_time_to_check(context) ? SearchScene::Sought::pairs_and_crossings : SearchScene::Sought::pairs,
      meter,
      workers,
      body.has_surface && is_fluttering(context, actor) ? closest_share : 1};
  std::atomic<bool> meets = false;
  const bool is_whole = actor.self_search->run(scene, [&](std::size_t /*chunk*/, FoundPairs& found) {
    if (!found.of<EdgeTriangle>().empty() || !found.of<PointPoint>().empty() ||
        come_close(scene, actor, found.of<PointTriangle>()) || come_close(scene, actor, found.of<EdgeEdge>()))
      meets = true;
  });
  if (is_whole && !meets) return false;
  keep_self_contact(context, actor);
  return true;
}

}  // namespace supple
