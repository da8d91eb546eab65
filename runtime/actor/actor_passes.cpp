#include "actor_passes.h"

#include <algorithm>

#include "attachment.h"
#include "collider_passes.h"
#include "damping.h"
#include "exemptions.h"
#include "inflation.h"
#include "rest_length_update.h"
#include "strand_passes.h"
#include "tether_set.h"
#include "weather.h"

namespace supple {
namespace {

// An actor of this many particles does not stay in a core's own caches from one substep to the next.
constexpr std::uint32_t least_uncached = 16384;

// Shrinking keeps the memory, so a scene that repeats itself stops allocating.
template <class T>
void size_if(bool needed, std::vector<T>& array, std::size_t size) {
  if (array.size() != (needed ? size : 0)) array.resize(needed ? size : 0);
}

template <class T>
T* data_or_null(std::vector<T>& array) {
  return array.empty() ? nullptr : array.data();
}

void measure_own_tethers(Actor& actor, const std::string& group) {
  std::vector<std::uint32_t> anchors;
  for (std::uint32_t slot = 0; group.empty() && slot < actor.holds.size(); ++slot) {
    if (actor.holds[slot] != 0) anchors.push_back(slot);
  }
  for (const auto& [name, particles] : actor.data().groups) {
    if (name != group) continue;
    for (const std::uint32_t particle : particles) anchors.push_back(actor.data().slot_of_particle[particle]);
  }
  actor.own_tethers = measure_tethers(actor.data(), anchors);
  actor.tethers_stale = false;
}

// Returns whether it has any in this step.
bool prepare_tethers(const StepContext& context, Actor& actor, bool fed) {
  const std::optional<TetherSettings>& settings = actor.constraints().tether;
  if (!settings || fed || actor.properties.material.tear_force) return false;
  if (actor.tethers_stale && actor.data().tethers.layers.empty()) measure_own_tethers(actor, settings->group);
  const TetherSet& tethers = actor.tethers();
  const bool repeats = context.settings[ConstraintType::tether].iterations > 1;
  actor.anchors.resize(tethers.anchors.size());
  for (std::size_t layer = 0; layer < actor.tether_multipliers.size(); ++layer)
    size_if(repeats && layer < tethers.layers.size(), actor.tether_multipliers[layer], actor.data().size());
  return !tethers.layers.empty();
}

void prepare_contacts(const StepContext& context, Actor& actor, bool collides, bool among_bodies) {
  // With nothing to collide with, nothing was near either, unless the last step had kicks.
  if (!collides && actor.kicks.empty()) return;
  size_if(collides, actor.kicks, actor.data().size());
  size_if(collides && among_bodies, actor.supports, actor.data().size());
  actor.support_moves.resize(actor.supports.size());
  actor.claims.resize(actor.supports.size());
  for (std::uint32_t tile = 0; tile < actor.data().tile_count(); ++tile) {
    if (collides) {
      find_colliders(context, actor, tile);
    } else {
      actor.contacts[tile].near.clear();
    }
  }
}

void set_uniforms(const StepContext& context, Actor& actor) {
  const auto uses = [&](ConstraintType type) { return (actor.types & mask_of(type)) != 0; };
  const auto compliance = [&](const auto& settings) {
    return context.per_substep(settings.compliance.value_or(1 / settings.stiffness));
  };
  const Constraints& has = actor.constraints();
  ActorUniforms& uniforms = actor.uniforms = {};
  uniforms.decay = decay(actor.properties.material.damping * context.substep);
  actor.bearer_velocity = bearer_velocity_of(context, actor);
  if (uses(ConstraintType::aerodynamic)) {
    const ConstraintSettings& solve = context.settings[ConstraintType::aerodynamic];
    const float scale =
        context.settings.air_density / 2 * context.substep * solve.relaxation / static_cast<float>(solve.iterations);
    uniforms.aerodynamic = {has.aerodynamic->drag * scale, has.aerodynamic->lift * scale};
    if (actor.strand)
      uniforms.aerodynamic = {has.aerodynamic->drag * scale * actor.properties.material.radius, 0, true};
  }
  if (uses(ConstraintType::tether))
    uniforms.tether = {1 + has.tether->stretch, context.per_substep(has.tether->compliance)};
  if (uses(ConstraintType::bend)) uniforms.bend = Bend::Uniforms{compliance(*has.bend)};
  if (uses(ConstraintType::distance)) uniforms.distance = {compliance(*has.distance), 1 - has.distance->compression};
  if (actor.data().is_oriented()) uniforms.rod = rod_uniforms(context, actor);
  if (uses(ConstraintType::shape_matching)) uniforms.shape = prepare_softbody(context, actor);
}

class PassRunner {
 public:
  PassRunner(const StepContext& context, const Pass& pass, Actor& actor, std::uint32_t tile)
      : context_(context),
        kernels_(context.kernels),
        pass_(pass),
        actor_(actor),
        data_(actor.data()),
        tile_(tile),
        range_(data_.tile(tile)),
        patch_(tile + static_cast<std::uint32_t>(pass.scope) * data_.tile_count()) {}

