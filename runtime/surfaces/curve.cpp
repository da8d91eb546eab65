#include "curve.h"

#include "strand_frames.h"

namespace supple {
namespace {

Ring ring_at(const ParticlePositions& particles, std::uint32_t particle, float u) {
  const StrandPoint& point = particles.strand[particle];
  return {particles.offsets[particle], point.frame, point.radius, point.color, u};
}

bool continues(const StrandPoint& before, const StrandPoint& after) {
  return std::abs(before.u + before.length - after.u) <= 0.01F * after.length + 1e-6F * std::abs(after.u);
}

// A joint's own axes may point anywhere.
void aim_at_joint(const ParticlePositions& particles, std::uint32_t joint, const Ring& before, Ring& ring) {
  Vec3 way = normalized(ring.position - before.position);
  if (joint + 1 < particles.size() && particles.strand[joint + 1].from == joint)
    way += normalized(particles.offsets[joint + 1] - ring.position);
  ring.frame = aimed(before.frame, normalized(way, before.frame * Vec3{0, 0, 1}));
}

}  // namespace

// A cubic Hermite curve.
Ring ring_between(const Ring& from, const Ring& to, float share) {
  const Vec3 chord = to.position - from.position;
  const float size = length(chord);
  const Vec3 leaving = from.frame * Vec3{0, 0, size} - chord;
  const Vec3 arriving = to.frame * Vec3{0, 0, size} - chord;
  const auto mix = [&](auto a, auto b) { return a + (b - a) * share; };
  return {from.position + chord * share + (leaving * (1 - share) - arriving * share) * (share * (1 - share)),
          blend(from.frame, to.frame, share),
          mix(from.radius, to.radius),
          mix(from.color, to.color),
          mix(from.u, to.u),
          true};
}

void list_rings(const ParticlePositions& particles, int smoothing, std::vector<Ring>& rings) {
  rings.clear();
  const std::vector<StrandPoint>& points = particles.strand;
  const auto count = static_cast<std::uint32_t>(points.size());
  const bool bones = particles.type == ActorType::bones;
  std::uint32_t last = no_index;
  for (std::uint32_t i = 1; i <= count; ++i) {
    const std::uint32_t end = i < count ? i : 0;
    const StrandPoint& point = points[end];
    if (point.from >= count) continue;
    Ring to = ring_at(particles, end, point.u + point.length);
    if (point.from != last || !continues(points[last], point)) {
      const bool open = point.from != last && points[0].from == no_index;
      if (open && !rings.empty()) rings.back().capped = true;
      Ring& start = rings.emplace_back(ring_at(particles, point.from, point.u));
      start.capped = open;
      if (bones) start.frame = aimed(start.frame, normalized(to.position - start.position, {0, 0, 1}));
    }
    const Ring from = rings.back();
    if (bones) aim_at_joint(particles, end, from, to);
    for (int ring = 1; ring < smoothing; ++ring)
      rings.push_back(ring_between(from, to, static_cast<float>(ring) / static_cast<float>(smoothing)));
    to.joined = true;
    rings.push_back(to);
    last = end;
  }
  if (!rings.empty() && points[0].from == no_index) rings.back().capped = true;
}

}  // namespace supple
