#include "bundling.h"

#include <algorithm>

#include "actor_passes.h"
#include "collider_passes.h"
#include "island_step.h"

namespace supple {
namespace {

using enum ConstraintType;

constexpr std::array bundled_types = {aerodynamic, tether, bend, distance, stretch_shear, bend_twist};
// With fewer instances than this, the spare lanes cost more than gathering does.
constexpr std::size_t smallest_bundle = 4;

bool is_one_small_actor(const Island& island) {
  return island.tiles.size() == 1 && island.sewings.empty() && island.bodies.empty();
}

bool can_be_bundled(const SolverSettings& settings, const Actor& actor) {
  TypeMask others = actor.types & ~mask_of(collision) & ~surface_mask;
  for (const ConstraintType type : bundled_types) {
    const ConstraintSettings& solve = settings[type];
    if (solve.iterations == 1 && solve.mode == SolveMode::sequential && solve.relaxation == 1) others &= ~mask_of(type);
  }
  return others == 0 && (!actor.uniforms.rod || rod_is_one_sweep(settings)) && actor.accelerations.empty() &&
         ((actor.types & mask_of(collision)) == 0 || actor.contacts[0].near.empty());
}

bool alike(const Actor& a, const Actor& b) {
  return a.uniforms == b.uniforms && (!a.uniforms.tether || a.tethers().anchors == b.tethers().anchors);
}

void run_bundle(const StepContext& context, std::span<const Pass> program, std::span<Island* const> islands,
                BundleScratch& scratch) {
  const Actor& first = *islands[0]->actors[0];
  const bool collides = (first.types & mask_of(collision)) != 0;
  std::array<std::array<Float4, block_lanes>, 2> extremes{};
  Bundle bundle = {.extremes = collides ? &extremes : nullptr,
                   .particle_count = first.data().size(),
                   .scratch = scratch.data(),
                   .substeps = context.settings.substeps,
                   .substep = context.substep,
                   .gravity = context.settings.gravity,
                   .uniforms = first.uniforms,
                   .tethers = &first.tethers(),
                   .bends = first.data().bend.blocks,
                   .distances = first.data().distance.blocks,
                   .kinks = first.data().kinks.blocks,
                   .rod = first.data().rod.blocks};
  for (std::size_t lane = 0; lane < block_lanes; ++lane) {
    Actor& actor = *islands[std::min(lane, islands.size() - 1)]->actors[0];
    bundle.positions[lane] = actor.positions.data();
    bundle.velocities[lane] = actor.velocities.data();
    bundle.plates[lane] = actor.plates.data();
    bundle.air[lane] = actor.air.data();
    bundle.motions[lane] = actor.motions.data();
    if (!first.data().is_oriented()) continue;
    bundle.orientations[lane] = actor.strand->orientations.data();
    bundle.spins[lane] = actor.strand->spins.data();
  }
  // The bundle stands in for the passes from the first `integrate` on.
  const std::span<const Pass> before(program.begin(),
                                     std::ranges::find(program, Operation::integrate, &Pass::operation));
  for (const Pass& pass : before) {
    if (pass.scope == Scope::seams || !applies(pass, first.types)) continue;
    for (Island* island : islands) run_pass(context, pass, *island->actors[0], 0);
  }
  context.kernels.step_bundle(bundle);
  for (std::size_t lane = 0; lane < islands.size(); ++lane) {
    Actor& actor = *islands[lane]->actors[0];
    const bool outran = collides && !contains(actor.contacts[0].searched,
                                              contact_reach(actor, {extremes[0][lane].xyz(), extremes[1][lane].xyz()}));
    if (!outran) continue;
    actor.rewind();
    run_program(context, program, *islands[lane], nullptr);
  }
}

}  // namespace

std::size_t count_alike(const StepContext& context, std::span<Island* const> islands) {
  const std::size_t most = std::min<std::size_t>(islands.size(), context.kernels.lanes);
  std::size_t count = 0;
  while (count < most && is_one_small_actor(*islands[count]) && islands[count]->pace == islands[0]->pace &&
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
  std::array<Island*, block_lanes> chosen{};
  std::size_t count = 0;
  for (Island* island : group) {
    begin_island(context, *island);
    if (group.size() > 1 && can_be_bundled(context.settings, *island->actors[0]) &&
        (count == 0 || alike(*island->actors[0], *chosen[0]->actors[0]))) {
      chosen[count++] = island;
    } else {
      run_program(context, program, *island, nullptr);
    }
  }
  if (count >= smallest_bundle) {
    run_bundle(context, program, std::span(chosen).first(count), scratch);
  } else {
    for (std::size_t i = 0; i < count; ++i) run_program(context, program, *chosen[i], nullptr);
  }
}

}  // namespace supple
