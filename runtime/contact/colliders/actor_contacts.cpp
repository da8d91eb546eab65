#include "actor_contacts.h"

#include <algorithm>

#include "actor.h"

namespace supple {

std::span<const std::uint32_t> ActorContacts::exempt_from(ColliderId collider) const {
  const auto found = std::ranges::lower_bound(exemptions, Exemption::key_for(collider), {}, &Exemption::key);
  return found != exemptions.end() && found->collider == collider ? std::span(found->slots)
                                                                  : std::span<const std::uint32_t>();
}

void ActorContacts::on_start(Actor& actor, const Pose& /*pose*/) { contacts.resize(actor.data().tile_count()); }

void ActorContacts::on_recover(Actor& /*actor*/) {
  std::ranges::fill(kicks, Float4{});
  for (TileContacts& tile : contacts) tile = {};
  touches.clear();
}

void ActorContacts::hash_into(const Actor& /*actor*/, Hasher& hasher) const {
  for (const float mass : wetness) hasher.add(mass);
}

}  // namespace supple
