#include "tearing.h"

#include "attachment.h"
#include "renumbering.h"
#include "strand_edits.h"
#include "strand_layout.h"
#include "supple/geometry/closest.h"
#include "tension.h"
#include "vertex_split.h"

namespace supple {
namespace {

// A cut this near to a particle, as a share of the spacing, goes through it and leaves no crumb.
constexpr float snapping_share = 0.1F;
// A crack relieves what is round it, so a cloth takes a few in each step: this many, and one for each so many
// particles.
constexpr std::size_t fewest_cracks = 4;
constexpr std::size_t particles_for_a_crack = 256;

// The data must be that which the split was made from. Surfaces may hold it, so the actor gets a new copy.
void open(Actor& actor, VertexSplit& split, const std::function<float(std::uint32_t)>& force_at) {
  if (split.empty()) return;
  const Cooked whole = actor.cooked;
  const std::vector<std::uint32_t> old_slots = split.apply(actor.own_data(true));
  for (const std::uint32_t slot : split.parents())
    actor.tears.push_back({actor.id, actor.world_position(slot), force_at(slot)});
  std::vector<Source> sources;
  sources.reserve(old_slots.size());
  for (const std::uint32_t slot : old_slots) sources.push_back({slot, slot});
  renumber(actor, sources);
}

// Square to an edge or a thread, through a particle (Müller et al. 2007).
bool crack_at(const CookedData& data, std::uint32_t slot, Vec3 along, VertexSplit& split) {
  const Vec3 place = data.rest[slot];
  return split.part(slot, [&](const Triangle& t) {
    return dot((data.rest[t[0]] - place) + (data.rest[t[1]] - place) + (data.rest[t[2]] - place), along) > 0;
  });
}

void tear_cloth(Actor& actor, std::vector<TensionScratch::Load>& loads) {
  const CookedData& data = actor.data();
  const float limit = *actor.properties.material.tear_force;
  const auto strain = [&](const TensionScratch::Load& load) {
    return load.force / (limit * std::min(data.tear_factors[load.edge[0]], data.tear_factors[load.edge[1]]));
  };
  for (auto& [edge, force, thread] : loads) {
    if (!actor.constraints().weave) force /= (data.spacings[edge[0]] + data.spacings[edge[1]]) / 2;
  }
  std::erase_if(loads, [&](const auto& load) { return !(strain(load) > 1 && load.force < 1e30F); });
  if (loads.empty()) return;
  std::ranges::sort(loads, {}, [&](const auto& load) {
    return std::tuple(-strain(load), load.edge, load.thread.x, load.thread.y, load.thread.z);
  });
  VertexSplit split(data);
  std::vector<float> forces(data.size());
  std::size_t left = fewest_cracks + data.size() / particles_for_a_crack;
  for (auto [edge, force, thread] : loads) {
    if (left == 0 || forces[edge[0]] + forces[edge[1]] > 0) continue;
    // The weaker end, and not a held one, whose copies would both be held.
    const auto rank = [&](std::uint32_t slot) { return std::pair(actor.holds[slot] != 0, data.tear_factors[slot]); };
    if (rank(edge[1]) < rank(edge[0])) std::swap(edge[0], edge[1]);
    const Vec3 along = actor.constraints().weave ? thread : data.rest[edge[1]] - data.rest[edge[0]];
    if (!crack_at(data, edge[0], along, split) && !crack_at(data, edge[1], -along, split)) continue;
    forces[edge[0]] = forces[edge[1]] = force;
    --left;
  }
  if (!split.empty()) actor.mending_time = multilevel::time_to_mend;
  open(actor, split, [&](std::uint32_t slot) { return std::max(forces[slot], limit * data.tear_factors[slot]); });
}

void tear_strand(Actor& actor, std::span<const TensionScratch::Load> loads) {
  const std::span<const Link> links = actor.data().links;
  const TensionScratch::Load* worst = nullptr;
  float most = *actor.properties.material.tear_force;
  for (const TensionScratch::Load& load : loads) {
    const Link& link = links[load.edge[1]];
    const bool crumb = !links[link.from].has_segment() && next_along(links, load.edge[1]) == no_index &&
                       link.length <= 2 * snapping_share * actor.data().spacing;
    if (crumb || !(load.force > most * link.tear_force && load.force < 1e30F)) continue;
    most = load.force / link.tear_force;
    worst = &load;
  }
  if (worst == nullptr) return;
  // A short segment parts from its neighbour instead.
  const std::uint32_t segment = worst->edge[1];
  const bool is_short = links[segment].length <= 2 * snapping_share * actor.data().spacing;
  cut_strand(actor, {segment, !is_short ? 0.5F : links[worst->edge[0]].has_segment() ? 0.0F : 1.0F}, worst->force);
}

std::optional<float> crossing(const Actor& actor, std::uint32_t from, std::uint32_t to, const Corners& blade) {
  const Vec3 start = actor.positions[from].xyz();
  const std::optional<float> share = cast_at_triangle(start, actor.positions[to].xyz() - start, blade);
  return share && *share <= 1 ? share : std::nullopt;
}

void cut_cloth(Actor& actor, const Corners& blade) {
  const auto at = [&](std::uint32_t slot) { return actor.positions[slot].xyz(); };
  std::vector<std::uint32_t> slots;
  for (const Triangle& t : actor.data().triangles) {
    for (std::size_t side = 0; side < 3; ++side) {
      if (crossing(actor, t[side], t[(side + 1) % 3], blade)) slots.insert(slots.end(), t.begin(), t.end());
    }
  }
  if (slots.empty()) return;
  std::ranges::sort(slots);
  slots.erase(std::unique(slots.begin(), slots.end()), slots.end());
  const Vec3 normal = cross(blade[1] - blade[0], blade[2] - blade[0]);
  VertexSplit split(actor.data());
  for (const std::uint32_t slot : slots)
    split.part(slot,
               [&](const Triangle& t) { return dot((at(t[0]) + at(t[1]) + at(t[2])) / 3 - blade[0], normal) > 0; });
  open(actor, split, [](std::uint32_t /*slot*/) { return 0.0F; });
}

// From the end back, so that what is left to look at keeps its slots. Opening a loop renumbers them all.
void cut_segments(Actor& actor, const Corners& blade) {
  for (std::uint32_t segment = actor.data().size(); segment-- > 0;) {
    const std::vector<Link>& links = actor.data().links;
    const std::optional<float> share =
        links[segment].has_segment() ? crossing(actor, links[segment].from, segment, blade) : std::nullopt;
    if (!share) continue;
    const bool loop = links[0].has_segment();
    cut_strand(actor, {segment, *share});
    if (loop) segment = actor.data().size();
  }
}

}  // namespace

StrandPlace place_along(std::span<const Link> links, float distance) {
  StrandPlace place;
  double left = distance;
  for (std::uint32_t i = 1; i <= links.size(); ++i) {
    const std::uint32_t slot = i < links.size() ? i : 0;
    if (!links[slot].has_segment()) continue;
    place = {slot, static_cast<float>(std::clamp(left / double{links[slot].length}, 0.0, 1.0))};
    left -= double{links[slot].length};
    if (left <= 0) break;
  }
  return place;
}

void cut_strand(Actor& actor, StrandPlace place, float force) {
  const Link link = actor.data().links[place.segment];
  std::uint32_t slot = place.share < 0.5F ? link.from : place.segment;
  if (std::min(place.share, 1 - place.share) * link.length > snapping_share * actor.data().spacing)
    slot = divide_segment(actor, place.segment, std::array{place.share});
  if (!actor.data().links[slot].has_segment() || next_along(actor.data().links, slot) == no_index) return;
  for (std::size_t i = actor.attachments.size(); i-- > 0;) {
    if (actor.attachments[i]->slides && std::ranges::count(actor.attachments[i]->slots, slot) != 0)
      actor.attachments[i]->release();
  }
  actor.tears.push_back({actor.id, actor.world_position(slot), force});
  split_particle(actor, slot);
}

void tear(const StepContext& context, Actor& actor) {
  if (!actor.tension_scratch) actor.tension_scratch = std::make_unique<TensionScratch>();
  measure_tensions(context, actor, *actor.tension_scratch);
  if (actor.strand) return tear_strand(actor, actor.tension_scratch->loads);
  tear_cloth(actor, actor.tension_scratch->loads);
}

void cut(Actor& actor, const Blade& blade) {
  Corners corners;
  std::ranges::transform(blade.corners, corners.begin(), [&](DVec3 corner) { return narrow(corner - actor.origin); });
  if (actor.strand) return cut_segments(actor, corners);
  cut_cloth(actor, corners);
}

}  // namespace supple
