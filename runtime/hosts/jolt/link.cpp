#include "conversions.h"

#include <Jolt/Physics/Body/BodyLock.h>
#include <Jolt/Physics/Collision/Shape/PlaneShape.h>

#include <algorithm>

namespace supple {
namespace {

// A sleeping body wakes when what it bears changes by enough to give it this speed in a step, m/s.
constexpr float waking_speed = 0.02F;

Vec3 spin_of(const JPH::Body& body) { return from_jolt(body.GetAngularVelocity()) * (180 / JPH::JPH_PI); }

bool is_plane(const JPH::Body& body) { return body.GetShape()->GetSubType() == JPH::EShapeSubType::Plane; }

Pose pose_of(const JPH::Body& body) {
  if (!is_plane(body)) return from_jolt(body.GetPosition(), body.GetRotation());
  const JPH::Plane& plane = static_cast<const JPH::PlaneShape*>(body.GetShape())->GetPlane();
  return from_jolt(body.GetWorldTransform() * (plane.GetNormal() * -plane.GetConstant()),
                   body.GetRotation() * JPH::Quat::sFromTo(JPH::Vec3::sAxisY(), plane.GetNormal()));
}

BodyProperties properties_of(const JPH::Body& body) {
  const JPH::MotionProperties& motion = *body.GetMotionProperties();
  const auto locks = [&](JPH::EAllowedDOFs x, JPH::EAllowedDOFs y, JPH::EAllowedDOFs z) {
    const auto lock = [&](JPH::EAllowedDOFs axis) {
      return (motion.GetAllowedDOFs() & axis) == JPH::EAllowedDOFs::None ? 1.0F : 0.0F;
    };
    return Vec3{lock(x), lock(y), lock(z)};
  };
  using enum JPH::EAllowedDOFs;
  // A body that cannot turn at all has no inverse inertia, and Supple needs some.
  const JPH::Vec3 inverse = motion.GetInverseInertiaDiagonal();
  const float least = std::max(inverse.ReduceMax() * 1e-5F, 1e-12F);
  return {.mass = 1 / std::max(motion.GetInverseMass(), 1e-12F),
          .centre_of_mass = from_jolt(body.GetShape()->GetCenterOfMass()),
          .inertia = from_jolt(JPH::Vec3::sMax(inverse, JPH::Vec3::sReplicate(least)).Reciprocal()),
          .gravity_scale = motion.GetGravityFactor(),
          .inertia_axes = from_jolt(motion.GetInertiaRotation()),
          .lock_position = locks(TranslationX, TranslationY, TranslationZ),
          .lock_rotation = locks(RotationX, RotationY, RotationZ)};
}

}  // namespace

JoltLink::~JoltLink() {
  for (const auto& [body, copy] : copies_) static_cast<void>(solver_.remove_collider(copy.collider));
}

Result<ColliderId> JoltLink::add(JPH::BodyID body, Filter filter) {
  const JPH::BodyLockRead lock(physics_.GetBodyLockInterface(), body);
  if (!lock.SucceededAndIsInBroadPhase()) return Error{ErrorCode::stale_handle, "this body is not in Jolt's world", {}};
  const JPH::Body& source = lock.GetBody();
  if (source.IsSoftBody()) return Error{ErrorCode::unsupported, "Jolt's soft bodies cannot be mirrored", {}};
  const Result<Shape> shape = is_plane(source) ? Shape() : shape_from_jolt(*source.GetShape());
  if (!shape) return shape.error();
  const ColliderDefinition collider = {pose_of(source),
                                       {source.GetFriction(), {}, std::clamp(source.GetRestitution(), 0.0F, 1.0F)},
                                       *shape,
                                       filter,
                                       source.IsSensor()};
  const bool is_mirror = source.IsDynamic() && !source.IsSensor();
  Result<ColliderId> id = is_mirror
                              ? solver_.add_body({collider, properties_of(source),
                                                  from_jolt(source.GetLinearVelocity()), spin_of(source), false, true})
                              : solver_.add_collider(collider);
  if (!id) return id;
  static_cast<void>(remove(body));
  copies_[body] = {*id, is_mirror, collider.pose};
  return id;
}

Status JoltLink::remove(JPH::BodyID body) {
  const auto entry = copies_.extract(body);
  if (!entry) return Error{ErrorCode::stale_handle, "this body was never added, or has been removed", {}};
  return solver_.remove_collider(entry.mapped().collider);
}

Status JoltLink::pull(const JPH::Body& body, Copy& copy, float step) {
  const Pose pose = pose_of(body);
  const Vec3 velocity = from_jolt(body.GetLinearVelocity());
  if (copy.is_mirror) return solver_.mirror_body(copy.collider, pose, velocity, spin_of(body));
  // Jolt steps after Supple, so a moving collider is sent to where it is about to be.
  const Vec3 turn = spin_of(body) * step;
  Pose next = pose;
  if (velocity != Vec3{} || turn != Vec3{}) {
    const DVec3 centre = from_jolt(body.GetCenterOfMassPosition(), body.GetRotation()).position;
    const Quat rotation = Quat::about(turn, length(turn));
    next = {centre + widen(velocity * step) + rotation * (pose.position - centre), rotation * pose.rotation};
  }
  const Pose expected = std::exchange(copy.pose, next);
  if (next == expected) return {};
  if (body.IsStatic() || length(pose.position - expected.position) > double{1 + length(velocity) * step}) {
    if (Status jumped = solver_.teleport_collider(copy.collider, pose); !jumped) return jumped;
  }
  return solver_.move_collider(copy.collider, next);
}

Status JoltLink::pull(float seconds) {
  Status first;
  for (auto entry = copies_.begin(); entry != copies_.end();) {
    auto& [id, copy] = *entry++;
    const JPH::BodyLockRead lock(physics_.GetBodyLockInterface(), id);
    const Status status = lock.SucceededAndIsInBroadPhase() ? pull(lock.GetBody(), copy, seconds) : remove(id);
    if (first) first = status;
  }
  return first;
}

void JoltLink::push() {
  for (auto& [id, copy] : copies_) {
    if (!copy.is_mirror) continue;
    const Result<BodyImpulse> impulse = solver_.take_impulse(copy.collider);
    const JPH::BodyLockWrite lock(physics_.GetBodyLockInterface(), id);
    if (!impulse || !lock.SucceededAndIsInBroadPhase() || !lock.GetBody().IsDynamic()) continue;
    JPH::Body& body = lock.GetBody();
    const BodyImpulse change = {impulse->linear * body.GetMotionProperties()->GetInverseMass(),
                                from_jolt(body.GetInverseInertia().Multiply3x3(to_jolt(impulse->angular)))};
    const float size = body.GetShape()->GetLocalBounds().GetExtent().Length();
    const BodyState state = *solver_.body_state(copy.collider);
    if (!body.IsActive()) {
      const float news = length(change.linear - copy.borne.linear) + length(change.angular - copy.borne.angular) * size;
      if (news < waking_speed || state.asleep) continue;
      physics_.GetBodyInterfaceNoLock().ActivateBody(id);
    }
    // Jolt does not know what holds the body up, and could put it to sleep just as that gives way.
    const bool moves = length(state.velocity) + length(state.spin) * (JPH::JPH_PI / 180) * size > waking_speed;
    if (moves && (change.linear != Vec3{} || copy.borne.linear != Vec3{})) body.ResetSleepTimer();
    copy.borne = change;
    body.AddImpulse(to_jolt(impulse->linear));
    body.AddAngularImpulse(to_jolt(impulse->angular));
  }
}

}  // namespace supple
