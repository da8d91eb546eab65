#include "exemptions.h"

#include <algorithm>

#include "attachment.h"
#include "part_queries.h"
#include "pose.h"

namespace supple {

std::vector<std::uint32_t> overlapping_slots(const Actor& actor, const ColliderDefinition& collider) {
  // What only rests on it is not inside it.
  constexpr float depth = 0.9F;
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

void gather_exemptions(Actor& actor) {
  actor.revision += actor.exemptions.empty() ? 0 : 1;
  actor.exemptions.clear();
  for (const Attachment* attachment : actor.attachments) {
    if (attachment->exempt.empty() || attachment->state.broken) continue;
    auto entry = std::ranges::find(actor.exemptions, attachment->collider, &Actor::Exemption::collider);
    if (entry == actor.exemptions.end()) entry = actor.exemptions.insert(entry, {attachment->collider, actor.radii});
    for (const std::uint32_t slot : attachment->exempt) entry->radii[slot] = Actor::Exemption::untouchable;
    ++actor.revision;
  }
  for (TileContacts& tile : actor.contacts) tile.near.clear();
}

}  // namespace supple
