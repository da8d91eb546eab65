// How particles meet one part of a collider during a substep.
#pragma once

#include "collider_contact.h"
#include "substep_poses.h"

namespace supple {

struct FoundPart {
  FoundCollider collider;
  std::uint32_t index = 0;  ///< Of the part in its shape.
  WorldBox bounds;          ///< Of all that it sweeps through in the step.

  static FoundPart of(const FoundCollider& collider, std::uint32_t index);

  const Part& part() const { return collider.definition->shape.data().parts[index]; }
  auto key() const { return std::pair(key_of(collider.thing), index); }
  bool reaches(const WorldBox& box) const;
};

/// Sets the sweep's frames from a part's poses, for particles about `origin`.
void set_frames(const Pose& before, const Pose& after, DVec3 origin, ContactSweep& sweep);

/// What a `PlaneCache` asks for new planes.
struct CacheOwner {
  const Part& part;
  float margin;
  /// If positive, takes the place of each particle's own.
  float radius = 0;

  static constexpr std::size_t floats4_each = 1 + PlaneCache::plane_count;
  /// What a cache must be filled with at first.
  static constexpr Float4 unknown = {0, 0, 0, -1};

  /// Calls `visit` with the part's closed form, or with a cache for `count` particles in what `storage()` returns.
  template <class Storage, class Visit>
  void with_field(std::size_t count, const Storage& storage, const Visit& visit) const {
    if (part.kind == PartKind::plane) return visit(HalfSpace{});
    if (part.kind == PartKind::rounded_box) return visit(part.box);
    if (part.kind == PartKind::cylinder) return visit(part.cylinder);
    Float4* const data = storage();
    visit(PlaneCache{data, {data + count, data + 2 * count, data + 3 * count}, refresh, this});
  }

  static void refresh(const void* owner, const PlaneCache& cache, std::uint32_t index, Vec3 from, Vec3 to,
                      float own_radius);
};

/// The part of a kick that a particle's velocity must not see, once it has made `move` in all. Another contact may have
/// undone an escape, and only what is left of that is hidden.
inline Vec3 hidden_part(Float4 entry, Vec3 move) {
  const Vec3 kick = entry.xyz();
  return entry.w == bouncing ? kick : kick * std::clamp(dot(move, kick) / (dot(kick, kick) + 1e-30F), 0.0F, 1.0F);
}

/// Adds a zone's push at each of `positions`, which are about `origin`, to `field`.
inline ZoneField zone_field(const ForceZone& zone, DVec3 origin, const Float4* positions, Float4* field) {
  const auto strength_if = [&](ZoneType type) { return zone.type == type ? zone.strength : 0; };
  return {positions,
          field,
          narrow(zone.position - origin),
          normalized(zone.direction),
          strength_if(ZoneType::directional),
          strength_if(ZoneType::radial),
          strength_if(ZoneType::vortex),
          zone.radius,
          1 / std::max(zone.radius * zone.falloff, 1e-9F)};
}

}  // namespace supple
