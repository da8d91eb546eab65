#include "renumbering.h"

#include "attachment.h"
#include "pose.h"
#include "stitch_batch.h"

namespace supple {
namespace {

Float4 between(Float4 a, Float4 b, float share) { return a + (b - a) * Float4{share, share, share, 0}; }

Float4 turned_between(Float4 a, Float4 b, float share) {
  return as_float4(normalized(as_quat(a + (b - a) * Float4{share, share, share, share})));
}

// A particle that is new beside an exempt one starts inside the collider too. It is exempt until it has left.
std::vector<std::uint32_t> beside(std::span<const std::uint32_t> old, std::span<const Source> sources, bool heirs) {
  std::vector<std::uint32_t> slots;
  for (std::uint32_t slot = 0; slot < sources.size() && !old.empty(); ++slot) {
    const Source& source = sources[slot];
    if (source.inherits() == heirs &&
        (std::ranges::binary_search(old, source.a) || std::ranges::binary_search(old, source.b)))
      slots.push_back(slot);
  }
  return slots;
}

void renumber_exemptions(Actor& actor, std::span<const Source> sources) {
  for (auto& [collider, slots] : actor.leaving) {
    const std::vector<std::uint32_t> fresh = beside(slots, sources, false);
    slots = beside(slots, sources, true);
    slots.insert(slots.end(), fresh.begin(), fresh.end());
    std::ranges::sort(slots);
  }
  for (Attachment* attachment : actor.attachments) {
    if (attachment->exempt.empty()) continue;
    actor.leaving.emplace_back(attachment->collider, beside(attachment->exempt, sources, false));
    attachment->exempt = beside(attachment->exempt, sources, true);
  }
  actor.exemptions_stale = true;
}

void renumber_strand(const Actor& actor, std::span<const Source> sources, const Buckets<>& heirs) {
  Strand& strand = *actor.strand;
  resample(strand.orientations, sources, turned_between);
  resample(strand.start.orientations, sources, turned_between);
  for (auto* array : {&strand.spins, &strand.last_velocities, &strand.last_spins}) resample(*array, sources, between);
  for (auto* array : {&strand.tensions, &strand.mean_tensions, &strand.stretch_lags})
    resample(*array, sources, [](float /*before*/, float own, float /*share*/) { return own; });
  const auto follow = [&](std::uint32_t& slot) {
    slot = slot < heirs.size() && !heirs[slot].empty() ? heirs[slot][0] : no_index;
  };
  for (RunningWinch& winch : strand.winches) follow(winch.slot);
  for (Strand::Head& head : strand.heads) follow(head.slot);
  for (auto& [key, load, slip] : strand.warm_contacts) {
    follow(key.slot);
    if (key.part == no_index && key.other == actor.id.index) follow(key.feature);
  }
  std::erase_if(strand.warm_contacts,
                [](const WarmContact& warm) { return warm.key.slot == no_index || warm.key.feature == no_index; });
  std::ranges::sort(strand.warm_contacts, {}, &WarmContact::key);
}

void renumber_skin(Skin& skin, std::span<const Source> sources) {
  for (SkinPose* pose : {&skin.from, &skin.to, &skin.wanted}) {
    for (auto* array : {&pose->points, &pose->normals}) resample(*array, sources, between);
  }
  resample(skin.leftovers, sources, [](Vec3 own, Vec3 /*other*/, float /*share*/) { return own; });
  skin.held.clear();
  skin.held_for.reset();
}

}  // namespace

Buckets<> heirs_of(std::span<const Source> sources, std::size_t old_count) {
  return {old_count, [&](const auto& put) {
            for (std::uint32_t slot = 0; slot < sources.size(); ++slot) {
              if (sources[slot].inherits()) put(sources[slot].a, slot);
            }
          }};
}

void renumber(Actor& actor, std::span<const Source> sources) {
  const Buckets<> heirs = heirs_of(sources, actor.positions.size());
  for (auto* array : {&actor.positions, &actor.starts, &actor.velocities}) resample(*array, sources, between);
  for (auto* array : {&actor.previous, &actor.start_velocities}) array->resize(sources.size());
  actor.radii.resize(sources.size());
  actor.kicks.clear();
  actor.supports.clear();
  actor.motions.resize(actor.data().tile_count());
  actor.contacts.assign(actor.data().tile_count(), {});
  actor.holds.assign(sources.size(), 0);
  for (Attachment* attachment : actor.attachments) {
    attachment->renumber(heirs);
    for (const std::uint32_t slot : attachment->slots) actor.holds[slot] += attachment->exact ? 1 : 0;
  }
  for (StitchBatch* stitch_batch : actor.stitch_batches) stitch_batch->renumber(actor, heirs);
  renumber_exemptions(actor, sources);
  if (actor.strand) renumber_strand(actor, sources, heirs);
  if (actor.skin) renumber_skin(*actor.skin, sources);
  actor.own_tethers = {};
  actor.tethers_stale = true;
  ++actor.revision;
  actor.weigh();
  actor.wake();
}

}  // namespace supple
