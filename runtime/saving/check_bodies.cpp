// What must hold of colliders, bodies and joints. The broad phase is made again here, since a search finds the same
// things however it is arranged.
#include "checks.h"
#include "members.h"

namespace supple {

struct Saved::BodyCheck {
  using Entry = ColliderWorld::Entry;
  using Extra = ColliderWorld::Extra;

  static bool is_screw(const Screw& screw, double limit) {
    return is_within(screw.linear, limit) && is_within(screw.angular, limit);
  }

  const Extra* extra_at(std::uint32_t index) const {
    const Entry* entry = index < entries.slot_count() ? entries.find(entries.id_at(index)) : nullptr;
    return entry != nullptr ? entry->extra.get() : nullptr;
  }

  Status check_extra(ColliderId id, const Entry& entry) {
    const Extra& extra = *entry.extra;
    const int roles = (extra.body ? 1 : 0) + (extra.level ? 1 : 0) + (extra.is_aggregate ? 1 : 0);
    SUPPLE_NEED("a collider's kind", roles <= 1 && (roles == 0 || !extra.active) && (!extra.body || extra.kinematic));
    SUPPLE_NEED("a collider's motion", is_box(extra.bounds, far_limit) && is_pose(extra.start) &&
                                           is_pose(extra.target.value_or(Pose{})) &&
                                           is_screw({extra.velocity, extra.spin}, 1.01 * size_limit));
    SUPPLE_NEED("an aggregate", extra.is_aggregate || (extra.members.empty() && extra.bodies.empty()));
    ledger.take(extra.bodies);
    for (const std::uint32_t member : extra.members) {
      SUPPLE_NEED("an aggregate", extra_at(member) != nullptr);
      ledger.take(&extra.members, extra_at(member));
    }
    if (extra.aggregate == no_index) return {};
    const Extra* aggregate = extra_at(extra.aggregate);
    SUPPLE_NEED("an aggregate", aggregate != nullptr && aggregate->is_aggregate && !extra.level &&
                                    !extra.is_aggregate && extra.aggregate != id.index);
    if (extra.body) {
      ledger.expect(&aggregate->bodies, extra.body.get());
    } else {
      ledger.expect(&aggregate->members, &extra);
    }
    return {};
  }

  Status check_entry(ColliderId id, const Entry& entry) {
    SUPPLE_NEED("a collider's pose", is_pose(entry.definition.pose));
    SUPPLE_TRY(validate(entry.definition.material));
    if (!entry.extra) return {};
    if (entry.extra->body) entry.extra->body->id = id;
    return check_extra(id, entry);
  }

  void enter(ColliderId id, const Entry& entry) {
    const Extra none;
    const Extra& extra = entry.extra ? *entry.extra : none;
    const LevelData* level = extra.level ? &extra.level->data() : nullptr;
    colliders.count_ += extra.is_aggregate ? 0 : 1;
    if (!extra.is_aggregate)
      colliders.trigger_count_ += level != nullptr ? level->trigger_count : entry.definition.trigger ? 1 : 0;
    if (extra.body) {
      colliders.set_body_place(id, extra.body->place);
      extra.body->family = colliders.found_at(id.index).family;
      ++bodies.count_;
      if (!extra.body->asleep) list_awake(*extra.body);
    } else if (level != nullptr) {
      colliders.grid_.insert(id.index, level->bounds, false);
    } else if (extra.aggregate == no_index) {
      const bool has_moved = extra.is_aggregate || extra.bounds.min != extra.bounds.max;
      colliders.grid_.insert(id.index,
                             has_moved ? extra.bounds : bounds_of(entry.definition.shape.data(), entry.definition.pose),
                             has_moved);
    }
  }

  void list_awake(Body& body) {
    body.listed = true;
    body.listed_at = bodies.awake_.size();
    bodies.awake_.push_back(&body);
  }

  Status check_manifolds(const Body& body) const {
    const Manifold* last = nullptr;
    for (const Manifold& manifold : body.manifolds) {
      SUPPLE_NEED("a body's contacts", manifold.count - 1 < 4 && is_within(manifold.normal, 2) &&
                                           (manifold.is_ball() || manifold.footprint < body.footprints.size()));
      SUPPLE_NEED("a body's contacts", entries.has_given_out(manifold.other.collider) && !manifold.other.actor);
      SUPPLE_NEED("a body's contacts",
                  last == nullptr || last->other != manifold.other || last->is_ball() == manifold.is_ball());
      SUPPLE_NEED("a body's contacts",
                  manifold.burden >= 0 && manifold.spacer >= 0 && double{manifold.spacer} <= 2 * double{size_limit});
      last = &manifold;
    }
    return {};
  }

