// What must hold of actors, and of what holds and joins them. Their broad phase is made again here.
#include "changed_properties.h"
#include "checks.h"
#include "members.h"
#include "strand_layout.h"

namespace supple {
namespace {

Status check_running_winch(const RunningWinch& winch, const Actor& actor) {
  SUPPLE_TRY(validate(Winch{{}, {}, winch.wanted_speed, winch.length, winch.acceleration, winch.max_force}));
  SUPPLE_NEED("a winch", winch.slot < actor.data().size() && actor.data().type != ActorType::bones &&
                             std::abs(winch.speed) <= 101);
  return {};
}

Status check_strand_state(const Actor& actor) {
  const Strand& strand = *actor.strand;
  const CookedData& data = actor.data();
  SUPPLE_NEED("a strand's frames", have_size(data.is_oriented() ? data.size() : 0, strand.orientations, strand.spins,
                                             strand.start.orientations));
  SUPPLE_NEED("a strand's tensions",
              are_empty_or_have_size(data.size(), strand.tensions, strand.mean_tensions, strand.root_holds,
                                     strand.last_velocities, strand.last_spins, strand.stretch_lags));
  for (const RunningWinch& winch : strand.winches) SUPPLE_TRY(check_running_winch(winch, actor));
  std::size_t heads = 0;
  for (std::uint32_t slot = 0; slot < data.size() && !data.is_oriented(); ++slot) {
    if (slot != 0 && data.links[slot].has_segment()) continue;
    SUPPLE_NEED("a rope's pieces", heads < strand.heads.size() && strand.heads[heads].slot == slot);
    ++heads;
  }
  SUPPLE_NEED("a rope's pieces", heads == strand.heads.size());
  return {};
}

Status check_particles(const Actor& actor) {
  const CookedData& data = actor.data();
  const std::uint32_t count = data.size();
  SUPPLE_NEED("the sizes of an actor's arrays",
              have_size(count, actor.positions, actor.velocities, actor.starts, actor.radii) &&
                  are_empty_or_have_size(count, actor.guard_radii, actor.kicks) &&
                  actor.wetness.size() <= (data.type == ActorType::cloth ? count : 0) &&
                  actor.contacts.size() == data.tile_count());
  SUPPLE_NEED("an actor's particles", are_within(actor.positions, far_limit) && are_within(actor.starts, far_limit) &&
                                          holds_for_all(actor.positions, [](Float4 p) { return p.w >= 0; }));
  SUPPLE_NEED("an actor's radii", is_within(actor.largest_radius, 0, far_limit) &&
                                      are_within(actor.radii, 0, actor.largest_radius) &&
                                      are_within(actor.guard_radii, 0, actor.largest_radius));
  SUPPLE_NEED("an actor's place", is_within(actor.origin, far_limit) && is_within(actor.travel, 0, far_limit) &&
                                      is_within(actor.speed_given, 0, far_limit));
  SUPPLE_NEED("an actor's place", count == 0 || (is_box(actor.bounds, far_limit) && is_box(actor.swept_bounds, 1e30) &&
                                                 is_box(actor.place, 1e30) && is_box(actor.fat_bounds, 1e30)));
  for (const Actor::Exemption& exemption : actor.exemptions)
    SUPPLE_NEED("an actor's exemptions", actor.exemptions_stale || (are_below(exemption.slots, count) &&
                                                                    std::ranges::is_sorted(exemption.slots)));
  for (const auto& [collider, slots] : actor.leaving) SUPPLE_NEED("an actor's exemptions", are_below(slots, count));
  for (const TileContacts& tile : actor.contacts)
    SUPPLE_NEED("an actor's contacts", tile.near.empty() || !actor.kicks.empty());
  return {};
}

// The first release kept a radius for every particle and each collider.
void list_exempt_slots(Actor& actor) {
  for (Actor::Exemption& exemption : actor.exemptions) {
    const std::vector<float> radii = std::exchange(exemption.radii, {});
    for (std::uint32_t slot = 0; slot < radii.size(); ++slot) {
      if (radii[slot] < 0) exemption.slots.push_back(slot);
    }
  }
  std::ranges::sort(actor.exemptions, {}, &Actor::Exemption::key);
}

Status check_vehicle(const MovingFrame& frame) {
  SUPPLE_NEED("an actor's vehicle", is_pose(frame.from) && is_pose(frame.pose) && is_pose(frame.target) &&
                                        is_pose(frame.left_at.value_or(Pose{})) &&
                                        is_within(frame.drift.velocity, far_limit) && frame.drift.seconds > 0);
  return validate(exposure_field, frame.exposure);
}

Status check_actor(ActorId id, Actor& actor) {
  const CookedData& data = actor.data();
  SUPPLE_NEED("an actor's blueprint", !data.tile_starts.empty());
  actor.id = id;
  list_exempt_slots(actor);
  actor.holds.resize(data.size());
  actor.coarseness = Coarseness::of(data);
  SUPPLE_TRY(validate_changed_properties(data, actor.properties));
  SUPPLE_TRY(check_detail(actor.detail, actor.skin != nullptr));
  SUPPLE_NEED("an actor's kind", (actor.strand != nullptr) == data.is_strand() &&
                                     (actor.softbody != nullptr) == (data.type == ActorType::softbody) &&
                                     (actor.skin != nullptr) == !data.skin.vertices.empty() &&
                                     data.type != ActorType::fluid);
  SUPPLE_NEED("an actor's kind", (!actor.uniforms.rod || data.is_oriented()) &&
                                     (!actor.uniforms.distance || data.properties.constraints.distance) &&
                                     (!actor.uniforms.weave || data.properties.constraints.weave));
  SUPPLE_TRY(check_particles(actor));
  SUPPLE_TRY(validate(wind_scale_field, actor.wind_scale));
  SUPPLE_NEED("an actor's rest", !actor.state.resting || actor.is_halted());
  SUPPLE_NEED("an actor's timers", is_within(actor.settling_time, 0, time_to_settle) &&
                                       is_within(actor.loaded_time, 0, 60) &&
                                       is_within(actor.self_contact_time, 0, 60) &&
                                       is_within(actor.mending_time, 0, multilevel::time_to_mend));
  if (actor.frame) SUPPLE_TRY(check_vehicle(*actor.frame));
  if (actor.strand) SUPPLE_TRY(check_strand_state(actor));
  Status status;
  actor.for_each_part([&](const auto& part) {
    if (status) status = part.check_state(actor);
  });
  return status;
}

}  // namespace

struct Saved::ActorCheck {
  Status check_gripping(Attachment& held) {
    Actor& actor = *held.actor;
    const CookedData& data = actor.data();
    const std::size_t count = held.slots.size();
    SUPPLE_NEED("an attachment's particles", are_below(held.slots, data.size()) &&
                                                 are_below(held.exempt, data.size()) && held.offsets_.size() == count &&
                                                 are_within(held.offsets_, far_limit) &&
                                                 held.turns_.size() == (data.is_oriented() ? count : 0));
    if (held.slides && !held.state.broken) {
      SUPPLE_NEED("an eyelet", data.type == ActorType::rope && count == 1 && data.links[held.slots[0]].has_segment() &&
                                   next_along(data.links, held.slots[0]) != no_index);
    }
    ledger.expect(&actor.attachments, &held);
    for (std::size_t i = 0; held.exact && i < count; ++i) ++actor.holds[held.slots[i]];
    held.pack_pins();
    return {};
  }

