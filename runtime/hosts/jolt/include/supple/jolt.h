// Couples a solver to a world of the Jolt physics engine. Link `supple::jolt`.
//
//     link.pull(seconds);
//     solver.advance(seconds);
//     link.push();
//     physics.Update(seconds, ...);
//
// Both worlds must use metres and the same axes, and go through the same frames.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>

#include <map>

#include "supple/solver.h"

namespace supple {

/// Spheres, boxes, capsules and cylinders stay exact. Any other convex shape becomes a hull, and the rest meshes.
Result<Shape> shape_from_jolt(const JPH::Shape& shape);

/// The solver and the system must outlive it. Call it from the thread that steps them, while neither is stepping.
class JoltLink {
 public:
  JoltLink(Solver& solver, JPH::PhysicsSystem& physics) : solver_(solver), physics_(physics) {}
  JoltLink(const JoltLink&) = delete;
  JoltLink& operator=(const JoltLink&) = delete;
  /// Removes its copies from the solver.
  ~JoltLink();

  /// Copies a body into the solver: a dynamic one as a mirror, a sensor as a trigger, and any other as a collider. Add
  /// it again after a change to its shape, mass or kind of motion.
  Result<ColliderId> add(JPH::BodyID body, Filter filter = {});
  /// A body that leaves Jolt's world is removed by the next `pull`.
  Status remove(JPH::BodyID body);

  /// Takes the state of every body from Jolt. It goes on after a failure, and returns the first.
  /// `seconds` is the length of the coming frame; without it, that is one `Solver::step`.
  Status pull(float seconds);
  Status pull() { return pull(1 / solver_.settings().rate); }
  /// Gives Jolt's bodies what Supple has done to their mirrors.
  void push();

 private:
  struct Copy {
    ColliderId collider;
    bool is_mirror = false;
    Pose pose;
    /// The change of velocity and spin that it was last given awake, which is what it sleeps under.
    BodyImpulse borne;
  };

  Status pull(const JPH::Body& body, Copy& copy, float step);

  Solver& solver_;
  JPH::PhysicsSystem& physics_;
  std::map<JPH::BodyID, Copy> copies_;
};

}  // namespace supple
