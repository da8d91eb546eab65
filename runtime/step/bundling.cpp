#include "bundling.h"

#include <algorithm>

#include "actor_passes.h"
#include "collider_passes.h"
#include "island_step.h"
#include "look_ahead.h"
#include "self_watch.h"
#include "stopwatch.h"

namespace supple {
namespace {

using enum ConstraintType;

constexpr TypeMask internal_types =
    ConstraintTypes::mask_where([](auto type) { return runs_in(type, Stage::internal); });
// With fewer instances than this, the spare lanes cost more than gathering does.
constexpr std::size_t smallest_bundle = 4;

bool is_one_small_actor(const Island& island) {
  return island.tiles.size() == 1 && island.stitch_batches.empty() && island.bodies.empty();
}

bool is_solved_plainly(const ConstraintSettings& solve) {
  return solve.iterations == 1 && solve.mode == SolveMode::sequential && solve.relaxation == 1;
}

TypeMask types_that_can(bool Capabilities::*capability, const SolverSettings& settings) {
  return ConstraintTypes::mask_where(
      [&](auto type) { return type.capabilities.*capability && is_solved_plainly(settings[type.type]); });
}

// Whether its whole step can be bundled.
bool can_be_bundled(const SolverSettings& settings, const Actor& actor) {
  const TypeMask others = actor.types & ~mask_of(collision) & ~surface_mask & ~ripple_mask &
                          ~types_that_can(&Capabilities::bundles, settings);
  return others == 0 && (!actor.uniforms.rod || rod_is_one_sweep(settings)) && actor.accelerations.empty() &&
         ((actor.types & mask_of(collision)) == 0 || actor.contacts[0].near.empty());
}

// Whether its own constraints can be, if not the rest.
bool can_keep_step(const SolverSettings& settings, const Actor& actor) {
  return !actor.strand &&
         (actor.uniforms.bend || actor.uniforms.distance || actor.uniforms.weave || actor.uniforms.shape) &&
         (!actor.softbody || actor.softbody->dented.empty()) &&
         (actor.types & internal_types & ~types_that_can(&Capabilities::lockstep, settings)) == 0;
}

bool alike(const Actor& a, const Actor& b) {
  return a.uniforms == b.uniforms && (!a.uniforms.tether || a.tethers().anchors == b.tethers().anchors);
}

void fetch_group(std::span<Island* const> group) {
  for (const Island* island : group) island->actors[0]->fetch();
  for (const Island* island : group) island->actors[0]->fetch_parts();
}

// The CPU soon sees for itself how longer arrays go on.
void fetch_particles(const Actor& actor) {
  for (const auto* array : {&actor.positions, &actor.velocities, &actor.starts, &actor.start_velocities})
    fetch_lines(array->data(), std::make_index_sequence<8>());
}

Bundle bundle_of(const StepContext& context, std::span<Island* const> islands, BundleScratch& scratch) {
  const Actor& first = *islands[0]->actors[0];
  Bundle bundle = {.particle_count = first.data().size(),
                   .scratch = scratch.data(),
                   .substeps = context.settings.substeps,
                   .substep = context.substep,
                   .uniforms = first.uniforms,
                   .tethers = &first.tethers(),
                   .bends = first.data().bend.blocks,
                   .distances = first.data().distance.blocks,
                   .weaves = first.data().weave.blocks,
                   .rope_bends = first.data().rope_bends.blocks,
                   .rod = first.data().rod.blocks};
  for (std::size_t lane = 0; lane < block_lanes; ++lane) {
    Actor& actor = *islands[std::min(lane, islands.size() - 1)]->actors[0];
    bundle.positions[lane] = actor.positions.data();
    bundle.velocities[lane] = actor.velocities.data();
    bundle.accelerations[lane] = with_w(actor.acceleration(context), 0);
    bundle.plates[lane] = actor.plates.data();
    bundle.air[lane] = actor.air.data();
    bundle.motions[lane] = actor.motions.data();
    if (!first.data().is_oriented()) continue;
    bundle.orientations[lane] = actor.strand->orientations.data();
    bundle.spins[lane] = actor.strand->spins.data();
  }
  return bundle;
}

// Each island runs its other passes alone, and they meet in every substep to solve their own constraints as a bundle.
void run_in_step(const StepContext& context, std::span<const Pass> program, std::span<Island* const> islands,
                 BundleScratch& scratch) {
  const Actor& first = *islands[0]->actors[0];
  Bundle bundle = bundle_of(context, islands, scratch);
  bundle.constraints_only = true;
  ShapeBundle shapes = {bundle.positions,
                        {},
                        bundle.particle_count,
                        scratch.data(),
                        first.uniforms.shape.value_or(ShapeCluster::Uniforms{})};
  for (std::size_t lane = 0; first.softbody && lane < block_lanes; ++lane)
    shapes.orientations[lane] = islands[std::min(lane, islands.size() - 1)]->actors[0]->softbody->orientations.data();
  const auto is_own = [&](const Pass& pass) { return pass.stage == Stage::internal && applies(pass, first.types); };
  for (auto next = program.begin(); next != program.end();) {
    const auto own = std::find_if(next, program.end(), is_own);
    for (Island* island : islands) run_program(context, {next, own}, *island, nullptr);
    if (own == program.end()) return;
    const Stopwatch watch(context.profile, StepPart::bundles);
    if (first.softbody) {
      context.kernels.soft.match_bundled(first.data().shapes.blocks, shapes);
    } else {
      context.kernels.step_bundle(bundle);
    }
    next = std::find_if(own, program.end(), [](const Pass& pass) { return pass.stage != Stage::internal; });
  }
}

void run_bundle(const StepContext& context, std::span<const Pass> program, std::span<Island* const> islands,
                BundleScratch& scratch) {
  const Actor& first = *islands[0]->actors[0];
  const bool collides = (first.types & mask_of(collision)) != 0;
  std::array<std::array<Float4, block_lanes>, 2> extremes{};
  Bundle bundle = bundle_of(context, islands, scratch);
  bundle.extremes = collides ? &extremes : nullptr;
  // The bundle stands in for the passes from the first substep on.
  const std::span<const Pass> before(program.begin(), std::ranges::find(program, Stage::predict, &Pass::stage));
  for (const Pass& pass : before) {
    if (pass.scope == Scope::seams || !applies(pass, first.types)) continue;
    const Stopwatch watch(context.profile, pass.part);
    for (Island* island : islands) run_pass(context, pass, *island->actors[0], 0);
  }
  {
    const Stopwatch watch(context.profile, StepPart::bundles);
    context.kernels.step_bundle(bundle);
  }
  for (std::size_t lane = 0; lane < islands.size(); ++lane) {
    Actor& actor = *islands[lane]->actors[0];
    const bool outran = collides && !contains(actor.contacts[0].searched,
                                              contact_reach(actor, {extremes[0][lane].xyz(), extremes[1][lane].xyz()}));
    if (!outran) continue;
    rewind_island(*islands[lane]);
    run_program(context, program, *islands[lane], nullptr);
  }
}

}  // namespace

std::size_t count_alike(const StepContext& context, std::span<Island* const> islands) {
  const std::size_t most = std::min<std::size_t>(islands.size(), context.kernels.lanes);
  std::size_t count = 0;
  while (count < most && is_one_small_actor(*islands[count]) && islands[count]->step_rate == islands[0]->step_rate &&
         &islands[count]->actors[0]->data() == &islands[0]->actors[0]->data()) {
    ++count;
  }
  return count >= smallest_bundle ? count : 1;
}

void reserve_scratch(std::span<Island* const> group, std::span<BundleScratch> scratches) {
  const std::size_t cells = group.size() > 1 ? group[0]->particle_count * Bundle::cells_for_each_particle : 0;
  for (BundleScratch& scratch : scratches) scratch.resize(std::max(scratch.size(), cells));
}

void step_group(const StepContext& context, std::span<const Pass> program, std::span<Island* const> group,
                BundleScratch& scratch) {
  // Those whose whole step can be bundled, and those that can only keep step.
  std::array<std::array<Island*, block_lanes>, 2> chosen{};
  std::array<std::size_t, 2> counts{};
  if (group.size() > 1) fetch_group(group);
  for (Island* island : group) {
    const Actor* actor = group.size() > 1 ? island->actors[0] : nullptr;
    if (actor != nullptr) fetch_particles(*actor);
    begin_island(context, *island);
    watch_self_contact(context, *island);
    const std::size_t kind = actor != nullptr && can_be_bundled(context.settings, *actor) ? 0 : 1;
    if (actor != nullptr && (kind == 0 || can_keep_step(context.settings, *actor)) &&
        (counts[kind] == 0 || alike(*actor, *chosen[kind][0]->actors[0]))) {
      chosen[kind][counts[kind]++] = island;
    } else {
      run_program(context, program, *island, nullptr);
    }
  }
  for (std::size_t kind = 0; kind < chosen.size(); ++kind) {
    const std::span<Island* const> islands = std::span(chosen[kind]).first(counts[kind]);
    if (islands.size() >= smallest_bundle + kind) {
      (kind == 0 ? run_bundle : run_in_step)(context, program, islands, scratch);
    } else {
      for (Island* island : islands) run_program(context, program, *island, nullptr);
    }
  }
  for (Island* island : group) retake_if_needed(context, program, *island, nullptr);
}

}  // namespace supple
