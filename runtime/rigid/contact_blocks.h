// The contacts of a group of bodies, in the form that kernels solve.
#pragma once

#include "coloured_blocks.h"
#include "step_context.h"

namespace supple {

/// A manifold as it stands in the world now.
struct Contact {
  Body* owner;
  std::uint32_t manifold;
  Vec3 normal;
  /// From each centre of mass to the middle of the points. A ball's `arm_b` has the other's radius in `x`.
  Vec3 arm_a;
  Vec3 arm_b;
  /// Of another that cannot be pushed, at the middle.
  Screw fixed_velocity;
  std::array<Vec3, 4> offsets;  ///< From the middle.
  std::array<float, 4> gaps;
  ContactMaterial material;
};

class ContactBlocks {
 public:
  void clear(std::uint32_t body_count);
  /// Writes it into its manifold's lane, or into a new one.
  void put(const Contact& contact, BodySlots& slots);
  /// Copies a lane's impulses to its manifold. Calls for different manifolds may run side by side.
  void read(Manifold& manifold);
  /// Leaves its lane with nothing to do. Calls for different manifolds may run side by side.
  void drop(const Manifold& manifold);
  /// What the owner was given in this substep, and where from its centre of mass.
  std::pair<Vec3, Vec3> impulse_of(const Manifold& manifold);

  void run(const StepContext& context, Stage stage, BodySlots& slots, Team* team);

 private:
  void put_ball(const Contact& contact, const Manifold& manifold, const BodySlots& slots);
  void put_patch(const Contact& contact, const Manifold& manifold, const BodySlots& slots);

  ColouredBlocks<BallContacts> balls_;
  ColouredBlocks<PatchContacts> patches_;
};

}  // namespace supple
