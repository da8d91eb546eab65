#include "component.h"

#include <algorithm>

namespace supple::plugin {

Component* ComponentTable::find(ComponentId id) {
  if (id.index >= slots.size()) return nullptr;
  Component& slot = slots[id.index];
  return slot.role != Role::none && slot.generation == id.generation ? &slot : nullptr;
}

ComponentId ComponentTable::id_of(const Component& component) const {
  return {static_cast<std::uint32_t>(&component - slots.data()), component.generation};
}

ComponentId ComponentTable::add(Component component) {
  if (free_slots.empty()) {
    free_slots.push_back(static_cast<std::uint32_t>(slots.size()));
    slots.emplace_back();
  }
  Component& slot = slots[free_slots.back()];
  free_slots.pop_back();
  component.generation = slot.generation;
  slot = std::move(component);
  note_parts(slot);
  return id_of(slot);
}

void ComponentTable::remove(Component& component) {
  component = {.generation = component.generation + 1};
  if (component.generation != 0) free_slots.push_back(id_of(component).index);
}

void ComponentTable::note_parts(const Component& component) {
  const auto note = [&](std::vector<std::uint32_t>& owners, auto handle) {
    if (!handle) return;
    if (handle.index >= owners.size()) owners.resize(std::size_t{handle.index} + 1, no_index);
    owners[handle.index] = id_of(component).index;
  };
  note(actor_owners_, component.parts.actor);
  note(collider_owners_, component.parts.collider);
  for (const ColliderId limb : component.figure.colliders()) note(collider_owners_, limb);
}

Component* ComponentTable::owner(const Thing& thing) {
  const std::vector<std::uint32_t>& owners = thing.actor ? actor_owners_ : collider_owners_;
  const std::uint32_t index = thing.actor ? thing.actor.index : thing.collider.index;
  if (thing == Thing{} || index >= owners.size() || owners[index] >= slots.size()) return nullptr;
  Component& found = slots[owners[index]];
  const std::span<const ColliderId> limbs = found.figure.colliders();
  const bool owns = thing.actor
                        ? found.parts.actor == thing.actor
                        : found.parts.collider == thing.collider || std::ranges::count(limbs, thing.collider) > 0;
  return owns ? &found : nullptr;
}

}  // namespace supple::plugin