  void run() {
    switch (pass_.operation) {
      case Operation::begin: return begin();
      case Operation::clear_normals: return clear_normals();
      case Operation::sum_normals: return sum_normals();
      case Operation::prepare_plates:
        return kernels_.apply(
            PreparePlates{positions(), data_.areas.data(), actor_.normals.data(), actor_.plates.data()}, range_);
      case Operation::place_anchors: return place_anchors();
      case Operation::integrate: return integrate();
      case Operation::update_rest_lengths: return update_rest_lengths(context_, actor_, pass_.substep);
      case Operation::tether: return tether();
      case Operation::freeze_for_bend: return freeze(actor_.strand ? data_.rope_bends.degrees : data_.bend.degrees);
      case Operation::bend:
        if (actor_.strand)
          return project(ConstraintType::bend, data_.rope_bends, actor_.bend_multipliers, *actor_.uniforms.bend);
        return project(ConstraintType::bend, data_.bend, actor_.bend_multipliers, *actor_.uniforms.bend);
      case Operation::freeze_for_distance: return freeze(data_.distance.degrees);
      case Operation::distance:
        return project(ConstraintType::distance, data_.distance, actor_.distance_multipliers,
                       *actor_.uniforms.distance);
      case Operation::freeze_for_rod: freeze_frames(actor_, range_); return freeze(data_.rod.degrees);
      case Operation::stretch_shear:
      case Operation::bend_twist:
      case Operation::rod: return project_rod(context_, pass_, actor_, patch_);
      case Operation::freeze_for_shapes: return kernels_.copy(positions(), actor_.frozen.data(), range_);
      case Operation::shape_matching: return match_shapes(context_, actor_, patch_);
      case Operation::skin: return limit_to_skin(context_, actor_, range_, pass_.substep);
      case Operation::sum_volume: return sum_piece(context_, actor_, tile_);
      case Operation::solve_volume: return solve_pieces(context_, actor_, pass_.iteration);
      case Operation::inflate:
        return kernels_.apply(
            Inflate{positions(), actor_.previous.data(), actor_.normals.data(), actor_.inflations[tile_]}, range_);
      case Operation::pin: return pin();
      case Operation::contact: return touch_colliders(context_, actor_, tile_, pass_.substep, true);
      case Operation::contact_again: return touch_colliders_again();
      case Operation::kick: return apply_kicks(actor_, tile_);
      case Operation::correct:
        if (data_.is_oriented()) turn_frames(context_, actor_, range_, true, false);
        return kernels_.correct(integration(), range_);
      case Operation::measure: return measure();
      default: return;  // The island runs the rest.
    }
  }

 private:
  Float4* positions() const { return actor_.positions.data(); }
  std::uint32_t count() const { return range_.end - range_.first; }
  const ConstraintSettings& settings(ConstraintType type) const { return context_.settings[type]; }

  void begin() {
    kernels_.copy(positions(), actor_.starts.data(), range_);
    kernels_.copy(actor_.velocities.data(), actor_.start_velocities.data(), range_);
    sample_weather(context_, actor_, range_);
    if (actor_.softbody)
      kernels_.copy(actor_.softbody->orientations.data(), actor_.softbody->start_orientations.data(), range_);
    if (actor_.frame) remove_frame_velocity(actor_, range_);
    if ((actor_.types & mask_of(ConstraintType::skin)) != 0) apply_drift(actor_, range_);
    if (actor_.frame) add_frame_velocity(context_, actor_, range_);
  }

