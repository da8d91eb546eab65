#include "chain_contacts.h"

#include <algorithm>

namespace supple {
namespace {

// Slips in a substep, m: the least that friction is worked out for, and the most that counts as standing.
constexpr double least_slip = 2e-8;
constexpr double standing_slip = 2e-6;
// Friction is right enough within this share.
constexpr double friction_error = 0.2;
constexpr double trifling_share = 0.01;

double most_friction(const ChainContacts::Contact& contact) {
  return contact.load *
         double{contact.slip < standing_slip ? *contact.material.static_friction : contact.material.friction};
}

}  // namespace

void ChainContacts::recall(const StepContext& context) {
  for (Contact& contact : contacts_) {
    const std::vector<WarmContact>& warm_contacts = warm_contacts_of(contact.actor);
    const auto warm = std::ranges::lower_bound(warm_contacts, contact.key, {}, &WarmContact::key);
    const bool known = warm != warm_contacts.end() && warm->key == contact.key;
    if (known) {
      contact.load = warm->load * context.substep * context.substep;
      contact.slip = warm->slip;
    } else if (contact.load == 0) {
      contact.slip = length(square_to(contact.tie.first, contact.normal));
    }
    contact.pressed = known || contact.load > 0 || contact.first_gap + dot(contact.normal, contact.tie.first) < 0;
  }
}

void ChainContacts::add_to(ChainNodes& nodes) {
  for (const auto& [tie, drag] : rolls_) nodes.add(tie, DMat3::diagonal({drag, drag, drag}), nodes.now(tie) * drag);
  for (Contact& contact : contacts_) {
    if (!contact.pressed) continue;
    const DVec3 move = nodes.now(contact.tie);
    contact.drag = std::min(most_friction(contact) / std::max(contact.slip, least_slip), contact.stiffness);
    const DMat3 stiffness = stiffness_about(contact.normal, contact.stiffness, contact.drag);
    nodes.add(contact.tie, stiffness, stiffness * move + contact.normal * (contact.stiffness * contact.first_gap));
  }
}

void ChainContacts::review(const ChainNodes& nodes, Verdict& verdict) {
  double fastest = 0;
  for (const Contact& contact : contacts_) {
    if (contact.owner != nullptr && contact.pressed)
      fastest = std::max(fastest, length(square_to(nodes.next(contact.tie), contact.normal)));
  }
  for (Contact& contact : contacts_) {
    const DVec3 move = nodes.next(contact.tie);
    const DVec3 slip = square_to(move, contact.normal);
    const double gap = contact.first_gap + dot(contact.normal, move);
    const double load = contact.pressed ? -gap * contact.stiffness : 0;
    contact.force = contact.pressed ? contact.normal * load - slip * contact.drag : DVec3{};
    contact.load = std::max(load, 0.0);
    contact.slip = length(slip);
    // An error matters if it would move the particle by more than it slips when standing, and is not lost in the load.
    const double trifle = contact.stiffness / (rigid_ratio / 100) * standing_slip + verdict.force * trifling_share;
    const double friction = contact.pressed ? contact.slip * contact.drag : 0;
    const double most = most_friction(contact);
    const bool too_much = friction > most * (1 + friction_error) + trifle;
    const bool wrong_friction =
        too_much || (contact.slip > standing_slip && friction < most * (1 - friction_error) - trifle);
    // A slip that starts from nothing grows slowly, and meanwhile a light body would jam a heavy one.
    if (too_much && contact.owner != nullptr) contact.slip = fastest;
    const bool missed = !contact.pressed && gap < -10 * standing_slip;
    verdict.mistaken = verdict.mistaken || load < -trifle || (!verdict.letting_go && (wrong_friction || missed));
    contact.pressed = gap < 0 && (contact.pressed || !verdict.letting_go);
  }
}

void ChainContacts::store(const StepContext& context, std::span<Actor* const> strands, DVec3 origin) {
  const double substep = context.substep;
  for (Actor* actor : strands) actor->strand->warm_contacts.clear();
  own_warm_contacts_.clear();
  for (const Contact& contact : contacts_) {
    const double weight = length(contact.force);
    if (!contact.pressed || !(weight < 1e18)) continue;
    Actor* const actor = contact.actor;
    warm_contacts_of(actor).push_back(
        {contact.key, static_cast<float>(contact.load / (substep * substep)), static_cast<float>(contact.slip)});
    if (weight == 0 || (actor != nullptr && contact.other_actor == actor)) continue;
    const DVec3 impulse = contact.force / substep;
    const DVec3 point = origin + contact.point;
    const auto tell = [&](auto* thing, const Thing& other, DVec3 given, double size) {
      if (thing != nullptr && thing->report_contacts) note_touch(thing->touches, other, given, point, size);
    };
    const Thing own = contact.owner != nullptr ? Thing{{}, contact.owner->id} : Thing{actor->id};
    tell(contact.owner != nullptr ? nullptr : actor, contact.other, impulse, weight);
    tell(contact.owner, contact.other, impulse, weight / substep);
    tell(contact.other_actor, own, -impulse, weight);
    tell(contact.body, own, -impulse, weight / substep);
  }
  std::ranges::sort(own_warm_contacts_, {}, &WarmContact::key);
  for (Actor* actor : strands) std::ranges::sort(actor->strand->warm_contacts, {}, &WarmContact::key);
}

}  // namespace supple
