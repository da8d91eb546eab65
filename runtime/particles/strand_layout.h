// Derives everything else about a strand from its links: when it is cooked, and whenever an actor's own are changed.
#pragma once

#include "cooked_data.h"
#include "strand_frames.h"

namespace supple {

/// After links come or go. Needs the type, the properties, the links and their rest positions.
void lay_out_strand(CookedData& data);
/// After only their numbers change. Allocates nothing.
void refit_strand(CookedData& data);

/// These scale the compliance that an actor's settings give, as the fields of its blocks do.
float stretch_factor(const CookedData& data, const Link& link);
float bend_factor(const CookedData& data, const Link& link);

/// The particle at which the segment that starts at this one ends, or `no_index`. Not for bones.
inline std::uint32_t next_along(std::span<const Link> links, std::uint32_t slot) {
  const std::uint32_t next = slot + 1 < links.size() ? slot + 1 : 0;
  return links[next].from == slot ? next : no_index;
}

double rest_length_of(std::span<const Link> links);

/// Midway between the directions of a path's two segments at a particle. `points` may be anything with an `x`, `y` and
/// `z`.
template <class Points>
Vec3 tangent_at(std::span<const Link> links, const Points& points, std::uint32_t slot) {
  const auto way = [&](std::uint32_t end) {
    if (end == no_index || !links[end].has_segment()) return Vec3{};
    const auto edge = points[end] - points[links[end].from];
    return normalized(Vec3{edge.x, edge.y, edge.z});
  };
  const Vec3 before = way(slot);
  return normalized(before + way(next_along(links, slot)), before == Vec3{} ? Vec3{0, 0, 1} : before);
}

/// Sets `frame_at(slot)` along a path, with no twist but that of its links. Each piece starts from `first_frame(slot)`.
/// A loop shares out evenly what it lacks to meet itself.
template <class Points, class First, class At>
void transport_frames(std::span<const Link> links, const Points& points, First&& first_frame, At&& frame_at) {
  const auto count = static_cast<std::uint32_t>(links.size());
  Quat frame;
  for (std::uint32_t slot = 0; slot < count; ++slot) {
    if (slot == 0 || !links[slot].has_segment()) frame = first_frame(slot);
    frame_at(slot) = frame = aimed(frame, tangent_at(links, points, slot));
  }
  float lack = 0;
  if (links[0].has_segment()) {
    const Vec3 along = tangent_at(links, points, 0);
    lack = dot(turn_between(aimed(frame, along), frame_at(0)), along) / radians_per_degree / static_cast<float>(count);
  }
  for (std::uint32_t slot = 0; slot < count; ++slot) {
    const float degrees = links[slot].twist + lack * static_cast<float>(slot);
    if (degrees != 0) frame_at(slot) = frame_at(slot) * Quat::about({0, 0, 1}, degrees);
  }
}

}  // namespace supple
