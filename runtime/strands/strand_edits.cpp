#include "strand_edits.h"

#include "pose.h"
#include "renumbering.h"
#include "strand_layout.h"

namespace supple {
namespace {

// A copy of a strand's links, each with where it came from.
struct Draft {
  explicit Draft(const Actor& actor) : links(actor.data().links) {
    sources.reserve(links.size());
    for (std::uint32_t slot = 0; slot < links.size(); ++slot) sources.push_back({slot, slot});
  }

  void adopt(Actor& actor) {
    CookedData& data = actor.own_data();
    const Buckets<> heirs = heirs_of(sources, data.size());
    for (auto& [name, particles] : data.groups) {
      for (const std::uint32_t old : std::exchange(particles, {}))
        particles.insert(particles.end(), heirs[old].begin(), heirs[old].end());
      std::ranges::sort(particles);
    }
    const auto count = static_cast<std::uint32_t>(links.size());
    for (std::uint32_t slot = 0; slot < count; ++slot) {
      if (links[slot].has_segment()) links[slot].from = (slot + count - 1) % count;
    }
    data.links.swap(links);
    resample(data.rest, sources, [](Vec3 a, Vec3 b, float share) { return a + (b - a) * share; });
    lay_out_strand(data);
    renumber(actor, sources);
  }

  std::vector<Link> links;
  std::vector<Source> sources;
};

// `last` takes in the segment before it, with its mass and its turn.
void absorb(const Link& first, Link& last, bool oriented) {
  const float whole = first.length + last.length;
  const float length =
      oriented ? std::max(supple::length(first.direction * first.length + last.direction * last.length), whole / 2)
               : whole;
  const auto sum = [&](auto Link::*member) {
    return last.*member = (first.*member * first.length + last.*member * last.length) / length;
  };
  sum(&Link::density);
  sum(&Link::steered);
  sum(&Link::yielded);
  sum(&Link::wanted_curvature);
  last.direction = normalized(sum(&Link::direction), first.direction);
  last.length = length;
  last.u = first.u;
}

}  // namespace

std::uint32_t divide_segment(Actor& actor, std::uint32_t segment, std::span<const float> shares) {
  Draft draft(actor);
  const Link end = draft.links[segment];
  const Link start = draft.links[end.from];
  std::vector<Link> links;
  std::vector<Source> sources;
  float done = 0;
  for (const float share : shares) {
    Link& link = links.emplace_back(end);
    link.frame = blend(start.frame, end.frame, share);
    link.twist = start.twist + (end.twist - start.twist) * share;
    link.kept_bend = 0;
    link.radius = start.radius + (end.radius - start.radius) * share;
    link.color = start.color + (end.color - start.color) * share;
    link.u = end.u + end.length * done;
    link.length = end.length * (share - std::exchange(done, share));
    sources.push_back({end.from, segment, share});
  }
  draft.links[segment].u = end.u + end.length * done;
  draft.links[segment].length = end.length * (1 - done);
  const std::uint32_t first = end.from + 1;
  draft.links.insert(draft.links.begin() + first, links.begin(), links.end());
  draft.sources.insert(draft.sources.begin() + first, sources.begin(), sources.end());
  draft.adopt(actor);
  return first;
}

void remove_particles(Actor& actor, SlotRange run) {
  Draft draft(actor);
  for (std::uint32_t slot = run.first; slot < run.end; ++slot)
    absorb(draft.links[slot], draft.links[slot + 1], actor.data().is_oriented());
  draft.links.erase(draft.links.begin() + run.first, draft.links.begin() + run.end);
  draft.sources.erase(draft.sources.begin() + run.first, draft.sources.begin() + run.end);
  draft.adopt(actor);
}

void split_particle(Actor& actor, std::uint32_t slot) {
  std::vector<Vec3> points(actor.positions.size());
  std::vector<StrandPoint> frames(points.size());
  std::ranges::transform(actor.positions, points.begin(), &Float4::xyz);
  frames_of(actor, points, 0, frames);

  Draft draft(actor);
  const bool loop = draft.links[0].has_segment();
  Link head = draft.links[slot];
  head.from = no_index;
  head.length = head.kept_bend = draft.links[slot].kept_bend = 0;
  draft.links.insert(draft.links.begin() + slot + 1, head);
  draft.sources.insert(draft.sources.begin() + slot + 1, {slot, slot});
  if (loop) {
    std::rotate(draft.links.begin(), draft.links.begin() + slot + 1, draft.links.end());
    std::rotate(draft.sources.begin(), draft.sources.begin() + slot + 1, draft.sources.end());
    actor.strand->heads.clear();
  }
  draft.adopt(actor);
  if (actor.data().is_oriented()) return;
  actor.strand->heads.push_back({loop ? 0 : slot + 1, frames[slot].frame * Quat::about({0, 0, 1}, -head.twist)});
  std::ranges::sort(actor.strand->heads, {}, &Strand::Head::slot);
}

void frames_of(const Actor& actor, std::span<const Vec3> points, float back, std::span<StrandPoint> out) {
  const Strand& strand = *actor.strand;
  const std::vector<Link>& links = actor.data().links;
  for (std::size_t slot = 0; slot < strand.orientations.size(); ++slot) {
    out[slot].frame =
        extrapolated(as_quat(strand.start.orientations[slot]), as_quat(strand.orientations[slot]), 1 - back) *
        links[slot].frame;
  }
  if (!strand.orientations.empty()) return;
  auto head = strand.heads.begin();
  transport_frames(
      links, points, [&](std::uint32_t /*slot*/) { return (head++)->frame; },
      [&](std::uint32_t slot) -> Quat& { return out[slot].frame; });
}

}  // namespace supple
