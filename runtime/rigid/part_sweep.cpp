#include "part_sweep.h"

#include "part_queries.h"

namespace supple {
namespace {

// In one substep, in margins.
constexpr float deepest_press = 8;

Affine affine_of(Quat rotation, Vec3 origin) {
  return {origin, {rotation * Vec3{1, 0, 0}, rotation * Vec3{0, 1, 0}, rotation * Vec3{0, 0, 1}}, rotation == Quat{}};
}

}  // namespace

FoundPart FoundPart::of(const FoundCollider& collider, std::uint32_t index) {
  const Part& part = collider.definition->shape.data().parts[index];
  return {collider, index,
          collider.body != nullptr ? collider.body->place : collider.swept_bounds(placed(part.bounds, part.pose))};
}

bool FoundPart::reaches(const WorldBox& box) const {
  if (part().kind != PartKind::plane) return overlap(bounds, box);
  const auto reaches_at = [&](const Pose& pose) {
    const DVec3 normal = pose.rotation * DVec3{0, 1, 0};
    return dot((box.min + box.max) / 2 - pose.position, normal) <= dot(box.max - box.min, upper(normal, -normal)) / 2;
  };
  return reaches_at(collider.pose_at(0)) || reaches_at(collider.pose_at(1));
}

void set_frames(const Pose& before, const Pose& after, DVec3 origin, ContactSweep& sweep) {
  const DVec3 in_shape = before.rotation.inverse() * (origin - before.position);
  sweep.to_shape = affine_of(before.rotation.inverse(), narrow(in_shape));
  sweep.from_shape = affine_of(after.rotation, {});
  sweep.moves = before != after;
  if (!sweep.moves) return;
  // As differences, so that a collider that only slides carries every point by exactly the same amount.
  sweep.carry.origin =
      narrow(after.position - before.position + (after.rotation * in_shape - before.rotation * in_shape));
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const DVec3 local = widen(sweep.to_shape.axes[axis]);
    sweep.carry.axes[axis] = narrow(after.rotation * local - before.rotation * local);
  }
}

void CacheOwner::refresh(const void* owner, const PlaneCache& cache, std::uint32_t index, Vec3 from, Vec3 to,
                         float own_radius) {
  const auto& [part, margin, radius] = *static_cast<const CacheOwner*>(owner);
  // Only another collider can have put it behind one of its planes, unless it has jumped there from far away.
  std::optional<Vec3> came_from;
  const Float4 ball = cache.balls[index];
  for (const Float4* planes : cache.planes) {
    if (ball.w >= 0 && dot(planes[index].xyz(), from) < planes[index].w && !came_from &&
        length(from - ball.xyz()) < ball.w + deepest_press * margin)
      came_from = planes[index].xyz();
  }
  const Shelter shelter = shelter_at(part, from, to, radius > 0 ? radius : own_radius, margin, came_from);
  cache.balls[index] = with_w(from, shelter.radius);
  for (std::size_t i = 0; i < PlaneCache::plane_count; ++i) cache.planes[i][index] = shelter.planes[i];
}

}  // namespace supple
