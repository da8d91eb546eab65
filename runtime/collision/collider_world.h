// Every collider of a solver: where each is, how it moves, and which are near a place.
#pragma once

#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "moving_tree.h"
#include "region_grid.h"
#include "shape_data.h"
#include "slot_map.h"
#include "supple/collider.h"

namespace supple {

struct Body;

struct LevelData {
  /// Makes the rest from the colliders.
  void index();

  std::vector<ColliderDefinition> colliders;
  RegionGrid grid;
  WorldBox bounds;
  std::size_t trigger_count = 0;
};

/// Fails for a pose or a material out of range.
Status validate_collider(const ColliderDefinition& definition);
WorldBox bounds_of(const ShapeData& shape, const Pose& pose);

/// Two surfaces' numbers for one contact. `static_friction` is set.
inline ContactMaterial combined(const ContactMaterial& a, const ContactMaterial& b) {
  const auto at_rest = [](const ContactMaterial& m) { return std::max(m.static_friction.value_or(0), m.friction); };
  return {std::sqrt(a.friction * b.friction), std::sqrt(at_rest(a) * at_rest(b)),
          std::sqrt(a.restitution * b.restitution), std::max(a.stickiness, b.stickiness),
          std::max(a.rolling_friction, b.rolling_friction)};
}

/// The order of handles.
inline auto key_of(const Thing& t) {
  return std::tuple(static_cast<bool>(t.collider), t.actor.index, t.actor.generation, t.collider.index,
                    t.collider.generation, t.member);
}

/// A collider as a search finds it. It holds until colliders are next changed.
struct FoundCollider {
  Thing thing;
  /// Its pose is that at the end of the step.
  const ColliderDefinition* definition = nullptr;
  /// Its pose at the start of the step, if that is another.
  const Pose* start = nullptr;
  bool kinematic = false;  ///< Or dynamic.
  /// Colliders with the same one, other than `no_index`, ignore each other.
  std::uint32_t family = no_index;
  /// If it is dynamic. Its poses here are then those of the last step that was finished.
  Body* body = nullptr;

  bool is_related_to(std::uint32_t other_family) const { return family != no_index && family == other_family; }
  /// `share` of the way through the step, or past its end.
  Pose pose_at(float share) const;
  /// The furthest that a point of it moves in the step, or for a plane its position.
  float travel() const;
  /// Of all that it sweeps through in the step.
  WorldBox swept_bounds() const { return swept_bounds(definition->shape.data().bounds); }
  /// The same for a box in the space of its shape.
  WorldBox swept_bounds(const Box& local) const;
};

class ColliderWorld {
 public:
  void set_tag(std::uint32_t tag) { entries_.set_tag(tag); }
  /// The aggregate must be empty or valid.
  ColliderId add(const ColliderDefinition& definition, AggregateId aggregate);
  ColliderId add(const Level& level);
  /// A dynamic one, which searches find anywhere in `place`.
  FoundCollider add_body(const ColliderDefinition& definition, std::shared_ptr<Body> body, const WorldBox& place,
                         AggregateId aggregate);
  AggregateId add_aggregate(bool self_collision);
  /// Of a collider, a level or an aggregate with all that is in it. An aggregate's bodies must have gone.
  void remove(ColliderId id);
  std::vector<Body*> bodies_in(AggregateId id) const;

  bool has_aggregate(AggregateId id) const;
  bool has_level(ColliderId id) const;
  /// Nothing for a stale handle, an aggregate, or a member that the level lacks.
  std::optional<FoundCollider> find(const Thing& thing) const;
  /// Nothing for a level.
  std::optional<FoundCollider> find_single(ColliderId id) const;

  // These take a handle that `find_single` knows.
  std::optional<Pose> target_of(ColliderId id) const;
  void set_target(ColliderId id, const Pose& target);
  void set_velocity(ColliderId id, Vec3 velocity, Vec3 spin);
  void teleport(ColliderId id, const Pose& pose);
  /// It must have as many parts as the old one. The collider must then be put somewhere.
  void set_shape(ColliderId id, const Shape& shape);
  void set_filter(ColliderId id, Filter filter);

  void set_body_place(ColliderId id, const WorldBox& place);
  /// Where it was at the start of the last step, and where it is. Calls for different bodies may run side by side.
  void set_body_pose(ColliderId id, const Pose& start, const Pose& end);
  /// Adds the collider where it is to the `changes`.
  void note_change(ColliderId id) { note_change(id.index, found_at(id.index).swept_bounds()); }

