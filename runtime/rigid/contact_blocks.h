// The contacts of a group of bodies, in the form that kernels solve.
#pragma once

#include "coloured_blocks.h"
#include "step_context.h"

namespace supple {

/// A manifold as it stands in the world now.
struct Contact {
  Body* owner;
  std::uint32_t manifold;
  Lane lane;
  std::array<std::uint32_t, 2> slots;  ///< The second is `no_index` if the other cannot be pushed.
  ContactMaterial material;            ///< Of the two together.
  Vec3 normal;
  /// Of another that cannot be pushed, at the contact.
  Screw fixed_velocity;
};

struct BallContact : Contact {
  float gap;
};

struct PatchContact : Contact {
  /// From each centre of mass to the middle of the points.
  Vec3 arm_a;
  Vec3 arm_b;
  std::array<Vec3, 4> offsets;  ///< From the middle.
  std::array<float, 4> gaps;
  std::uint32_t count;
};

/// A manifold's points as they are in the middle of a step.
struct ContactPoints {
  struct Point {
    Vec3 arm;  ///< From the owner's centre of mass.
    Vec3 other_arm;
    Vec3 velocity;  ///< Of the owner over the other.
    Vec3 last_velocity;
    float gap;
  };

  std::span<const Point> used() const { return {points.data(), count}; }

  Vec3 normal;
  ContactMaterial material;  ///< Only its friction.
  Vec3 spin;
  Vec3 last_spin;
  std::uint32_t count;
  std::array<Point, 4> points;
};

class ContactBlocks {
 public:
  /// Unless `chained`, it takes back every burden.
  void clear(std::uint32_t body_count, bool chained);
  /// Gives it a lane if it has none, and sets what the lanes of a block share.
  void seat(BallContact& contact, BodySlots& slots);
  void seat(PatchContact& contact, BodySlots& slots);
  /// Writes it into that lane. Calls for different contacts may run side by side.
  void put(const BallContact& contact, const BodySlots& slots);
  void put(const PatchContact& contact, const BodySlots& slots);
  /// Copies a lane's impulses to its manifold. Calls for different manifolds may run side by side.
  void read(Manifold& manifold);
  /// Leaves its lane with nothing to do. Calls for different manifolds may run side by side.
  void drop(const Manifold& manifold);
  void set_spacer(Manifold& manifold, float thickness);
  /// What the owner was given in this substep, and where from its centre of mass.
  std::pair<Vec3, Vec3> impulse_of(const Manifold& manifold);
  ContactPoints points_of(const Manifold& manifold, const BodySlots& slots);

  void run(const StepContext& context, BodyPhase stage, BodySlots& slots, WorkerGroup* workers);

 private:
  void leave_if_burdened(Manifold& manifold);

  bool chained_ = false;
  ColouredBlocks<BallContacts> balls_;
  ColouredBlocks<PatchContacts> patches_;
};

}  // namespace supple
