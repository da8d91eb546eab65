// What must hold of the pairs that surface contact keeps.
#include "checks.h"
#include "members.h"

namespace supple {

struct Saved::ContactCheck {
  static constexpr std::string_view what = "its contacts";

  static Status check_body(const Simulation& world, const ContactSpace& space, const ContactBody& body) {
    const Actor* actor = world.actors.find(body.thing.actor);
    const SlotRange points = body.points;
    SUPPLE_NEED(what, actor != nullptr
                          ? points.end <= space.cloth_points && points.end - points.first == actor->data().size()
                          : points.first >= space.cloth_points);
    SUPPLE_NEED(what, actor != nullptr ? !body.thing.collider : !body.meets_itself);
    SUPPLE_TRY(validate(body.material));
    const auto is_own = [&](std::uint32_t point) { return point >= points.first && point < points.end; };
    for (std::uint32_t index = body.clusters.first; index < body.clusters.end; ++index) {
      const Cluster& cluster = space.clusters.list[index];
      SUPPLE_NEED(what, holds_for_all(space.clusters.members_of(cluster), is_own));
      for (std::uint32_t block = cluster.starts[0]; block < cluster.starts[3]; ++block) {
        for (const auto& corners : space.clusters.elements[block].corners)
          SUPPLE_NEED(what, holds_for_all(corners, is_own));
      }
    }
    return {};
  }

  static Status check_space(const Simulation& world, const ContactSpace& space) {
    const std::size_t count = space.rest.size();
    SUPPLE_NEED(what, have_size(count, space.positions, space.previous, space.radii, space.self_radii, space.slacks,
                                space.flags) &&
                          are_empty_or_have_size(count, space.turns) && space.cloth_points <= count);
    SUPPLE_NEED(what, is_within(space.origin, far_limit) && are_within(space.rest, far_limit) &&
                          are_within(space.positions, far_limit) && are_within(space.previous, far_limit) &&
                          are_within(space.radii, 0, far_limit) && are_within(space.self_radii, 0, far_limit) &&
                          are_within(space.slacks, 0, far_limit));
    for (std::size_t point = space.cloth_points; point < count; ++point)
      SUPPLE_NEED(what, space.positions[point].w == 0 && space.previous[point].w == 0);
    SUPPLE_TRY(check_clusters(space.clusters, static_cast<std::uint32_t>(count)));
    SlotRange points;
    SlotRange clusters;
    for (const ContactBody& body : space.bodies) {
      SUPPLE_NEED(what, body.points.first == points.end && body.points.end >= points.end && body.points.end <= count);
      SUPPLE_NEED(what, body.clusters.first == clusters.end && body.clusters.end >= clusters.end &&
                            body.clusters.end <= space.clusters.list.size());
      points = body.points;
      clusters = body.clusters;
      SUPPLE_TRY(check_body(world, space, body));
    }
    SUPPLE_NEED(what, points.end == count && clusters.end == space.clusters.list.size());
    return {};
  }

  static Status check_search(const ContactSpace& space, const ClusterSearch& search) {
    SUPPLE_NEED(what, have_size(space.rest.size(), search.from_, search.to_, search.disturbed_, search.strayings_,
                                search.slacks_, search.epochs_) &&
                          search.states_.size() == space.clusters.list.size());
    for (std::uint32_t cluster = 0; cluster < search.states_.size(); ++cluster) {
      const std::uint32_t body = search.states_[cluster].body;
      SUPPLE_NEED(what, body < space.bodies.size() && cluster >= space.bodies[body].clusters.first &&
                            cluster < space.bodies[body].clusters.end);
    }
    return {};
  }

  template <class Type>
  static bool is_list(const PairList<Type>& list, std::uint32_t points) {
    return list.packed <= list.pairs.size() && list.age >= 0 && list.age <= 1000 &&
           are_blocks_in<Type>(list.blocks, {0, points}) &&
           holds_for_all(list.pairs, [&](const ListedPair<Type>& pair) { return are_below(pair.slots, points); });
  }

  static Status check(const Simulation& world, SurfaceContact& contact) {
    const ContactSpace& space = contact.space_;
    SUPPLE_TRY(check_space(world, space));
    SUPPLE_TRY(check_search(space, contact.search_));
    bool sound = true;
    contact.pairs_.with_cloth.for_each([&](const auto& list) { sound = sound && is_list(list, space.cloth_points); });
    contact.pairs_.with_colliders.for_each(
        [&](const auto& list) { sound = sound && is_list(list, static_cast<std::uint32_t>(space.rest.size())); });
    SUPPLE_NEED(what, sound);
    return {};
  }
};

Status admit_contacts(Simulation& world) {
  return check_each(world.actors, [&](ActorId /*id*/, const Actor& actor) {
    return actor.surface_contact ? Saved::ContactCheck::check(world, *actor.surface_contact) : Status();
  });
}

}  // namespace supple
