// Brings into a chain the contacts of its bodies, so that a rope feels the crate that stands on its pallet. Burdens
// are the chain's to solve. For the others it only makes no move that would press them further.
#include <algorithm>

#include "body_group.h"
#include "chain_contacts.h"

namespace supple {
namespace {

// A contact that is further open than this is out of the chain's reach in a substep, m.
constexpr float widest_gap = 0.02F;
// The same for two bodies that no strand or joint can jerk. Each near contact adds to the cost of a heap.
constexpr float widest_loose_gap = 0.002F;
// No slot of a strand has this bit.
constexpr std::uint32_t body_key = 1U << 31;

// A burden keeps this share of its tolerance as overlap. It undoes that share of the rest in a substep, but parts no
// faster than the third, since that becomes velocity, m/s.
constexpr float kept_overlap = 0.3F;
constexpr float overlap_mending = 0.1F;
constexpr float fastest_parting = 0.1F;
constexpr float least_roll = 1e-7F;  // rad in a substep

bool is_near(const ContactPoints& points, float reach) {
  return std::ranges::any_of(points.used(), [&](const ContactPoints::Point& point) { return point.gap < reach; });
}

}  // namespace

void ChainContacts::add_manifold(const StepContext& context, Body& owner, Body* partner, Manifold& manifold,
                                 const ContactPoints& points, Actor* keeper, ChainNodes& nodes) {
  const float lightest = 1 / std::max(owner.inverse_mass, partner != nullptr ? partner->inverse_mass : 0);
  const float h = context.substep;
  const float slop = kept_overlap * Burdens::tolerance_of(owner, partner);
  const float load = manifold.burden * h * h;
  for (std::uint32_t i = 0; i < points.count; ++i) {
    const auto& [arm, other_arm, velocity, last_velocity, gap] = points.points[i];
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
                       &owner,
                       &manifold};
    if (manifold.burden > 0) {
      const float first_gap = gap - dot(velocity, points.normal) * h;
      contact.first_gap =
          first_gap > 0 ? first_gap : std::clamp((first_gap + slop) * overlap_mending, -fastest_parting * h, 0.0F);
      contact.load = first_gap < slop / 10 ? load / static_cast<float>(points.count) : 0;
      contact.slip = length(square_to(last_velocity, points.normal)) * h;
    }
    nodes.add_point(contact.tie, &owner, point, 1);
    // Each keeps its own arm, or a ball would roll away from the point.
    if (partner != nullptr)
      nodes.add_point(contact.tie, partner, nodes.nodes[nodes.of_body(*partner)].place + widen(other_arm), -1);
    nodes.join(contact.tie);
    contacts_.push_back(contact);
  }
  if (!(load * points.material.rolling_friction > 0)) return;
  Roll& roll = rolls_.emplace_back(
      Roll{{widen(points.spin * h)},
           load * points.material.rolling_friction / std::max(length(points.last_spin) * h, least_roll)});
  roll.tie.add(nodes.of_body(owner) + 1, 1);
  if (partner != nullptr) roll.tie.add(nodes.of_body(*partner) + 1, -1);
  nodes.join(roll.tie);
}

void ChainContacts::find_for_body(const StepContext& context, BodyGroup& group, Burdens& burdens, Body& body,
                                  Partners partners, Actor* keeper, ChainNodes& nodes) {
  const bool may_spread = partners == Partners::any;
  const float reach = keeper != nullptr || !body.joints.empty() ? widest_gap : widest_loose_gap;
  for (Manifold& manifold : body.manifolds) {
    Body* const partner = group.partner_in(manifold);
    const bool counts = partner == nullptr || may_spread || (partners != Partners::fixed && nodes.has(*partner));
    if (!manifold.lane || !(counts || manifold.burden > 0)) continue;
    const ContactPoints points = group.points_of(manifold);
    burdens.take_if_sunk(group, body, manifold, points);
    if (manifold.burden > 0 || is_near(points, reach))
      add_manifold(context, body, partner, manifold, points, keeper, nodes);
  }
  // The earlier of two bodies owns their contacts, and adds them in its own turn.
  for (Body* neighbour : body.neighbours) {
    if (!may_spread || neighbour->id.index > body.id.index) break;
    const auto touches = [&](const Manifold& m) {
      return m.partner == &body && m.lane && is_near(group.points_of(m), reach);
    };
    if (!nodes.has(*neighbour) && std::ranges::any_of(neighbour->manifolds, touches)) nodes.of_body(*neighbour);
  }
}

void ChainContacts::note_burdens(const StepContext& context, BodyGroup& group, Burdens& burdens) const {
  double load = 0;
  for (std::size_t i = 0; i < contacts_.size(); ++i) {
    const Contact& contact = contacts_[i];
    if (contact.manifold == nullptr) continue;
    load += contact.load;
    if (i + 1 == contacts_.size() || contacts_[i + 1].manifold != contact.manifold)
      burdens.note(context, group, *contact.owner, *contact.manifold, std::exchange(load, 0));
  }
}

}  // namespace supple
