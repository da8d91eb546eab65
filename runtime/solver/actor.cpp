#include "actor.h"

#include <algorithm>

#include "bounds.h"
#include "pose.h"

namespace supple {
namespace {

constexpr float origin_leash = 1;     // m
constexpr float blown_up_size = 1e7;  // m

Box bounds_of(std::span<const Float4> positions) {
  Box box = empty_box;
  for (const Float4& position : positions) box = merged(box, position.xyz());
  return box;
}

}  // namespace

Actor::Actor(const Cooked& source, const ActorDefinition& definition)
    : cooked(source),
      filter(definition.filter),
      report_contacts(definition.report_contacts),
      positions(data().size()),
      previous(data().size()),
      velocities(data().size(), with_w(definition.velocity, 0)),
      start_velocities(data().size()),
      radii(data().size()),
      holds(data().size()),
      motions(data().tile_count()),
      contacts(data().tile_count()) {
  expect_speed(definition.velocity);
  const Pose pose = normalized(definition.pose);
  const Vec3 middle = centre(data().bounds);
  origin = pose.to_world(middle);
  for (std::uint32_t slot = 0; slot < data().size(); ++slot) {
    positions[slot] = with_w(pose.rotation * (data().rest[slot] - middle), 0);
  }
  set_properties(data().properties);
  starts = positions;
  bounds = bounds_of(positions);
  for (const auto& piece : data().pieces) pieces.push_back({piece.rest_volume, 0, piece.rest_volume});
  if (!pieces.empty()) {
    volume_sums.resize(data().tile_count());
    inflations.resize(data().tile_count());
  }
}

float Actor::inverse_mass(std::uint32_t slot) const {
  return holds[slot] != 0 ? 0 : 1 / (properties.material.density * data().masses[slot]);
}

void Actor::set_properties(const ActorProperties& changed) {
  const auto contact_terms = [](const Material& m) {
    return std::tuple(m.radius, m.self_collision, m.collision, m.contact.friction, m.contact.static_friction);
  };
  if (contact_terms(changed.material) != contact_terms(properties.material)) {
    ++revision;
    exemptions_stale = true;
  }
  properties = changed;
  for (std::uint32_t slot = 0; slot < data().size(); ++slot) {
    positions[slot].w = inverse_mass(slot);
    radii[slot] = properties.material.radius * data().radius_factors[slot];
  }
  largest_radius = *std::max_element(radii.begin(), radii.end());
  wake();
}

void Actor::hold(std::uint32_t slot, bool held) {
  holds[slot] = held ? holds[slot] + 1 : holds[slot] - 1;
  positions[slot].w = inverse_mass(slot);
  holds_changed = true;
}

void Actor::wake() {
  state.asleep = false;
  calm_time = 0;
}

void Actor::fall_asleep() {
  state.asleep = true;
  starts = positions;
  std::fill(velocities.begin(), velocities.end(), Float4{});
}

void Actor::carry(const Pose& from, const Pose& to) {
  const auto [arrival, turn] = carried({origin, {}}, from, to);
  origin = arrival;
  ++revision;
  for (auto* array : {&positions, &starts, &velocities}) {
    for (Float4& item : *array) item.set_xyz(turn * item.xyz());
  }
  bounds = bounds_of(positions);
  wake();
}

std::optional<Motion> Actor::motion() const {
  Motion all = motions[0];
  for (const Motion& tile : motions) {
    if (!tile.finite) return std::nullopt;
    all.low.set_xyz(lower(all.low.xyz(), tile.low.xyz()));
    all.high.set_xyz(upper(all.high.xyz(), tile.high.xyz()));
    all.farthest_move.set_xyz(upper(all.farthest_move.xyz(), tile.farthest_move.xyz()));
  }
  return longest_side(merged(all.bounds(), Vec3{})) <= blown_up_size ? std::optional(all) : std::nullopt;
}

void Actor::rewind() {
  positions = starts;
  velocities = start_velocities;
  for (Piece& piece : pieces) piece.target = piece.start_target;
}

float Actor::finish_step() {
  for (Piece& piece : pieces) piece.start_target = piece.target;
  const std::optional<Motion> moved_by = motion();
  if (!moved_by) {
    positions = starts;
    std::fill(velocities.begin(), velocities.end(), Float4{});
    ++state.recoveries;
    ++revision;
    std::fill(kicks.begin(), kicks.end(), Float4{});
    touches.clear();
    return blown_up_size;
  }
  bounds = moved_by->bounds();
  const Vec3 middle = centre(bounds);
  if (longest_side(merged(Box{}, middle)) > origin_leash) {
    // Whole metres, which come off a nearby float without rounding.
    const Vec3 shift = {std::floor(middle.x + 0.5F), std::floor(middle.y + 0.5F), std::floor(middle.z + 0.5F)};
    origin += widen(shift);
    bounds = moved(bounds, -shift);
    reach = moved(reach, -shift);
    for (auto* array : {&positions, &starts}) {
      for (Float4& item : *array) item = item - with_w(shift, 0);
    }
  }
  speed_given = 0;
  return travel = moved_by->travel();
}

void Actor::add_to(Hasher& hasher) const {
  hasher.add(origin);
  hasher.add(calm_time);
  hasher.add(std::uint64_t{state.recoveries} * 4 + (state.asleep ? 2 : 0) + (state.paused ? 1 : 0));
  for (const Float4& position : positions) hasher.add(position);
  for (const Float4& velocity : velocities) hasher.add(velocity);
  for (const Piece& piece : pieces) hasher.add(piece.target);
}

}  // namespace supple