  void clear_normals() { std::fill_n(&actor_.normals[range_.first], count(), Float4{}); }

  void sum_normals() {
    if (!actor_.strand) return kernels_.sum_normals(data_.faces.patch(patch_), positions(), actor_.normals.data());
    if (pass_.scope == Scope::island) sum_tangents(actor_);
  }

  Integration integration() const {
    return {positions(),
            actor_.previous.data(),
            actor_.velocities.data(),
            data_or_null(actor_.accelerations),
            actor_.acceleration(context_),
            actor_.uniforms.decay,
            context_.substep};
  }

  void integrate() {
    const Integration job = integration();
    if (data_.is_oriented()) turn_frames(context_, actor_, range_, pass_.substep != 0, true);
    if (actor_.air.empty()) return (pass_.substep == 0 ? kernels_.predict : kernels_.correct_and_predict)(job, range_);
    if (pass_.substep != 0) kernels_.correct(job, range_);
    for (int i = 0; i < settings(ConstraintType::aerodynamic).iterations; ++i) {
      kernels_.apply(Aerodynamic{job.velocities, actor_.plates.data(), actor_.air.data(), *actor_.uniforms.aerodynamic},
                     range_);
    }
    kernels_.predict(job, range_);
  }

  void measure() { actor_.motions[tile_] = kernels_.measure_motion(positions(), actor_.starts.data(), range_); }

  // Tiles read this copy, since the anchors themselves are being written by whichever tile holds them.
  void place_anchors() {
    const auto& slots = actor_.tethers().anchors;
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const Float4 position = actor_.positions[slots[i]];
      actor_.anchors[i] =
          with_w(position.xyz() + actor_.velocities[slots[i]].xyz() * context_.substep, position.w == 0 ? 1.0F : 0.0F);
    }
  }

  void tether() {
    const ConstraintSettings& solve = settings(ConstraintType::tether);
    const auto& layers = actor_.tethers().layers;
    kernels_.apply(Tether{positions(),
                          actor_.anchors.data(),
                          {layers.front().anchor_offsets.data(), layers.back().anchor_offsets.data()},
                          {layers.front().lengths.data(), layers.back().lengths.data()},
                          layers.size(),
                          {data_or_null(actor_.tether_multipliers[0]), data_or_null(actor_.tether_multipliers[1])},
                          pass_.iteration.first,
                          solve.mode == SolveMode::parallel,
                          solve.relaxation,
                          *actor_.uniforms.tether},
                   range_);
  }

  void freeze(const std::vector<float>& degrees) {
    for (std::uint32_t slot = range_.first; slot < range_.end; ++slot) {
      actor_.frozen[slot] = actor_.positions[slot] * Float4{1, 1, 1, degrees[slot]};
    }
  }

  std::optional<TileArrays> uncached_next_tile() const {
    if (data_.size() < least_uncached || pass_.scope != Scope::tiles || tile_ + 1 == data_.tile_count()) return {};
    const auto part = [next = data_.tile(tile_ + 1)](std::span<const Float4> array) {
      return array.subspan(next.first, next.end - next.first);
    };
    return TileArrays{part(actor_.positions), part(actor_.previous), part(actor_.velocities)};
  }

  template <class Type>
  void project(ConstraintType type, const Batch<Type>& batch, std::vector<float>& multipliers,
               const typename Type::Uniforms& uniforms) {
    const std::size_t first = std::size_t{batch.patch_starts[patch_]} * Type::multiplier_count * block_lanes;
    const std::optional<TileArrays> next = uncached_next_tile();
    const Sweep sweep = {{positions()},
                         {settings(type).mode == SolveMode::parallel ? actor_.frozen.data() : nullptr},
                         multipliers.empty() ? nullptr : multipliers.data() + first,
                         pass_.iteration.first,
                         settings(type).relaxation,
                         batch.opens_colour.empty() ? nullptr : batch.opens_colour.data() + batch.patch_starts[patch_],
                         next ? &*next : nullptr};
    kernels_.project<Type>(batch.patch(patch_), sweep, uniforms);
  }

