// One dynamic body. A step works on a copy of its state, so this stays as it was until the step is finished.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "hasher.h"
#include "manifold.h"
#include "matrix.h"
#include "mirror.h"
#include "screw.h"
#include "supple/body.h"
#include "touch_list.h"
#include "world_box.h"

namespace supple {

struct Attachment;
struct Joint;

inline Vec3 unless_locked(Vec3 v, Vec3 locks) {
  return {locks.x != 0 ? 0 : v.x, locks.y != 0 ? 0 : v.y, locks.z != 0 ? 0 : v.z};
}

struct Body {
  Body(const BodyDefinition& source, const MassProperties& mass);

  Body() = default;

  /// Keeps the shape where it is.
  void set_mass(const BodyProperties& changed, const MassProperties& mass);
  /// Puts the shape there, as if it had always been.
  void set_pose(const Pose& pose);
  /// The shape's pose, for one of the centre of mass and principal axes.
  Pose shape_pose(const Pose& of_mass) const;
  Pose pose() const { return shape_pose(frame); }
  bool has_locks() const { return properties.lock_position != Vec3{} || properties.lock_rotation != Vec3{}; }
  /// Without the parts that are along its locked axes.
  Screw unlocked(const Screw& screw) const {
    return has_locks() ? Screw{unless_locked(screw.linear, properties.lock_position),
                               unless_locked(screw.angular, properties.lock_rotation)}
                       : screw;
  }
  /// Along each of the world's axes. A locked one has so much that nothing moves it.
  DVec3 masses() const;
  /// In the world, with its principal axes turned so. Locks cut rows and columns out of its inverse, as they do in the
  /// engines that mirrors stand for.
  DMat3 inertia(Quat axes) const;
  Mat3 inverse_inertia(Quat axes) const;
  /// Adds both to the lower half of a matrix, whose rows are moves and then turns.
  void add_mass_to(std::array<std::array<double, 6>, 6>& matrix, Quat axes) const;
  /// The angular momentum of a spin, as it is turned now or with its principal axes turned so.
  Vec3 momentum_of(Vec3 spin) const { return momentum_of(spin, frame.rotation); }
  Vec3 momentum_of(Vec3 spin, Quat axes) const { return narrow(inertia(axes) * widen(unlocked({{}, spin}).angular)); }
  void add_impulse(const BodyImpulse& impulse);
  void add_to(Hasher& hasher) const;

  ColliderId id;
  std::uint32_t slot = 0;   ///< In its group, during a step.
  float ball_radius = 0;    ///< Zero unless it is a sphere whose mass is centred and even.
  Pose frame;               ///< Of its centre of mass and principal axes.
  float reach = 0;          ///< How far its surface is from its centre of mass at most.
  float thickness = 0;      ///< Half that of its thinnest part.
  std::uint64_t stamp = 0;  ///< The last search for islands that took it in.
  std::size_t island = 0;
  /// Its pose there is that at the start of the step.
  const ColliderDefinition* collider = nullptr;
  bool report_contacts;
  bool asleep = false;
  bool listed = false;  ///< Among those that may be awake.
  std::size_t listed_at = 0;
  std::uint32_t family = no_index;  ///< As in `FoundCollider`.

  Screw velocity;
  float inverse_mass = 0;
  Vec3 inverse_moments;  ///< The middle one is Y's.
  Pose mass_frame;       ///< In the shape.
  BodyProperties properties;

  /// Its box in the broad phase, which it is expected not to leave in this step.
  WorldBox place;
  /// How far it went in an attempt at this step that outran that box.
  float overrun = 0;
  std::vector<Body*> neighbours;  ///< Those that it may reach within its box, in the order of their handles.
  /// With neighbours that have later handles, and then with other colliders, each in the order of handles.
  std::vector<Manifold> manifolds;
  std::vector<Footprint> footprints;
  std::vector<Joint*> joints;
  std::vector<Attachment*> attachments;

  float calm_time = 0;
  std::uint32_t recoveries = 0;
  Screw force;                         ///< And torque, in this step.
  std::uint32_t forced_at = no_index;  ///< Among those that game code has given one.
  std::unique_ptr<Mirror> mirror;
  std::vector<Touching> touches;  ///< In this step, if it reports them.

  /// The shape's pose as actors last met it, and as they meet it at the end of this substep.
  Pose seen;
  Pose next;
  /// The velocity that actors gave it in the last substep, which its contacts and joints expect again.
  Screw load;
};

}  // namespace supple
