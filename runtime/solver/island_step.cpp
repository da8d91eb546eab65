#include "island_step.h"

#include <algorithm>

#include "actor_passes.h"
#include "attachment.h"
#include "collider_passes.h"
#include "surface_contact.h"

namespace supple {
namespace {

// Islands join and part as their actors sway, so working memory outlives its last use by this long, s.
constexpr double contact_lifetime = 10;

bool applies(const Pass& pass, TypeMask types) { return (pass.needs & ~types) == 0; }

void run_on_tile(const StepContext& context, std::span<const Pass> passes, Island::Tile tile) {
  for (const Pass& pass : passes) {
    if (pass.scope == passes.front().scope && applies(pass, tile.actor->types)) {
      run_pass(context, pass, *tile.actor, tile.index);
    }
  }
}

void run_on_island(const StepContext& context, const Pass& pass, Island& island) {
  if (pass.operation == Operation::stitch) {
    for (Sewing* sewing : island.sewings) sewing->project(context, pass.substep, pass.iteration);
    return;
  }
  if (pass.operation == Operation::surface_contact) {
    std::shared_ptr<SurfaceContact>& contact = island.actors[0]->surface_contact;
    if (!contact) contact = std::make_shared<SurfaceContact>();
    return contact->run(context, island, pass.substep);
  }
  for (Actor* actor : island.actors) {
    if (applies(pass, actor->types)) run_pass(context, pass, *actor, 0);
  }
}

}  // namespace

void begin_island(const StepContext& context, Island& island) {
  for (Actor* actor : island.actors) {
    prepare_actor(context, *actor);
    if (actor->surface_contact && context.time > actor->surface_contact->last_used() + contact_lifetime)
      actor->surface_contact.reset();
    for (Attachment* attachment : actor->attachments) attachment->begin_step(context);
  }
}

void run_program(const StepContext& context, std::span<const Pass> program, Island& island, Team* team) {
  TypeMask types = island.sewings.empty() ? 0 : mask_of(ConstraintType::stitch);
  for (const Actor* actor : island.actors) types |= actor->types;
  if (island.actors.size() > 1 || (types & mask_of(ConstraintType::particle_collision)) != 0) types |= surface_mask;
  const bool has_seams = island.tiles.size() > island.actors.size();
  const auto wanted = [&](const Pass& pass) {
    return applies(pass, types) && (has_seams || pass.scope != Scope::seams);
  };
  for (auto first = program.begin(); first != program.end();) {
    if (!wanted(*first)) {
      ++first;
    } else if (first->scope == Scope::island) {
      run_on_island(context, *first++, island);
    } else {
      const auto end =
          std::find_if(first, program.end(), [&](const Pass& p) { return p.scope != first->scope && wanted(p); });
      const auto run = [&](std::uint32_t tile, std::size_t /*member*/) {
        run_on_tile(context, {first, end}, island.tiles[tile]);
      };
      const auto count = static_cast<std::uint32_t>(island.tiles.size());
      if (team != nullptr) {
        team->for_each(count, run);
      } else {
        for (std::uint32_t tile = 0; tile < count; ++tile) run(tile, 0);
      }
      first = end;
    }
  }
}

void finish_island(const StepContext& context, Island& island) {
  const SolverSettings& settings = context.settings;
  for (Actor* actor : island.actors) {
    if (actor->report_contacts) collect_touches(context, *actor);
    const bool slow = actor->finish_step() < settings.sleep_speed * context.step;
    const bool gusty = settings.wind.gust > 0 && !actor->air.empty();
    actor->calm_time = settings.sleep && slow && !gusty ? actor->calm_time + context.step : 0;
    for (Attachment* attachment : actor->attachments) attachment->finish_step(context);
  }
  for (Sewing* sewing : island.sewings) sewing->finish_step(context);
  if (std::all_of(island.actors.begin(), island.actors.end(),
                  [&](const Actor* actor) { return actor->calm_time >= settings.sleep_time; })) {
    for (Actor* actor : island.actors) actor->fall_asleep();
  }
}

}  // namespace supple
