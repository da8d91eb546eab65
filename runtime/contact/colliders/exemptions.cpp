#include "exemptions.h"

#include <algorithm>
#include <numeric>

#include "attachment.h"
#include "part_queries.h"
#include "pose.h"

namespace supple {

namespace {

// Only those slots and triangles are looked at.
std::vector<std::uint32_t> overlapping_among(const Actor& actor, const ColliderDefinition& collider, const auto& slots,
                                             const auto& triangles) {
  // What only rests on it is not inside it.
  constexpr float depth = 0.99F;
  std::vector<std::uint32_t> inside;
  std::vector<std::uint32_t> corners_of_cut;
  for (const Part& part : collider.shape.data().parts) {
    const Pose pose = collider.pose * part.pose;
    if (part.kind != PartKind::plane && !overlap(WorldBox::of(part.bounds, pose),
                                                 WorldBox::of(grown(actor.bounds, actor.largest_radius), actor.origin)))
      continue;
    const auto point = [&](std::uint32_t slot) { return pose.to_local(actor.world_position(slot)); };
    for (const std::uint32_t slot : slots) {
      if (probe(part, point(slot), actor.radii[slot] * depth)) inside.push_back(slot);
    }
    std::ranges::sort(inside);
    if (actor.properties.material.collision != ContactForm::surface) continue;
    for (const std::uint32_t triangle : triangles) {
      const Triangle& t = actor.data().triangles[triangle];
      if (std::ranges::any_of(t, [&](std::uint32_t slot) { return std::ranges::binary_search(inside, slot); }))
        continue;
      const Corners corners = {point(t[0]), point(t[1]), point(t[2])};
      if (touches(part, Convex::of({widen(corners[0]), widen(corners[1]), widen(corners[2])}), bounds_of(corners),
                  actor.radii[t[0]] * depth))
        corners_of_cut.insert(corners_of_cut.end(), t.begin(), t.end());
    }
  }
  inside.insert(inside.end(), corners_of_cut.begin(), corners_of_cut.end());
  std::ranges::sort(inside);
  inside.erase(std::unique(inside.begin(), inside.end()), inside.end());
  return inside;
}

std::vector<std::uint32_t> all_below(std::size_t count) {
  std::vector<std::uint32_t> numbers(count);
  std::iota(numbers.begin(), numbers.end(), 0U);
  return numbers;
}

void list_exemptions(Actor& actor) {
  std::erase_if(actor.leaving, [](const auto& entry) { return entry.second.empty(); });
  ++actor.revision;
  for (TileContacts& tile : actor.contacts) tile.near.clear();
  std::vector<std::pair<ColliderId, std::uint32_t>> pairs;
  for (const Attachment* attachment : actor.attachments) {
    for (const std::uint32_t slot : attachment->exempt) pairs.emplace_back(attachment->collider, slot);
  }
  for (const auto& [collider, slots] : actor.leaving) {
    for (const std::uint32_t slot : slots) pairs.emplace_back(collider, slot);
  }
  std::ranges::sort(pairs, {},
                    [](const auto& pair) { return std::pair(Actor::Exemption::key_for(pair.first), pair.second); });
  actor.exemptions.clear();
  for (const auto& [collider, slot] : pairs) {
    if (actor.exemptions.empty() || actor.exemptions.back().collider != collider)
      actor.exemptions.push_back({collider});
    actor.exemptions.back().slots.push_back(slot);
  }
}

}  // namespace

std::vector<std::uint32_t> overlapping_slots(const Actor& actor, const ColliderDefinition& collider) {
  return overlapping_among(actor, collider, all_below(actor.positions.size()),
                           all_below(actor.data().triangles.size()));
}

std::vector<std::uint32_t> OverlapFinder::slots(const Actor& actor, const ColliderDefinition& collider, double time) {
  const std::tuple asked = {actor.id, actor.revision, time};
  if (std::exchange(asked_, asked) != asked) {
    is_indexed_ = false;
    return overlapping_slots(actor, collider);
  }
  if (collider.shape.is_plane()) return overlapping_slots(actor, collider);
  const auto count = static_cast<std::uint32_t>(actor.positions.size());
  if (!std::exchange(is_indexed_, true)) {
    std::vector<Box> boxes;
    for (const Float4& position : actor.positions) boxes.push_back({position.xyz(), position.xyz()});
    for (const auto [a, b, c] : actor.data().triangles) boxes.push_back(merged(merged(boxes[a], boxes[b]), boxes[c]));
    tree_ = BoxTree(boxes);
  }
  std::array<std::vector<std::uint32_t>, 2> near;
  const WorldBox reach = grown(bounds_of(collider.shape.data(), collider.pose), 1.01F * actor.largest_radius);
  tree_.for_each_near(reach.about(actor.origin), [&](std::uint32_t item) {
    near[item < count ? 0 : 1].push_back(item < count ? item : item - count);
  });
  return overlapping_among(actor, collider, near[0], near[1]);
}

ExemptRadii::ExemptRadii(Actor& actor, ColliderId collider, SlotRange range) : actor_(actor) {
  const std::span<const std::uint32_t> all = actor.exempt_from(collider);
  slots_ = {std::ranges::lower_bound(all, range.first), std::ranges::lower_bound(all, range.end)};
  for (const std::uint32_t slot : slots_) actor.masked_radii[slot] = Actor::Exemption::untouchable;
}

ExemptRadii::~ExemptRadii() {
  for (const std::uint32_t slot : slots_) actor_.masked_radii[slot] = actor_.contact_radii()[slot];
}

void update_exemptions(Actor& actor, const ColliderWorld& colliders) {
  for (auto& [id, slots] : actor.leaving) {
    const std::optional<FoundCollider> collider = colliders.find_single(id);
    const std::vector<std::uint32_t> inside =
        collider ? overlapping_slots(actor, *collider->definition) : std::vector<std::uint32_t>();
    if (std::erase_if(slots, [&](std::uint32_t slot) { return !std::ranges::binary_search(inside, slot); }) != 0)
      actor.exemptions_stale = true;
  }
  if (std::exchange(actor.exemptions_stale, false)) list_exemptions(actor);
  if (!actor.exemptions.empty()) actor.masked_radii = actor.contact_radii();
}

}  // namespace supple
