// Finds a body's contacts, and matches them to the ones that it had.
#pragma once

#include <span>
#include <vector>

#include "contact_blocks.h"
#include "patch.h"

namespace supple {

/// One of these for each run of bodies that may be searched side by side with others.
class NarrowPhase {
 public:
  struct Inputs {
    const StepContext& context;
    const BodySlots& slots;
    ContactBlocks& blocks;
    int substep;
    /// By slot. Pairs in which neither has strayed keep their contacts as they are.
    std::span<const std::uint8_t> strays;
  };

  /// Renews the owner's manifolds, and adds those that have changed to the lists of contacts. Returns the speed of the
  /// fastest kinematic surface near it.
  float search(const Inputs& inputs, Body& owner);

  std::vector<BallContact> balls;
  std::vector<PatchContact> patches;

 private:
  /// One of a pair, as it is now.
  struct Side {
    Thing thing;
    const ColliderDefinition* collider;
    const Body* body;
    Pose pose;  // Of the shape.
    DVec3 centre;
    Screw velocity;
  };
  struct Pair {
    const Inputs& inputs;
    Body& owner;
    const Side& a;
    const Side& b;
    std::span<Manifold> old;
    Approach approach;  // In the world.
  };

  static Side side_of(const Inputs& inputs, const Body& body);
  static Approach approach_of(const Inputs& inputs, const Side& a, const Side& b, float fixed_swing);
  std::span<Manifold> take_old(const Inputs& inputs, Body& owner, const Thing& other, bool is_fixed);
  void meet_body(const Inputs& inputs, Body& owner, const Side& a, const Body& other);
  float meet_colliders(const Inputs& inputs, Body& owner, const Side& a);
  void meet(const Pair& pair);
  void meet_parts(const Pair& pair, const Pose& relative);
  /// For the manifold that has just been found.
  Contact last_contact(Body& owner, const ColliderDefinition& other, Vec3 normal) const;
  void meet_ball(const Inputs& inputs, Body& owner, const Body& other, Vec3 apart);
  Manifold& keep(const Body& owner, const Manifold& manifold);
  Manifold& add_manifold(const Pair& pair, std::size_t part, std::size_t other_part, Vec3 normal);
  void add_patch(const Pair& pair, const Pose& relative, std::size_t part, std::size_t other_part, const Patch& patch);
  void add_ball(const Pair& pair, Manifold& manifold, float gap);
  void add_contact(const Pair& pair, const Manifold& manifold, Vec3 lead);

  std::vector<Manifold> found_;
  std::vector<Footprint> footprints_;
  std::size_t next_old_ = 0;
  std::vector<FoundCollider> colliders_;
  std::vector<Patch> found_patches_;
};

/// How far a body whose surface has this speed may stray from its path before its contacts are found again, m.
inline float slack_of(float thickness, float speed, float step) {
  return std::clamp(0.1F * thickness, 1e-3F, 0.01F) + std::min(speed * step, 0.4F * thickness);
}

}  // namespace supple
