// Brings into a chain the contacts of its bodies, so that a rope feels the crate that stands on its pallet. They stay
// the bodies' own to solve. The chain only makes no move that would press them further.
#include <algorithm>

#include "body_group.h"
#include "chain_contacts.h"

namespace supple {
namespace {

// A contact that is further open than this is out of the chain's reach in a substep, m.
constexpr float widest_gap = 0.02F;
// No slot of a strand has this bit.
constexpr std::uint32_t body_key = 1U << 31;

bool is_near(const ContactPoints& points) {
  return std::ranges::any_of(points.used(), [](const ContactPoints::Point& point) { return point.gap < widest_gap; });
}

}  // namespace

void ChainContacts::add_manifold(const StepContext& context, Body& owner, Body* partner, const Manifold& manifold,
                                 const ContactPoints& points, Actor* keeper, ChainNodes& nodes) {
  const float lightest = 1 / std::max(owner.inverse_mass, partner != nullptr ? partner->inverse_mass : 0);
  for (std::uint32_t i = 0; i < points.count; ++i) {
    const auto& [arm, velocity, gap] = points.points[i];
    if (gap >= widest_gap) continue;
    const DVec3 point = nodes.nodes[nodes.of_body(owner)].place + widen(arm);
    const DVec3 normal = widen(points.normal);
    const DVec3 move = widen(velocity * context.substep);
    const auto index = static_cast<std::uint32_t>(&manifold - owner.manifolds.data());
    Contact contact = {{move},
                       normal,
                       double{std::max(gap, 0.0F)} - dot(move, normal),
                       rigid_ratio / 100 * double{lightest},
                       points.material,
                       keeper,
                       {body_key | owner.id.index, i, manifold.other.collider.index, manifold.other.member, index},
                       manifold.other,
                       nullptr,
                       partner,
                       point,
                       &owner};
    nodes.add_point(contact.tie, &owner, point, 1);
    nodes.add_point(contact.tie, partner, point, -1);
    nodes.join(contact.tie);
    contacts_.push_back(contact);
  }
}

void ChainContacts::find_for_body(const StepContext& context, BodyGroup& group, Body& body, Partners partners,
                                  Actor* keeper, ChainNodes& nodes) {
  const bool may_spread = partners == Partners::any;
  for (const Manifold& manifold : body.manifolds) {
    Body* const partner = group.partner_in(manifold);
    if (partner != nullptr && partners == Partners::fixed) continue;
    if (!manifold.lane || (partner != nullptr && !may_spread && !nodes.has(*partner))) continue;
    if (const ContactPoints points = group.points_of(manifold); is_near(points))
      add_manifold(context, body, partner, manifold, points, keeper, nodes);
  }
  // The earlier of two bodies owns their contacts, and adds them in its own turn.
  for (Body* neighbour : body.neighbours) {
    if (!may_spread || neighbour->id.index > body.id.index) break;
    const auto touches = [&](const Manifold& m) { return m.partner == &body && m.lane && is_near(group.points_of(m)); };
    if (!nodes.has(*neighbour) && std::ranges::any_of(neighbour->manifolds, touches)) nodes.of_body(*neighbour);
  }
}

}  // namespace supple