  Status check_body(const Body& body) {
    const ColliderDefinition& collider = entries.at(body.id.index).definition;
    SUPPLE_NEED("a body's shape", collider.shape.has_volume() && !collider.trigger);
    SUPPLE_TRY(validate(body.properties));
    SUPPLE_NEED("a body's mass",
                body.inverse_mass > 0 && is_pose(body.mass_frame) &&
                    std::min({body.inverse_moments.x, body.inverse_moments.y, body.inverse_moments.z}) > 0);
    SUPPLE_NEED("a body's size", is_within(body.reach, 0, 100 * size_limit) &&
                                     is_within(body.thickness, 0, body.reach * 1.01F + 1e-5F) &&
                                     is_within(body.ball_radius, 0, body.reach * 1.01F));
    SUPPLE_NEED("a body's place", is_pose(body.frame) && is_pose(body.seen) && is_pose(body.next) &&
                                      is_box(body.place, 1e38) && is_within(body.overrun, 0, 1e4F));
    SUPPLE_NEED("a body's forces", body.forced_at == no_index || (body.forced_at < bodies.forced_.size() &&
                                                                  bodies.forced_[body.forced_at].body == body.id));
    const auto is_before = [](const Body* a, const Body* b) { return a->id.index < b->id.index; };
    SUPPLE_NEED("a body's neighbours",
                std::ranges::adjacent_find(body.neighbours, std::not_fn(is_before)) == body.neighbours.end());
    for (const Body* neighbour : body.neighbours) {
      SUPPLE_NEED("a body's neighbours", neighbour != &body);
      ledger.expect(&neighbour->neighbours, &body);
    }
    ledger.take(body.neighbours);
    ledger.take(body.joints);
    return check_manifolds(body);
  }

  Status check_joint(JointId id, Joint& joint) {
    joint.index = id.index;
    SUPPLE_TRY(validate_joint(joint.type, joint.settings));
    SUPPLE_NEED("a joint's limits", joint.limits.min <= joint.limits.max && is_pose(joint.fixed_pose));
    SUPPLE_NEED("a joint's ends", joint.bodies[0] != joint.bodies[1]);
    for (std::size_t side = 0; side < 2; ++side) {
      const ColliderId end = joint.ends[side];
      SUPPLE_NEED("a joint's ends", is_pose(joint.frames[side]) && (!end || colliders.find_single(end)) &&
                                        joint.bodies[side] == bodies.find(end));
      if (end) ledger.expect(joint.bodies[side] != nullptr ? &joint.bodies[side]->joints : &bodies.anchored_, &joint);
    }
    return {};
  }

  Status check_lists() const {
    for (const ColliderId id : colliders.active_) {
      const Entry* entry = entries.find(id);
      SUPPLE_NEED("its moving colliders",
                  entries.has_given_out(id) && (entry == nullptr || (entry->extra && entry->extra->active)));
    }
    for (const ColliderWorld::Change& change : colliders.changes_)
      SUPPLE_NEED("its changed colliders", is_box(change.place, far_limit) && change.travel >= 0);
    for (const BodyWorld::Forced& forced : bodies.forced_)
      SUPPLE_NEED("its forces", entries.has_given_out(forced.body));
    SUPPLE_NEED("its forces", bodies.frame_time_ >= 0);
    return {};
  }

  Status run() {
    SUPPLE_TRY(check_each(entries, [&](ColliderId id, const Entry& entry) { return check_entry(id, entry); }));
    SUPPLE_TRY(check_each(entries, [&](ColliderId /*id*/, const Entry& entry) {
      return entry.extra && entry.extra->body ? check_body(*entry.extra->body) : Status();
    }));
    SUPPLE_TRY(check_each(bodies.joints, [&](JointId id, Joint& joint) { return check_joint(id, joint); }));
    SUPPLE_TRY(check_lists());
    ledger.take(bodies.anchored_);
    SUPPLE_NEED("the links between its bodies", ledger.balances());
    entries.for_each([&](ColliderId id, const Entry& entry) { enter(id, entry); });
    colliders.grid_.update(nullptr);
    return {};
  }

  ColliderWorld& colliders;
  BodyWorld& bodies;
  const SlotMap<ColliderId, Entry>& entries = colliders.entries_;
  Ledger ledger;
};

Status admit_bodies(Simulation& world) { return Saved::BodyCheck{world.colliders, world.bodies}.run(); }

}  // namespace supple
