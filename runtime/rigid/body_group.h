// Takes some bodies, with their contacts and joints, through a step. None of them may touch a body outside the group.
#pragma once

#include <span>
#include <vector>

#include "joint_blocks.h"
#include "narrow_phase.h"

namespace supple {

/// Each substep solves velocities, moves the bodies, and solves again to take away the speed that corrections left.
/// Actors come between `advance` and `settle`. Wherever workers are given, they share the work.
class BodyGroup {
 public:
  /// The lists must last until the step ends. If actors are `coupled` to the bodies, contacts and joints expect each
  /// body's `load`, which `advance` then clears. If they are `chained`, contacts that are burdens are left alone.
  void begin(const StepContext& context, std::span<Body* const> bodies, std::span<Joint* const> joints, bool coupled,
             bool chained);
  void advance(const StepContext& context, int substep, WorkerGroup* workers);
  void settle(const StepContext& context, WorkerGroup* workers);
  /// One of these ends a step: so that it can be taken again, or to make its results the bodies' own.
  void abandon() const;
  void finish(const StepContext& context, ColliderWorld& colliders, WorkerGroup* workers);

  /// Of a manifold that has a lane.
  ContactPoints points_of(const Manifold& manifold) { return contacts_.points_of(manifold, slots); }
  /// From now on the caller solves it, and keeps its `burden` above zero until the step ends.
  void hand_over(Manifold& manifold) {
    manifold.burden = least_burden;
    contacts_.drop(manifold);
  }
  /// A cloth lies between these two, which now keep that far apart. Returns their load in this substep, kg·m, or
  /// nothing if they have no contact.
  std::optional<float> hold_apart(const StepContext& context, Body& a, Body& b, float thickness);
  Body* partner_in(const Manifold& manifold) const {
    return manifold.partner != nullptr ? bodies_[manifold.partner->slot] : nullptr;
  }

  static constexpr float least_burden = 1e-20F;

  BodySlots slots;

 private:
  template <class Job>
  void for_each_body(void (*kernel)(const Job&, SlotRange), const Job& job, SlotRange range, WorkerGroup* workers);
  /// Finds the contacts of the bodies that have this mark. Returns whether there was any.
  bool follow_strays(const StepContext& context, int substep, std::uint8_t when, WorkerGroup* workers);
  void choose_owners(const StepContext& context);
  void find_contacts(const StepContext& context, int substep, WorkerGroup* workers);
  void solve(const StepContext& context, BodyPhase stage, WorkerGroup* workers);
  void report();
  void finish(const StepContext& context, Body& body, ColliderWorld& colliders);

  std::span<Body* const> bodies_;
  std::vector<std::pair<const Body*, Vec3>> winds_;  // At each body that has drag.
  bool coupled_ = false;
  bool reports_ = false;
  ContactBlocks contacts_;
  JointBlocks joints_;
  std::vector<std::uint8_t> marks_;
  std::vector<std::uint8_t> strays_;
  std::vector<std::uint8_t> wanted_;
  std::vector<Body*> owners_;
  std::vector<NarrowPhase> searches_;
};

}  // namespace supple
