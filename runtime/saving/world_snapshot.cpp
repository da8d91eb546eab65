// The public world: saving and restoring.
#include "format_1.h"
#include "snapshot.h"
#include "world_state.h"

namespace supple::plugin {
namespace {

// What belongs to the process moves from the component that was here to the one that is restored.
void inherit(Component& next, Component& last, const Solver& solver) {
  next.past_revisions = last.past_revisions;
  if (last.role == next.role && last.generation == next.generation) {
    next.user = last.user;
    if (last.asset_name == next.asset_name) next.asset = last.asset;
  }
  next.appearance = std::move(last.appearance);
  if (!next.appearance) return;
  // A mesh that has become a tube does not go back.
  const Appearance& appearance = *next.appearance;
  const Result<Cooked> cooked = next.role == Role::actor ? solver.cooked(next.parts.actor) : Error{};
  const bool changed = appearance.cooked.drives_mesh() && appearance.surface.influences().empty();
  if (!cooked || &cooked->data() != &appearance.cooked.data() || changed) next.drop_appearance();
}

// If the asset is not what the component was saved with, the next tick takes it up as it does any reload.
void find_asset(Component& component, const Module& module) {
  if (!component.asset && component.role == Role::actor && !component.asset_name.empty())
    component.asset = module.find(component.asset_name);
  if (!component.asset && component.role == Role::prefab)
    component.asset = module.find_prefab(component.asset_name).asset();
  if (!component.asset) return;
  const std::shared_ptr<const AssetVersion> version = component.try_asset();
  if (component.fingerprints.whole == 0 || component.fingerprints.whole == version->fingerprints().whole) {
    component.version = version;
  } else {
    --component.asset_revision;
  }
}

// So that no handle that is stale, or past all that the solver has, is indexed.
void forget_missing(Component& component, const Solver& solver) {
  if (component.parts.actor && !solver.actor_state(component.parts.actor)) component.parts.actor = {};
  if (component.parts.collider && !solver.collider_pose(component.parts.collider)) component.parts.collider = {};
  for (ColliderId& limb : component.figure.memory().colliders) {
    if (!solver.collider_pose(limb)) limb = {};
  }
}

}  // namespace

void World::save(Snapshot& into) {
  const Visit visit(*state_);
  state_->solver->save(into);
  for (Component& component : state_->components.slots) {
    if (component.version) component.fingerprints = component.version->fingerprints();
  }
  // If memory runs out, the snapshot is left empty.
  std::unique_ptr<Snapshot::Contents> contents = std::move(into.contents_);
  copy_components(state_->components, contents->components);
  contents->has_components = true;
  into.contents_ = std::move(contents);
}

Status World::restore(const Snapshot& snapshot) {
  State& state = *state_;
  const Visit visit(state);
  SUPPLE_TRY(visit.may_change());
  ComponentTable& restored = state.restored;
  if (!snapshot.empty() && snapshot.contents_->has_components) {
    copy_components(snapshot.contents_->components, restored);
  } else {
    restored = {};
    restored.first_generation = state.components.first_generation;
    if (!snapshot.user.empty()) SUPPLE_TRY(format_1::read_components(snapshot.user, restored));
  }
  SUPPLE_TRY(state.solver->restore(snapshot));
  std::swap(state.components.slots, restored.slots);
  std::swap(state.components.free_slots, restored.free_slots);
  state.components.first_generation = restored.first_generation;
  state.components.list_followers();
  for (std::size_t i = 0; i < state.components.slots.size(); ++i) {
    Component& component = state.components.slots[i];
    component.was_awake = true;
    if (i < restored.slots.size()) inherit(component, restored.slots[i], *state.solver);
    find_asset(component, state.module);
    forget_missing(component, *state.solver);
    state.components.note_parts(component);
  }
  for (Component& last : restored.slots) {
    last.user = nullptr;
    last.asset = {};
    last.version.reset();
    last.appearance.reset();
  }
  state.reported = true;
  state.budget.look_again();
  ++state.moment;
  return {};
}

}  // namespace supple::plugin
