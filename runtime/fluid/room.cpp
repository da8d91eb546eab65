#include "room.h"

#include "part_queries.h"
#include "pose.h"

namespace supple {
namespace {

// In spacings.
constexpr float from_particles = 0.75F;
constexpr float from_colliders = 0.4F;

}  // namespace

void Room::survey(const FluidParticles& particles, const ColliderWorld& colliders, Filter filter, const Box& box,
                  float share) {
  spacing_ = particles.spacing;
  const Box reach = grown(box, spacing_);
  points_.clear();
  for (const Float4& position : std::span(particles.positions).first(particles.count)) {
    if (overlap(reach, {position.xyz(), position.xyz()})) points_.push_back(position.xyz());
  }
  grid_.sort(points_, 2 * from_particles * spacing_);
  obstacles_.clear();
  const WorldBox place = WorldBox::of(reach, particles.origin);
  colliders.for_each_in(place, [&](const FoundCollider& collider) {
    if (collider.definition->trigger || !filter.meets(collider.definition->filter)) return;
    const Pose pose = collider.pose_at(collider.body != nullptr ? 1 : share);
    for (const Part& part : collider.definition->shape.data().parts) {
      const Pose placed = pose * part.pose;
      if (part.kind == PartKind::plane || overlap(WorldBox::of(part.bounds, placed), place))
        obstacles_.push_back({&part, {placed.position - particles.origin, placed.rotation}});
    }
  });
}

bool Room::is_free(Vec3 point) const {
  const float clear = from_particles * spacing_;
  bool free = true;
  if (!points_.empty()) {
    grid_.for_each_near(grown({point, point}, clear), [&](std::uint32_t slot) {
      const Vec3 apart = points_[grid_.order()[slot]] - point;
      free = free && dot(apart, apart) >= clear * clear;
    });
  }
  return free && std::ranges::none_of(obstacles_, [&](const Obstacle& obstacle) {
           return probe(*obstacle.part, obstacle.pose.to_local(widen(point)), from_colliders * spacing_).has_value();
         });
}

bool passes_through(const Shape& shape, const Pose& pose, DVec3 from, DVec3 to) {
  return std::ranges::any_of(shape.data().parts, [&](const Part& part) {
    const Pose placed = pose * part.pose;
    const Vec3 start = placed.to_local(from);
    const Vec3 end = placed.to_local(to);
    if (part.kind == PartKind::plane) return std::min(start.y, end.y) <= 0;
    return overlap(part.bounds, merged({start, start}, end)) &&
           cast(part, start, normalized(end - start, {0, 1, 0}), length(end - start)).has_value();
  });
}

}  // namespace supple