  void pin() {
    for (Attachment* attachment : actor_.attachments) {
      if (attachment->body == nullptr) attachment->project(context_, pass_.substep, pass_.iteration);
    }
  }

  void touch_colliders_again() {
    const auto is_body = [](const NearPart& near) { return near.collider.body != nullptr; };
    if (std::ranges::any_of(actor_.contacts[tile_].near, is_body))
      touch_colliders(context_, actor_, tile_, pass_.substep, false);
  }

  const StepContext& context_;
  const Kernels& kernels_;
  const Pass& pass_;
  Actor& actor_;
  const CookedData& data_;
  std::uint32_t tile_;
  SlotRange range_;
  std::uint32_t patch_;
};

}  // namespace

void prepare_actor(const StepContext& context, Actor& actor, bool among_bodies) {
  using enum ConstraintType;
  const Constraints& has = actor.constraints();
  const bool fed = actor.strand && has_changing_rest_lengths(actor);
  if (fed) actor.own_data();
  // Only a chain can give the rope on both sides of an eyelet one tension.
  const bool chained = context.settings[chain].enabled && (has.chain || (fed && has_eyelet(actor)));
  actor.set_guarded(chained);
  update_exemptions(actor, context.colliders);
  TypeMask types = (among_bodies ? body_mask : 0) | (fed ? rest_length_mask : 0);
  const auto use = [&](ConstraintType type, bool present) {
    const bool used = present && context.settings[type].enabled;
    types |= used ? mask_of(type) : 0;
    return used;
  };
  const auto repeats = [&](ConstraintType type) { return context.settings[type].iterations > 1; };
  const auto parallel = [&](ConstraintType type) { return context.settings[type].mode == SolveMode::parallel; };
  const CookedData& data = actor.data();

  const bool airborne = use(aerodynamic, has.aerodynamic.has_value());
  size_if(airborne, actor.air, data.size());
  size_if(airborne, actor.plates, data.size());
  size_if(use(volume, has.volume.has_value()) || airborne, actor.normals, data.size());
  use(chain, chained);
  // One sweep serves both of a rod's constraints, if they are solved alike.
  use(stretch_shear, !chained && (has.stretch_shear || (has.bend_twist && rod_is_one_sweep(context.settings))));
  use(bend_twist, !chained && has.bend_twist);
  size_if(use(distance, has.distance && !chained) && repeats(distance), actor.distance_multipliers,
          data.distance.blocks.size() * block_lanes);
  size_if(use(bend, has.bend.has_value()) && repeats(bend), actor.bend_multipliers,
          (data.bend.blocks.size() + data.rope_bends.blocks.size()) * block_lanes);
  use(shape_matching, has.shape_matching.has_value());
  if (parallel(distance) || parallel(bend) || parallel(shape_matching) || parallel(collision))
    actor.frozen.resize(data.size());

  if (actor.skin) prepare_skin(context, actor, use(skin, has.skin.has_value()));
  use(tether, prepare_tethers(context, actor, fed));

  bool pushed = actor.frame && !actor.frame->drift.is_still();
  for_each_zone_on(context, actor,
                   [&](const ForceZone& zone) { pushed = pushed || zone.effect == ZoneEffect::acceleration; });
  size_if(pushed, actor.accelerations, data.size());
  use(pin, !chained && std::any_of(actor.attachments.begin(), actor.attachments.end(),
                                   [](const Attachment* a) { return !a->exact; }));
  const bool collides = use(collision, !context.colliders.empty());
  prepare_contacts(context, actor, collides, among_bodies);
  actor.touches.clear();
  const Material& material = actor.properties.material;
  use(particle_collision, material.self_collision);
  if (collides && material.collision == ContactForm::surface) types |= surface_mask;
  actor.types = types;
  set_uniforms(context, actor);
  if ((types & mask_of(volume)) != 0) prepare_pieces(context, actor);
  if (actor.strand) prepare_strand(context, actor, types);
}

void run_pass(const StepContext& context, const Pass& pass, Actor& actor, std::uint32_t tile) {
  PassRunner(context, pass, actor, tile).run();
}

}  // namespace supple
