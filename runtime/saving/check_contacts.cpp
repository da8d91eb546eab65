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
    SUPPLE_NEED(what,
                actor == nullptr || body.clusters.end - body.clusters.first == actor->data().clusters.list.size());
    SUPPLE_TRY(validate(body.material));
    const auto is_own = [&](std::uint32_t point) { return point >= points.first && point < points.end; };
    for (std::uint32_t index = body.clusters.first; index < body.clusters.end; ++index) {
      const Cluster& cluster = space.clusters.list[index];
      SUPPLE_NEED(what, holds_for_all(space.clusters.members_of(cluster), is_own));
      SUPPLE_NEED(what, actor != nullptr || cluster.starts[2] == cluster.starts[3]);
      for (std::uint32_t block = cluster.starts[0]; block < cluster.starts[3]; ++block) {
        for (const auto& corners : space.clusters.elements[block].corners)
          SUPPLE_NEED(what, holds_for_all(corners, is_own));
      }
    }
    return {};
  }

  static Status check_space(const Simulation& world, const ContactSpace& space) {
    const std::size_t count = space.rest.size();
    SUPPLE_NEED(what, have_size(count, space.positions, space.previous, space.flags) &&
                          space.radii.size() == space.cloth_points && are_empty_or_have_size(count, space.turns) &&
                          space.cloth_points <= count);
    SUPPLE_NEED(what, is_within(space.origin, far_limit) && are_within(space.rest, far_limit) &&
                          are_within(space.positions, far_limit) && are_within(space.previous, far_limit));
    SUPPLE_NEED(what, holds_for_all(space.radii, [](const ContactRadii& r) {
                  return are_within(std::array{r.to_colliders, r.to_actors, r.to_itself}, 0, far_limit);
                }));
    for (std::size_t point = space.cloth_points; point < count; ++point)
      SUPPLE_NEED(what, space.positions[point].w == 0);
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

  template <class Type>
  static bool is_list(const PairList<Type>& list, std::uint32_t points) {
    return list.count / block_lanes + (list.count % block_lanes != 0 ? 1 : 0) == list.blocks.size() &&
           holds_for_all(list.blocks, [&](const Block<Type>& block) {
             return holds_for_all(block.offsets, [&](const auto& row) {
               return holds_for_all(row, [&](std::uint32_t offset) {
                 return offset == offset_of(slot_at(offset)) && slot_at(offset) < points;
               });
             });
           });
  }

  static Status check_pairs(const ContactSpace& space, PairSet& set, std::size_t points) {
    SUPPLE_NEED(what, set.halvings_ <= PairSet::most_halvings &&
                          set.cells_.size() == (set.halvings_ == 0 ? 0 : space.cloth_points) &&
                          holds_for_all(set.cells_, [&](std::uint8_t cell) { return cell >> set.halvings_ == 0; }));
    const std::size_t used = (std::size_t{2} << set.halvings_) - 1;
    SUPPLE_NEED(what, set.regions_.size() >= used || (set.regions_.empty() && set.halvings_ == 0));
    bool sound = true;
    std::size_t blocks = 0;
    for (std::size_t region = 0; region < set.regions_.size(); ++region) {
      for_each_item(set.regions_[region], [&](const auto& list) {
        sound = sound && is_list(list, region < used ? static_cast<std::uint32_t>(points) : 0);
        blocks += list.blocks.size();
      });
    }
    SUPPLE_NEED(what, sound && blocks == set.block_count_);
    return {};
  }

  static Status check(const Simulation& world, SurfaceContact& contact) {
    const ContactSpace& space = contact.space_;
    SUPPLE_TRY(check_space(world, space));
    const Paths& paths = contact.pairs_.paths;
    SUPPLE_NEED(what, have_size(space.rest.size(), paths.from_, paths.to_) && paths.leg_length_ >= 1 &&
                          paths.leg_length_ <= Paths::longest_leg);
    const auto [thinning, holding, easy_steps] = contact.restraint_;
    SUPPLE_NEED(what, thinning >= 0 && thinning <= Restraint::most_thinning && holding >= 0 &&
                          holding <= Restraint::hopeless && easy_steps >= 0 &&
                          easy_steps < Restraint::steps_to_thicken && contact.work_left_ >= -1);
    SUPPLE_TRY(check_pairs(space, contact.pairs_.with_cloth, space.cloth_points));
    return check_pairs(space, contact.pairs_.with_colliders, space.rest.size());
  }
};

Status admit_contacts(Simulation& world) {
  return check_each(world.actors, [&](ActorId /*id*/, const Actor& actor) {
    return actor.surface_contact ? Saved::ContactCheck::check(world, *actor.surface_contact) : Status();
  });
}

}  // namespace supple
