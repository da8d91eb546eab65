#include "impact_zones.h"

namespace supple {

void ImpactZones::reset(const ContactSpace& space) {
  sets_.reset(space.positions.size());
  members_.clear();
  ranks_.assign(space.positions.size(), Rank::outside);
  given_.resize(space.positions.size());
  zones_.resize(space.positions.size());
}

bool ImpactZones::join(std::span<const std::uint32_t> points) {
  bool grew = false;
  for (const std::uint32_t point : points) {
    grew = grew || sets_.find(point) != sets_.find(points[0]);
    sets_.join(point, points[0]);
    if (ranks_[point] != Rank::outside) continue;
    ranks_[point] = Rank::joined;
    members_.push_back(point);
  }
  return grew;
}

// Only the members of the highest rank in each count.
void ImpactZones::sum_up(const ContactSpace& space) {
  for (const std::uint32_t point : members_) zones_[point] = {};
  for (const std::uint32_t point : members_) {
    const Float4 position = space.positions[point];
    Rank& rank = ranks_[point];
    if (rank == Rank::joined && space.is_supported(point)) rank = Rank::supported;
    if (rank == Rank::moved && length(position.xyz() - given_[point]) > 1e-6F) rank = Rank::stopped;
    rank = position.w == 0 ? Rank::held : std::max(rank, Rank::moved);
    Zone& zone = zones_[sets_.find(point)];
    if (rank > zone.rank) zone = {{}, {}, 0, rank};
    if (rank < zone.rank) continue;
    if (rank == Rank::supported) zone.support = point;
    if (point >= space.cloth_points && position.xyz() != space.previous[point].xyz())
      zone.carrier = &space.body_at(point);
    const double mass = position.w == 0 ? 1 : 1 / double{position.w};
    zone.momentum += widen((position - space.previous[point]).xyz()) * mass;
    zone.escape += widen(space.escape_at(point, space.kick_at(point))) * mass;
    zone.mass += mass;
  }
}

void ImpactZones::move(ContactSpace& space, bool may_escape) {
  sum_up(space);
  for (const std::uint32_t point : members_) {
    if (ranks_[point] == Rank::held) continue;
    const Zone& zone = zones_[sets_.find(point)];
    const Vec3 escape = narrow(zone.escape / zone.mass);
    const Vec3 move = narrow(zone.momentum / zone.mass) - (may_escape ? Vec3{} : escape);
    if (Float4* kick = space.kick_at(point))
      *kick = with_w(may_escape ? escape : Vec3{}, kick->w == buried ? buried : escaping);
    if (zone.support != no_index) space.share_support(zone.support, point);
    given_[point] = space.previous[point].xyz() + move;
    if (zone.carrier != nullptr) {
      const auto& [before, after] = zone.carrier->frames;
      given_[point] = narrow(after.to_world(before.to_local(widen(space.previous[point].xyz()))));
    }
    const Vec3 change = given_[point] - space.positions[point].xyz();
    space.positions[point].set_xyz(given_[point]);
    if (zone.carrier != nullptr && zone.carrier->collider.body != nullptr && change != Vec3{})
      space.note_push(*zone.carrier, point, change, normalized(change), space.previous[point].xyz(), 1);
  }
  space.note_kicks();
}

}  // namespace supple
