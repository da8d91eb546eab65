// Every dynamic body and joint of a solver: which are awake, and which are near each other.
#pragma once

#include <span>
#include <vector>

#include "body_slots.h"
#include "joint.h"
#include "step_context.h"

namespace supple {

class BodyWorld {
 public:
  explicit BodyWorld(ColliderWorld& colliders) : colliders_(colliders) {}

  ColliderId add(const BodyDefinition& definition, const MassProperties& mass, AggregateId aggregate);
  /// Its joints go too. Its attachments must have gone.
  void remove(Body& body);
  /// Null for a handle that is stale, or not a dynamic body's.
  Body* find(ColliderId id) const;
  bool empty() const { return count_ == 0; }
  template <class Visit>
  void for_each(Visit&& visit) const {
    colliders_.for_each_body(visit);
  }

  void wake(Body& body);
  void wake_in(const WorldBox& box, Filter filter);
  void teleport(Body& body, const Pose& pose);
  /// For time that is dropped: it goes there with what it rests on, and keeps its contacts.
  void carry(Body& body, const Pose& pose);
  /// And some that have fallen asleep since the last step.
  std::span<Body* const> awake() const { return awake_; }
  /// Call after a change to its filter, mass or place. What was near it wakes.
  void relocate(Body& body);

  /// The ends must exist, and one must be dynamic.
  JointId add_joint(const JointDefinition& definition);
  void remove_joint(JointId id);
  void wake(const Joint& joint);
  /// Call after removing a collider that is not dynamic.
  void drop_orphaned_joints();

  /// And a torque.
  void add_force(Body& body, const Screw& force);
  /// Call for each frame of the game, before any steps that it takes. Forces last for one frame.
  void end_frame(double seconds, bool will_step);
  /// Wakes bodies whose joints' colliders have moved, and makes room for each that is awake. Returns those, in the
  /// order of their handles. Bodies that wake later are added to the end.
  const std::vector<Body*>& plan(const StepContext& context);
  /// For a body that has been through an attempt at the step. If it went so far past its box that it may have missed a
  /// neighbour, gives a box round where it went, and makes the next `plan` foresee that.
  static std::optional<WorldBox> overrun_of(Body& body, std::uint32_t slot, const BodySlots& slots);

  SlotMap<JointId, Joint> joints;

 private:
  friend struct Saved;
  void set_place(Body& body, const WorldBox& place);

  ColliderWorld& colliders_;
  std::size_t count_ = 0;
  std::vector<Body*> awake_;  // And some that have fallen asleep since.
  bool sorted_ = true;
  std::vector<Joint*> anchored_;  // Those with a static or kinematic collider at one end.
  std::vector<Body*> found_;
  struct Forced {
    ColliderId body;
    Screw in_frame;
    Screw over_time;  // The sum over the frames since the last step, each times its length.
  };
  std::vector<Forced> forced_;
  double frame_time_ = 0;
};

}  // namespace supple
