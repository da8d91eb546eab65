#include "bearers.h"

#include "attachment.h"
#include "pose.h"
#include "restringing.h"

namespace supple {
namespace {

constexpr double nearest_bearer = 1e-5;  // m
constexpr float least_strain = 1e-3F;    // m. Bearers that disagree by less strain nothing.
constexpr int easing_sweeps = 20;

double distance_to(const WorldBox& box, DVec3 point) {
  return length(upper(upper(box.min - point, point - box.max), {}));
}

}  // namespace

bool Bearers::have_moved() const {
  return std::ranges::any_of(list_, [](const Bearer& bearer) { return bearer.from != bearer.to; });
}

const Bearers::Bearer& Bearers::nearest(DVec3 point) const {
  return *std::ranges::min_element(list_, {}, [&](const Bearer& bearer) { return distance_to(bearer.place, point); });
}

DVec3 Bearers::carried(DVec3 point) const {
  DVec3 sum;
  double total = 0;
  for (const auto& [place, from, to] : list_) {
    const double weight = 1 / (distance_to(place, point) + nearest_bearer);
    sum += (to.position - point + to.rotation * (from.rotation.inverse() * (point - from.position))) * weight;
    total += weight;
  }
  return point + sum / total;
}

Pose Bearers::carried(const Pose& pose) const {
  const Bearer& bearer = nearest(pose.position);
  return {carried(pose.position), supple::carried(pose, bearer.from, bearer.to).rotation};
}

void Bearers::carry(const Kernels& kernels, Actor& actor) const {
  std::vector<DVec3> wanted(actor.positions.size());
  for (std::uint32_t slot = 0; list_.size() > 1 && slot < wanted.size(); ++slot)
    wanted[slot] = carried(actor.world_position(slot));
  const bool is_rope = list_.size() > 1 && actor.strand && !actor.data().is_oriented();
  const std::vector<float> lengths = is_rope ? segment_lengths(actor) : std::vector<float>();
  const Bearer& first = nearest(actor.origin);
  actor.carry_particles(first.from, first.to);
  if (list_.size() == 1) return;
  float furthest = 0;
  for (std::uint32_t slot = 0; slot < wanted.size(); ++slot) {
    const Vec3 place = narrow(wanted[slot] - actor.origin);
    furthest = std::max(furthest, length(place - actor.positions[slot].xyz()));
    actor.positions[slot].set_xyz(place);
  }
  for (const Attachment* attachment : actor.attachments) {
    for (std::size_t i = 0; attachment->exact && i < attachment->slots.size(); ++i)
      actor.positions[attachment->slots[i]].set_xyz(attachment->place(i, attachment->pose));
  }
  if (furthest > least_strain && is_rope) restring(actor, lengths);
  if (furthest > least_strain) actor.ease_strain(kernels, easing_sweeps);
  actor.starts = actor.positions;
  actor.bounds = empty_box;
  for (const Float4& position : actor.positions) actor.bounds = merged(actor.bounds, position.xyz());
}

void Bearers::carry(ParticlePositions& drawn) const {
  const Pose moved = carried(Pose{drawn.origin});
  for (Vec3& offset : drawn.offsets)
    offset =
        list_.size() == 1 ? moved.rotation * offset : narrow(carried(drawn.origin + widen(offset)) - moved.position);
  for (Quat& orientation : drawn.orientations) orientation = moved.rotation * orientation;
  for (StrandPoint& point : drawn.strand) point.frame = moved.rotation * point.frame;
  drawn.origin = moved.position;
}

}  // namespace supple