  Status check(AttachmentId id, Attachment& held) {
    held.handle_index = id.index;
    SUPPLE_NEED("an attachment's actor", held.actor != nullptr);
    SUPPLE_TRY(validate_member(compliance_field, held.compliance));
    SUPPLE_TRY(validate_member(breaking_force_field, held.breaking_force_));
    SUPPLE_NEED("an attachment's frame", is_pose(held.pose) && is_pose(held.target) && is_pose(held.next_) &&
                                             is_pose(held.left_at.value_or(Pose{})) &&
                                             is_within(held.centre_, far_limit));
    SUPPLE_NEED("an attachment", !held.exact || !held.breaking_force_);
    if (held.body != nullptr) {
      SUPPLE_NEED("an attachment's body", held.body->id == held.collider && !held.exact && !held.state.broken);
      ledger.expect(&held.body->attachments, &held);
    }
    if (held.gripping_) return check_gripping(held);
    held.actor->has_let_go = true;
    SUPPLE_NEED("an attachment", held.state.broken && held.slots.empty() && held.exempt.empty());
    return {};
  }

  Status check(StitchId id, StitchBatch& stitch_batch) {
    const auto [first, second] = stitch_batch.actors;
    SUPPLE_NEED("a stitch's actors", first != nullptr && second != nullptr && !stitch_batch.blocks_.empty());
    SUPPLE_TRY(validate_member(compliance_field, stitch_batch.compliance));
    SUPPLE_TRY(validate_member(closing_speed_field, stitch_batch.closing_speed_));
    std::vector<std::pair<std::uint32_t, std::uint32_t>> sewn;
    for (const auto [side, slot, degree] : stitch_batch.members_) {
      SUPPLE_NEED("a stitch's particles", side < 2 && slot < stitch_batch.actors[side]->data().size() && degree >= 1);
      sewn.emplace_back(stitch_batch.actors[side]->id.index, offset_of(slot));
    }
    std::ranges::sort(sewn);
    for (const Block<Stitch>& block : stitch_batch.blocks_) {
      for (std::size_t i = 0; i < std::size_t{2} * block_lanes; ++i) {
        const std::pair end = {stitch_batch.actors[i % 2]->id.index, block.offsets[i % 2][i / 2]};
        SUPPLE_NEED("a stitch's particles", std::ranges::binary_search(sewn, end));
      }
    }
    stitch_batch.index = id.index;
    stitch_batch.multipliers_.resize(stitch_batch.blocks_.size() * Stitch::multiplier_count * block_lanes);
    ledger.expect(&first->stitch_batches, &stitch_batch);
    if (second != first) ledger.expect(&second->stitch_batches, &stitch_batch);
    return {};
  }

  void enter(const Actor& actor) {
    ledger.take(actor.attachments);
    ledger.take(actor.stitch_batches);
    if (actor.skin) ledger.expect(&world.skinned, &actor);
    ledger.expect(&world.finder.order_, &actor);
    world.finder.grid_.insert(actor.id.index, actor.fat_bounds, true);
  }

  Status run() {
    SUPPLE_TRY(check_each(world.actors, check_actor));
    SUPPLE_TRY(check_each(world.attachments, [&](AttachmentId id, Attachment& held) { return check(id, held); }));
    SUPPLE_TRY(check_each(world.stitch_batches,
                          [&](StitchId id, StitchBatch& stitch_batch) { return check(id, stitch_batch); }));
    world.actors.for_each([&](ActorId /*id*/, const Actor& actor) { enter(actor); });
    world.bodies.for_each([&](const Body& body) { ledger.take(body.attachments); });
    ledger.take(world.skinned);
    ledger.take(world.finder.order_);
    SUPPLE_NEED("the links between its actors", ledger.balances());
    return {};
  }

  Simulation& world;
  Ledger ledger;
};

Status admit_actors(Simulation& world) { return Saved::ActorCheck{world}.run(); }

}  // namespace supple
