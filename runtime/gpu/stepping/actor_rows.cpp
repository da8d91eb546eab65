// How an actor describes one step to the GPU.
#include "attachment.h"
#include "collider_passes.h"
#include "contact_space.h"
#include "exemptions.h"
#include "resident_actor.h"
#include "weather.h"

namespace supple::gpu {
namespace {

using enum ConstraintType;

Word flag(bool value) { return value ? 1 : 0; }

SkinRow::Drift row_of_drift(const Drift& drift, float damping) {
  return {drift.velocity, Transform::of({}, drift.turn), Transform::of({}, drift.turn.inverse()), drift.seconds,
          undamped(drift, damping)};
}

}  // namespace

void ResidentActor::describe_weather(const Briefing& briefing, ActorRow& row) {
  Arena& arena = briefing.arena;
  if (!actor.accelerations.empty()) row.accelerations = accelerations_.room<Float4>(arena, count);
  if (!actor.normals.empty()) {
    row.normals = normals_.room<Float4>(arena, count);
    row.fans = form->fans(arena);
  }
  if (uses(aerodynamic)) {
    row.air = air_.room<Float4>(arena, count);
    row.plates = plates_.room<Float4>(arena, count);
    row.areas = form->areas.send_once(arena, actor.data().areas);
    row.wind = briefing.context.settings.wind.velocity * actor.exposure();
    row.drag = actor.uniforms.aerodynamic->drag;
    row.lift = actor.uniforms.aerodynamic->lift;
    if (briefing.context.settings.wind.gust > 0)
      row.waves = briefing.table.put_all(gusts_at(briefing.context, actor).waves).items;
  }
  std::vector<ZoneRow> zones;
  for_each_zone_on(briefing.context, actor, [&](const ForceZone& zone) {
    if (zone.effect != ZoneEffect::wind || uses(aerodynamic)) zones.push_back(row_of(zone, actor.origin));
  });
  row.zones = briefing.table.put_all(zones);
}

void ResidentActor::describe_constraints(const Briefing& briefing, ActorRow& row) {
  Arena& arena = briefing.arena;
  const CookedData& data = actor.data();
  const SolverSettings& settings = briefing.context.settings;
  const auto multipliers = [&](ConstraintType type, std::size_t which, std::size_t size) {
    return settings[type].iterations > 1 ? multipliers_[which].room<float>(arena, size) : Address<float>();
  };
  if (!actor.frozen.empty()) row.frozen = frozen_.room<Float4>(arena, count);
  if (uses(tether)) {
    Lot& lot = data.tethers.layers.empty() ? tethers_ : form->tethers;
    row.tethers = lot.make_once(arena, [&] { return links_of(actor.tethers()); });
    row.tether_layers = static_cast<Word>(actor.tethers().layers.size());
    row.tether_multipliers = multipliers(tether, 0, std::size_t{row.tether_layers} * count);
    row.tether = *actor.uniforms.tether;
  }
  if (uses(bend)) {
    row.bends =
        actor.strand ? form->bends.schedule(arena, data.kinks, count) : form->bends.schedule(arena, data.bend, count);
    row.bends.multipliers = multipliers(bend, 1, actor.bend_multipliers.size());
    row.bend = *actor.uniforms.bend;
  }
  if (uses(distance)) {
    row.distances = form->distances.schedule(arena, data.distance, count);
    row.distances.multipliers = multipliers(distance, 2, actor.distance_multipliers.size());
    row.distance = *actor.uniforms.distance;
  }
  if (uses(shape_matching)) {
    row.clusters = form->clusters.schedule(arena, data.shapes, count);
    row.shape = *actor.uniforms.shape;
    row.masses = form->masses.send_once(arena, data.masses);
    row.calm = 1 - decay(actor.constraints().shape_matching->damping * briefing.context.step);
  }
}

void ResidentActor::describe_pieces(const Briefing& briefing, const ActorRow& row) {
  const StepContext& context = briefing.context;
  const VolumeSettings& settings = *actor.constraints().volume;
  const Address<float> multipliers = multipliers_[3].room<float>(briefing.arena, actor.pieces.size());
  for (std::size_t i = 0; i < actor.pieces.size(); ++i) {
    const CookedData::Piece& shape = actor.data().pieces[i];
    if (shape.torn) continue;
    const PieceRow piece = {row.positions,
                            row.normals,
                            row.previous,
                            row.positions + std::size_t{2} * count,
                            actor.inflations[shape.first_tile].pivot,
                            static_cast<Word>(actor.inflations[shape.first_tile].freedom),
                            multipliers + i,
                            static_cast<float>(actor.pieces[i].target),
                            static_cast<float>(shape.rest_volume) * settings.pressure,
                            static_cast<float>(shape.rest_area * inflation_speed) * context.substep,
                            context.per_substep(settings.compliance)};
    const std::vector<Word>& starts = actor.data().tile_starts;
    briefing.troop.pieces.push_back({briefing.table.put(piece).word, starts[shape.first_tile], starts[shape.end_tile]});
  }
}

TableList<HoldRow> ResidentActor::describe_holds(const Briefing& briefing, OutputAddress<Vec3> pulls) {
  const StepContext& context = briefing.context;
  std::vector<HoldRow> rows;
  std::vector<Transform> frames;
  for (std::size_t i = 0; i < holds_.size(); ++i) {
    const Attachment& attachment = *actor.attachments[i];
    if (attachment.state.broken) continue;
    frames.clear();
    for (int substep = attachment.exact ? context.settings.substeps - 1 : 0; substep < context.settings.substeps;
         ++substep)
      frames.push_back(attachment.placing(attachment.frame_after(context, substep)));
    rows.push_back({static_cast<Word>(attachment.slots.size()),
                    holds_[i].slots.send_once(briefing.arena, attachment.slots),
                    holds_[i].offsets.make_once(briefing.arena, [&] { return attachment.offsets(); }),
                    attachment.exact ? Address<Float4>()
                                     : holds_[i].multipliers.room<Float4>(briefing.arena, 2 * attachment.slots.size()),
                    briefing.table.put_all(frames).items, context.per_substep(attachment.compliance), pulls + i});
  }
  return briefing.table.put_all(rows);
}

SkinRow ResidentActor::describe_skin(const Briefing& briefing) {
  const StepContext& context = briefing.context;
  Arena& arena = briefing.arena;
  const Skin& own = *actor.skin;
  const SkinLayout& layout = actor.data().skin;
  const SkinSettings& settings = *actor.constraints().skin;
  return {briefing.table.put_all(own.tracks).items,
          narrow(own.from.root.position - actor.origin),
          narrow(own.to.root.position - actor.origin),
          form->skin_factors[0].send_once(arena, layout.distance_factors),
          settings.backstop ? form->skin_factors[1].send_once(arena, layout.backstop_factors) : Address<float>(),
          form->skin_factors[2].send_once(arena, layout.compliance_factors),
          settings.max_distance,
          settings.backstop.value_or(0),
          settings.backstop_radius,
          context.per_substep(settings.compliance) * static_cast<float>(context.settings[skin].iterations),
          held_.send_once(arena, own.held),
          static_cast<Word>(own.held.size()),
          flag(!own.drift.is_still() || !own.last_drift.is_still()),
          row_of_drift(own.drift, actor.properties.material.damping),
          row_of_drift(own.last_drift, actor.properties.material.damping)};
}

TableList<WallRow> ResidentActor::describe_walls(const Briefing& briefing, Member& member) {
  exemptions_.resize(actor.exemptions.size());
  for (std::size_t i = 0; i < exemptions_.size(); ++i) {
    const ExemptRadii masked(actor, actor.exemptions[i].collider, {0, count});
    const std::span<const float> radii(masked.data(), count);
    if (!std::ranges::equal(exemptions_[i].radii, radii)) exemptions_[i] = {{radii.begin(), radii.end()}};
  }
  find_parts(briefing.context, grown(actor.place, wall_margin()), actor.filter, parts_);
  std::vector<WallRow> rows;
  for (const FoundPart& found : parts_) {
    if (!is_supported(found.part())) continue;
    const ContactResponse response = response_between(briefing.context, actor, found.collider.definition->material);
    WallRow& row = rows.emplace_back(
        briefing.scenery.describe(briefing.context, found, response, actor.origin, briefing.arena, briefing.table));
    row.radii = radii(briefing.arena);
    for (std::size_t i = 0; i < exemptions_.size(); ++i) {
      if (actor.exemptions[i].collider == found.collider.thing.collider)
        row.radii = exemptions_[i].sent.send_once(briefing.arena, exemptions_[i].radii);
    }
    member.types |= has_walls;
    if (row.feature_count != 0 && (actor.types & surface_mask) != 0) member.types |= meets_features | has_contact;
  }
  return briefing.table.put_all(rows);
}

ContactRow ResidentActor::describe_contact(const Briefing& briefing, const Island& island, Member& member) {
  Arena& arena = briefing.arena;
  const Material& material = actor.properties.material;
  const bool has_surface = material.collision == ContactForm::surface;
  const auto [elements, element_count] = form->elements(arena, has_surface);
  member.element_count = element_count;
  const auto list_traits = [&] {
    std::vector<Float4> traits;
    for (Word slot = 0; slot < count; ++slot) traits.push_back({actor.radii[slot], self_radius_of(actor, slot), 0, 0});
    for (const Sewing* sewing : actor.sewings)
      sewing->for_each_particle([&](const Actor& owner, Word slot) {
        if (&owner == &actor) traits[slot].z = 1;
      });
    return traits;
  };
  return {elements,
          std::exchange(briefing.troop.element_count, briefing.troop.element_count + element_count),
          briefing.troop.island_count,
          narrow(actor.origin - island.actors[0]->origin),
          actor.filter.layers,
          actor.filter.mask,
          flag(material.self_collision),
          flag(has_surface),
          flag(actor.strand != nullptr),
          std::max(material.contact.static_friction.value_or(0), material.contact.friction),
          material.contact.friction,
          form->rest.send_once(arena, actor.strand ? actor.data().unrolled : actor.data().rest),
          traits_.make_once(arena, list_traits),
          sums_.make_once(arena, [&] { return std::vector<Word>(std::size_t{4} * count); })};
}

Member ResidentActor::describe(const Briefing& briefing, const Island& island) {
  stride_ = actor.bounds.min.x - actor.reach.min.x;
  Member member = {.types = (actor.types & ~surface_mask) | is_actor | (actor.strand ? is_rope : is_sheet)};
  ActorRow row = begin_row(briefing, holds_.size() * words_of<Vec3>, member);
  row.decay = actor.uniforms.decay;
  row.acceleration = actor.acceleration(briefing.context);
  row.is_strand = flag(actor.strand != nullptr);
  describe_weather(briefing, row);
  describe_constraints(briefing, row);
  if (uses(volume)) describe_pieces(briefing, row);
  row.holds = describe_holds(briefing, {member.summary.word + words_of<Summary>});
  if (uses(skin)) row.skin = briefing.table.put(describe_skin(briefing));
  if (uses(skin) || row.holds.count != 0) member.types |= has_holds;
  row.walls = describe_walls(briefing, member);
  if (row.walls.count != 0) row.kicks = kicks_.room<Float4>(briefing.arena, count);
  if (briefing.context.settings[particle_collision].enabled && (island.actors.size() > 1 || uses(particle_collision)))
    member.types |= meets_actors | has_contact;
  if ((member.types & has_contact) != 0) row.contact = briefing.table.put(describe_contact(briefing, island, member));
  member.row = briefing.table.put(row).word;
  return member;
}

SewingRow ResidentActor::describe(const Briefing& briefing, const Sewing& sewing, ResidentActor& second) {
  static_assert(sizeof(Sewing::Member) == sizeof(SewingRow::Member));
  Arena& arena = briefing.arena;
  Seam& seam = seams_[&sewing];
  const std::array<Word, 2> patch = {0, static_cast<Word>(sewing.blocks().size())};
  SewingRow row = {{{{lasting.first()}, {second.lasting.first()}}}};
  if (briefing.context.settings[stitch].mode == SolveMode::parallel)
    row.frozen = {frozen_.room<Float4>(arena, count), second.frozen_.room<Float4>(arena, second.count)};
  row.schedule =
      seam.blocks.send_once(arena, sewing.blocks(), patch, count + second.count, &second == this ? 0 : count);
  row.schedule.multipliers =
      seam.multipliers.room<float>(arena, sewing.blocks().size() * block_lanes * Stitch::multiplier_count);
  row.level_count = seam.blocks.patch_levels.back();
  row.members = {seam.members.make_once(arena, [&] { return sewing.members(); }).word};
  row.member_count = static_cast<Word>(sewing.members().size());
  std::vector<Stitch::Uniforms> uniforms(static_cast<std::size_t>(briefing.context.settings.substeps));
  for (int substep = 0; Stitch::Uniforms & own : uniforms) own = sewing.uniforms(briefing.context, substep++);
  row.uniforms = briefing.table.put_all(uniforms).items;
  return row;
}

}  // namespace supple::gpu
