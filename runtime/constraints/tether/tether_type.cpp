#include "tether_type.h"

#include "batch_passes.h"
#include "cooking.h"
#include "particle_sets.h"
#include "scaling.h"
#include "schedule.h"
#include "soundness.h"
#include "tether_set.h"

namespace supple {
namespace {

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

// Tiles read this copy, since the anchors themselves are being written by whichever tile holds them.
void place_anchors(const PassJob& job) {
  Actor& actor = job.actor;
  const auto& slots = actor.tethers().anchors;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const Float4 position = actor.positions[slots[i]];
    actor.anchors[i] =
        with_w(position.xyz() + actor.velocities[slots[i]].xyz() * job.context.substep, position.w == 0 ? 1.0F : 0.0F);
  }
}

void project_tethers(const PassJob& job) {
  Actor& actor = job.actor;
  const ConstraintSettings& solve = job.settings();
  const auto& layers = actor.tethers().layers;
  job.context.kernels.apply(
      Tether{actor.positions.data(),
             actor.anchors.data(),
             {layers.front().anchor_offsets.data(), layers.back().anchor_offsets.data()},
             {layers.front().lengths.data(), layers.back().lengths.data()},
             layers.size(),
             {data_or_null(actor.tether_multipliers[0]), data_or_null(actor.tether_multipliers[1])},
             job.pass.iteration.first,
             solve.mode == SolveMode::parallel,
             solve.relaxation,
             *actor.uniforms.tether},
      job.range);
}

Status check_tethers(const TetherSet& tethers, std::uint32_t particle_count) {
  SUPPLE_NEED("its tethers", tethers.layers.size() <= 2 && are_below(tethers.anchors, particle_count) &&
                                 tethers.anchors.size() <= particle_count);
  for (const auto& [offsets, lengths] : tethers.layers) {
    SUPPLE_NEED("its tethers", have_size(particle_count, offsets, lengths) && are_within(lengths, 0, 3e38F) &&
                                   are_offsets_in(offsets, {0, static_cast<std::uint32_t>(tethers.anchors.size())}));
  }
  return {};
}

}  // namespace

void TetherType::schedule(Schedule& schedule) {
  if (schedule.stage() == Stage::internal) return schedule.add(Scope::tiles, Operation::project, project_tethers);
  if (schedule.stage() == Stage::begin || !schedule.is_last_substep())
    schedule.add(Scope::island, Operation::prepare, place_anchors);
}

bool TetherType::select(const StepContext& /*context*/, Actor& actor, TypeMask types) {
  const std::optional<TetherSettings>& own = actor.constraints().tether;
  if (!own || (types & rest_length_mask) != 0 || actor.properties.material.tear_force) return false;
  if (actor.tethers_stale && actor.data().tethers.layers.empty()) measure_own_tethers(actor, own->group);
  return !actor.tethers().layers.empty();
}

void TetherType::prepare(const StepContext& context, Actor& actor) {
  if (!actor.uses(type)) return;
  const TetherSet& tethers = actor.tethers();
  const bool repeats = context.settings[type].iterations > 1;
  actor.anchors.resize(tethers.anchors.size());
  for (std::size_t layer = 0; layer < actor.tether_multipliers.size(); ++layer)
    size_if(repeats && layer < tethers.layers.size(), actor.tether_multipliers[layer], actor.data().size());
  const TetherSettings& own = *actor.constraints().tether;
  actor.uniforms.tether = {1 + own.stretch, context.per_substep(own.compliance)};
}

void TetherType::resize(TetherSettings& own, const Rescaling& by) { own.compliance *= by.compliance(); }

Status TetherType::cook(Cooking& cooking) {
  CookedData& data = cooking.data;
  const std::string& group = data.properties.constraints.tether->group;
  if (group.empty()) return {};
  const auto particles = find_group(data, group);
  if (!particles) return invalid(particles.error().message, "constraints.tether.group");
  std::vector<std::uint32_t> anchors;
  for (const std::uint32_t particle : *particles) anchors.push_back(data.slot_of_particle[particle]);
  data.tethers = measure_tethers(data, anchors);
  return {};
}

// They are measured again, round the tear.
void TetherType::on_split(const VertexSplit& /*split*/, CookedData& torn) { torn.tethers = {}; }

void TetherType::resize(CookedData& data, const Resizing& by) {
  for (TetherSet::Layer& layer : data.tethers.layers) multiply(layer.lengths, by.scale);
}

Status TetherType::check(const CookedData& data, BatchCheck& /*batches*/) {
  return check_tethers(data.tethers, data.size());
}

Status TetherType::State::check_state(Actor& actor) const { return check_tethers(own_tethers, actor.data().size()); }

}  // namespace supple