  /// Takes kinematic colliders to where they will be at the end of the step.
  void begin_step(float seconds, float progress, bool ends_frame, WorkerGroup& workers);

  struct Jump {
    ColliderId id;
    Pose from;
    Pose to;
  };
  /// What going `share` of the way to their targets would do to those that have one, in the order of their handles.
  std::vector<Jump> jumps(float share) const;
  /// As `teleport`, but it keeps its target.
  void put(ColliderId id, const Pose& pose);
  /// Forgets the `changes`.
  void finish_step();

  struct Change {
    ColliderId id;  ///< May be stale, or a level.
    WorldBox place;
    Filter filter;
    bool solid;
    float travel = 0;  ///< The furthest that a point of it moves in this step.
  };
  /// What has moved, come or gone since the last step finished.
  const std::vector<Change>& changes() const { return changes_; }
  bool empty() const { return count_ == 0; }
  /// More than any handle's index.
  std::uint32_t slot_count() const { return entries_.slot_count(); }
  bool has_triggers() const { return trigger_count_ != 0; }
  /// The poses of kinematic colliders and bodies.
  template <class Visit>
  void for_each_kinematic_pose(Visit&& visit) const {
    entries_.for_each([&](ColliderId /*id*/, const Entry& entry) {
      if (entry.extra && entry.extra->kinematic) visit(entry.definition.pose);
    });
  }

  /// In the order of their handles.
  template <class Visit>
  void for_each_body(Visit&& visit) const {
    entries_.for_each([&](ColliderId /*id*/, const Entry& entry) {
      if (entry.extra && entry.extra->body) visit(*entry.extra->body);
    });
  }

  /// Visits, in no fixed order, the colliders whose swept bounds or places overlap the box.
  template <class Visit>
  void for_each_in(const WorldBox& box, Visit&& visit) const {
    for_each_fixed_in(box, visit);
    tree_.for_each_in(box, [&](std::uint32_t leaf) { visit(found_at(leaves_[leaf].first)); });
  }

  template <class Visit>
  void for_each_body_in(const WorldBox& box, Visit&& visit) const {
    tree_.for_each_in(box, [&](std::uint32_t leaf) { visit(*leaves_[leaf].second); });
  }

  /// Only those that are not dynamic.
  template <class Visit>
  void for_each_fixed_in(const WorldBox& box, Visit&& visit) const {
    grid_.for_each_in(box, [&](std::uint32_t index) {
      const Extra* extra = entries_.at(index).extra.get();
      if (extra != nullptr && extra->level) {
        const LevelData& level = extra->level->data();
        level.grid.for_each_in(box, [&](std::uint32_t member) {
          visit(FoundCollider{{{}, entries_.id_at(index), member}, &level.colliders[member]});
        });
      } else if (extra != nullptr && extra->is_aggregate) {
        for (const std::uint32_t member : extra->members) {
          if (overlap(entries_.at(member).extra->bounds, box)) visit(found_at(member));
        }
      } else {
        visit(found_at(index));
      }
    });
  }

 private:
  friend struct Saved;
  // What only some entries need, kept apart so that a plain static collider stays small.
  struct Extra {
    WorldBox bounds;
    bool kinematic = false;
    bool active = false;  // In `active_`.
    Pose start;
    std::optional<Pose> target;
    bool late = false;  // The target was given for an earlier frame.
    Vec3 velocity;
    Vec3 spin;
    std::uint32_t aggregate = no_index;
    std::uint32_t leaf = no_index;
    std::shared_ptr<Body> body;

    bool is_aggregate = false;
    bool self_collision = false;
    bool stale = false;
    std::vector<std::uint32_t> members;
    std::vector<Body*> bodies;  // These stay in the tree.
    std::optional<Level> level;
  };

  struct Entry {
    ColliderDefinition definition;
    std::unique_ptr<Extra> extra;
  };

  FoundCollider found_at(std::uint32_t index) const;
  Extra& extra_of(std::uint32_t index);
  Extra& activate(ColliderId id);
  void note_change(std::uint32_t index, const WorldBox& place);
  void relocate(std::uint32_t index, bool now);
  void refit(std::uint32_t aggregate, bool now);

  SlotMap<ColliderId, Entry> entries_;
  RegionGrid grid_;
  MovingTree tree_;
  std::vector<std::pair<std::uint32_t, Body*>> leaves_;  // The entry at each leaf of the tree.
  std::vector<ColliderId> active_;
  std::vector<std::uint32_t> stale_aggregates_;
  std::vector<Change> changes_;
  std::size_t count_ = 0;
  std::size_t trigger_count_ = 0;
};

}  // namespace supple
