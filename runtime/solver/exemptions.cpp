#include "exemptions.h"

#include <algorithm>

#include "attachment.h"
#include "part_queries.h"
#include "pose.h"

namespace supple {

std::vector<std::uint32_t> overlapping_slots(const Actor& actor, const ColliderDefinition& collider) {
  // What only rests on it is not inside it.
  constexpr float depth = 0.99F;
  std::vector<std::uint8_t> inside(actor.positions.size());
  std::vector<Vec3> points(actor.positions.size());
  for (const Part& part : collider.shape.data().parts) {
    const Pose pose = collider.pose * part.pose;
    if (part.kind != PartKind::plane && !overlap(WorldBox::of(part.bounds, pose),
                                                 WorldBox::of(grown(actor.bounds, actor.largest_radius), actor.origin)))
      continue;
    for (std::uint32_t slot = 0; slot < points.size(); ++slot) {
      points[slot] = pose.to_local(actor.world_position(slot));
      if (probe(part, points[slot], actor.radii[slot] * depth)) inside[slot] = 1;
    }
    if (actor.properties.material.collision != ContactForm::surface) continue;
    for (const Triangle& t : actor.data().triangles) {
      if (std::ranges::any_of(t, [&](std::uint32_t slot) { return inside[slot] == 1; })) continue;
      const Corners corners = {points[t[0]], points[t[1]], points[t[2]]};
      if (!touches(part, Convex::of({widen(corners[0]), widen(corners[1]), widen(corners[2])}), bounds_of(corners),
                   actor.radii[t[0]] * depth))
        continue;
      for (const std::uint32_t slot : t) inside[slot] = 2;
    }
  }
  std::vector<std::uint32_t> slots;
  for (std::uint32_t slot = 0; slot < inside.size(); ++slot) {
    if (inside[slot] != 0) slots.push_back(slot);
  }
  return slots;
}

void update_exemptions(Actor& actor, const ColliderWorld& colliders) {
  for (auto& [id, slots] : actor.leaving) {
    const std::optional<FoundCollider> collider = colliders.find_single(id);
    const std::vector<std::uint32_t> inside =
        collider ? overlapping_slots(actor, *collider->definition) : std::vector<std::uint32_t>();
    if (std::erase_if(slots, [&](std::uint32_t slot) { return !std::ranges::binary_search(inside, slot); }) != 0)
      actor.exemptions_stale = true;
  }
  if (!std::exchange(actor.exemptions_stale, false)) return;
  std::erase_if(actor.leaving, [](const auto& entry) { return entry.second.empty(); });
  ++actor.revision;
  for (TileContacts& tile : actor.contacts) tile.near.clear();
  actor.exemptions.clear();
  const auto add = [&](ColliderId collider, std::span<const std::uint32_t> slots) {
    if (slots.empty()) return;
    auto entry = std::ranges::find(actor.exemptions, collider, &Actor::Exemption::collider);
    if (entry == actor.exemptions.end()) entry = actor.exemptions.insert(entry, {collider, actor.contact_radii()});
    for (const std::uint32_t slot : slots) entry->radii[slot] = Actor::Exemption::untouchable;
  };
  for (const Attachment* attachment : actor.attachments) add(attachment->collider, attachment->exempt);
  for (const auto& [collider, slots] : actor.leaving) add(collider, slots);
}

}  // namespace supple
