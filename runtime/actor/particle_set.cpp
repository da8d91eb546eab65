#include "particle_set.h"

#include <algorithm>

#include "actor.h"
#include "supple/geometry/bounds.h"

namespace supple {
namespace {

constexpr float blown_up_size = 1e7;  // m

Box bounds_of(std::span<const Float4> positions) {
  Box box = empty_box;
  for (const Float4& position : positions) box = merged(box, position.xyz());
  return box;
}

}  // namespace

Vec3 ParticleSet::mean_velocity() const {
  DVec3 sum;
  for (const Float4& velocity : velocities) sum += widen(velocity.xyz());
  return narrow(sum / static_cast<double>(std::max<std::size_t>(velocities.size(), 1)));
}

std::optional<Motion> ParticleSet::motion() const {
  Motion all = motions[0];
  if (!all.finite) return std::nullopt;
  for (const Motion& tile : std::span(motions).subspan(1)) {
    if (!tile.finite) return std::nullopt;
    all.low.set_xyz(lower(all.low.xyz(), tile.low.xyz()));
    all.high.set_xyz(upper(all.high.xyz(), tile.high.xyz()));
    all.farthest_move.set_xyz(upper(all.farthest_move.xyz(), tile.farthest_move.xyz()));
  }
  const auto fits = [](float low, float high) { return std::max(high, 0.0F) - std::min(low, 0.0F) <= blown_up_size; };
  if (fits(all.low.x, all.high.x) && fits(all.low.y, all.high.y) && fits(all.low.z, all.high.z)) return all;
  return std::nullopt;
}

void ParticleSet::on_start(Actor& actor, const Pose& pose) {
  const CookedData& data = actor.data();
  const std::vector<Vec3>& first = data.start_pose.empty() ? data.rest : data.start_pose;
  const Vec3 middle = centre(data.start_pose.empty() ? data.bounds : supple::bounds_of(std::span(first)));
  origin = pose.to_world(middle);
  for (auto* array : {&positions, &previous, &start_velocities}) array->resize(data.size());
  for (std::uint32_t slot = 0; slot < data.size(); ++slot)
    positions[slot] = with_w(pose.rotation * (first[slot] - middle), 0);
  radii.resize(data.size());
  holds.resize(data.size());
  motions.resize(data.tile_count());
  actor.set_properties(data.properties);
  starts = positions;
  bounds = bounds_of(positions);
}

void ParticleSet::on_rewind(Actor& /*actor*/) {
  positions = starts;
  velocities = start_velocities;
}

void ParticleSet::on_recover(Actor& /*actor*/) { std::ranges::fill(velocities, Float4{}); }

void ParticleSet::on_sleep() {
  starts = positions;
  std::ranges::fill(velocities, Float4{});
}

void ParticleSet::on_turn(Quat turn) {
  for (auto* array : {&positions, &starts, &velocities}) {
    for (Float4& item : *array) item.set_xyz(turn * item.xyz());
  }
  bounds = bounds_of(positions);
}

void ParticleSet::hash_into(const Actor& /*actor*/, Hasher& hasher) const {
  for (const Float4& position : positions) hasher.add(position);
  for (const Float4& velocity : velocities) hasher.add(velocity);
}

}  // namespace supple
