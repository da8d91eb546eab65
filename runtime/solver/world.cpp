#include "world.h"

#include <algorithm>

#include "disjoint_sets.h"
#include "float_mode.h"
#include "island_step.h"

namespace supple {
namespace {

// Below this many particle-substeps, waking another thread costs more than it saves.
constexpr std::size_t least_shared_work = 10000;

}  // namespace

void World::set_settings(const SolverSettings& settings) {
  settings_ = settings;
  program_ = write_program(settings);
  wake_all();
}

void World::wake_all() {
  actors.for_each([](ActorId /*id*/, Actor& actor) { actor.wake(); });
}

void World::find_islands() {
  DisjointSets sets(actors.slot_count());
  sewings.for_each(
      [&](StitchId /*id*/, const Sewing& sewing) { sets.join(sewing.actors[0]->index, sewing.actors[1]->index); });
  islands_.assign(actors.slot_count(), {});
  actors.for_each([&](ActorId id, Actor& actor) {
    if (actor.state.paused) return;
    Island& island = islands_[sets.find(id.index)];
    island.actors.push_back(&actor);
    island.particle_count += actor.data().size();
    for (std::uint32_t tile = 0; tile < actor.data().tile_count(); ++tile) island.tiles.push_back({&actor, tile});
  });
  sewings.for_each([&](StitchId /*id*/, Sewing& sewing) {
    islands_[sets.find(sewing.actors[0]->index)].sewings.push_back(&sewing);
  });
  std::erase_if(islands_, [](const Island& island) { return island.actors.empty(); });
  // Instances of one blueprint come together, to be bundled.
  std::stable_sort(islands_.begin(), islands_.end(), [](const Island& a, const Island& b) {
    return std::less()(&a.actors[0]->data(), &b.actors[0]->data());
  });
  awake_.reserve(islands_.size());
  groups_.reserve(islands_.size());
}

void World::step(float progress) {
  const FloatMode mode;
  if (std::exchange(islands_stale_, false)) find_islands();
  if (std::exchange(lists_stale_, false)) {
    zone_list_.clear();
    collider_list_.clear();
    zones.for_each([&](ZoneId /*id*/, const ForceZone& zone) { zone_list_.push_back(zone); });
    colliders.for_each(
        [&](ColliderId /*id*/, const ColliderDefinition& collider) { collider_list_.push_back(collider); });
  }
  const float step = 1 / settings_.rate;
  step_islands({kernels, settings_, zone_list_, collider_list_, time_, step,
                step / static_cast<float>(settings_.substeps), progress});
  team.dismiss();
  time_ += 1 / double{settings_.rate};
}

// An island that would unbalance the threads is shared among them, tile by tile. The rest go to one thread each, and
// run all their substeps while they are in its cache. The choice changes no result.
void World::step_islands(const StepContext& context) {
  awake_.clear();
  std::size_t total = 0;
  for (Island& island : islands_) {
    if (std::all_of(island.actors.begin(), island.actors.end(), [](const Actor* a) { return a->state.asleep; }))
      continue;
    awake_.push_back(&island);
    total += island.particle_count;
  }
  const bool threaded = total * static_cast<std::size_t>(settings_.substeps) >= least_shared_work;
  const auto threads = static_cast<std::size_t>(team.size());
  std::erase_if(awake_, [&](Island* island) {
    if (!threaded || island->tiles.size() == 1 || island->particle_count * 4 * threads <= total) return false;
    begin_island(context, *island);
    run_program(context, program_, *island, &team);
    finish_island(context, *island);
    return true;
  });

  groups_.clear();
  for (std::span<Island* const> left = awake_; !left.empty(); left = left.subspan(groups_.back().size())) {
    groups_.push_back(left.first(count_alike(context, left)));
  }
  scratch_.resize(threads);
  for (const auto& group : groups_) reserve_scratch(group, scratch_);
  const auto step = [&](std::uint32_t group, std::size_t member) {
    step_group(context, program_, groups_[group], scratch_[member]);
  };
  team.for_each(static_cast<std::uint32_t>(groups_.size()), step, threaded);
}

std::uint64_t World::hash() const {
  Hasher hasher;
  hasher.add(time_);
  actors.for_each([&](ActorId /*id*/, const Actor& actor) { actor.add_to(hasher); });
  attachments.for_each([&](AttachmentId /*id*/, const Attachment& attachment) {
    hasher.add(attachment.pose);
    hasher.add(with_w(attachment.state.force, attachment.state.broken ? 1.0F : 0.0F));
  });
  sewings.for_each([&](StitchId /*id*/, const Sewing& sewing) { hasher.add(sewing.closed); });
  return hasher.value();
}

}  // namespace supple
