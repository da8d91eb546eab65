#include "rest_length_update.h"

#include "attachment.h"
#include "stitch_batch.h"
#include "strand_edits.h"
#include "strand_layout.h"
#include "supple/fields.h"
#include "tension.h"

namespace supple {
namespace {

// Shares of the spacing, between which a fed segment is kept. They differ by more than one, so nothing flickers.
constexpr float shortest_spool = 0.5F;
constexpr float longest_spool = 1.6F;
// A winch brakes a little early, so that it arrives slowly.
constexpr float braking_share = 0.95F;
constexpr float arrived = 1e-5F;    // m
constexpr float fastest_flow = 20;  // m/s, as it is given to a new particle.

// The segment on one side of a particle, through which rope comes and goes.
struct Spool {
  std::uint32_t anchor;
  bool forward;

  std::uint32_t segment(const Actor& actor) const { return forward ? next_along(actor.data().links, anchor) : anchor; }
  std::uint32_t far_end(const Actor& actor) const { return forward ? segment(actor) : actor.data().links[anchor].from; }
};

Spool spool_of(const Actor& actor, const RunningWinch& winch) {
  return {winch.slot, next_along(actor.data().links, winch.slot) != no_index};
}

float least_length(const Actor& actor) {
  return std::min(actor.data().spacing / 4, 2 * actor.properties.material.radius);
}

template <class Visit>
void for_each_fastened(const Actor& actor, Visit&& visit) {
  for (const Attachment* attachment : actor.attachments) {
    if (!attachment->state.broken) std::ranges::for_each(attachment->slots, visit);
  }
  for (const StitchBatch* stitch_batch : actor.stitch_batches) {
    stitch_batch->for_each_particle([&](const Actor& owner, std::uint32_t slot) {
      if (&owner == &actor) visit(slot);
    });
  }
  for (const RunningWinch& winch : actor.strand->winches) visit(winch.slot);
}

// The first particle past the spool that must stay. A loop keeps its first, its last, and three in all.
std::uint32_t stop_of(const Actor& actor, const Spool& spool) {
  const std::vector<Link>& links = actor.data().links;
  const std::uint32_t near = spool.far_end(actor);
  if (near == 0 || near + 1 == links.size()) return near;
  std::uint32_t stop = near;
  const std::size_t most = links[0].has_segment() ? links.size() - 3 : links.size();
  for (std::size_t i = 0;
       i < most && stop > 0 && stop + 1 < links.size() && links[stop].has_segment() && links[stop + 1].has_segment();
       ++i)
    stop = spool.forward ? stop + 1 : stop - 1;
  for_each_fastened(actor, [&](std::uint32_t slot) {
    if (slot >= std::min(near, stop) && slot <= std::max(near, stop)) stop = slot;
  });
  return stop;
}

// The rope between the spool's particle and the stop.
float reserve_of(const Actor& actor, const Spool& spool) {
  const std::span<const Link> links = actor.data().links;
  const std::uint32_t near = spool.far_end(actor);
  const std::uint32_t stop = stop_of(actor, spool);
  const std::uint32_t low = std::min(near, stop);
  return links[spool.segment(actor)].length +
         static_cast<float>(rest_length_of(links.subspan(low + 1, std::max(near, stop) - low)));
}

// `margin` is the most that it may lose in the next step. `speed` is that at which rope comes out.
void even_out(Actor& actor, const Spool& spool, float margin, float speed) {
  const CookedData& data = actor.data();
  const std::uint32_t segment = spool.segment(actor);
  float length = data.links[segment].length;
  if (length > longest_spool * data.spacing + margin) {
    const auto count = std::min(static_cast<std::uint32_t>((length - margin) / data.spacing - (longest_spool - 1)),
                                Path::max_segments - std::min(data.size(), Path::max_segments));
    std::vector<float> shares(count);
    for (std::uint32_t i = 0; i < count; ++i)
      shares[i] = spool.forward ? 1 - static_cast<float>(count - i) * data.spacing / length
                                : static_cast<float>(i + 1) * data.spacing / length;
    if (count == 0) return;
    const Vec3 outwards = normalized((actor.positions[spool.far_end(actor)] - actor.positions[spool.anchor]).xyz());
    const std::uint32_t first = divide_segment(actor, segment, shares);
    for (std::uint32_t i = 0; i < count; ++i)
      actor.velocities[first + i] =
          actor.velocities[first + i] + with_w(outwards * (speed * (spool.forward ? 1 - shares[i] : shares[i])), 0);
    return;
  }
  if (length >= shortest_spool * data.spacing + margin) return;
  const std::uint32_t near = spool.far_end(actor);
  const std::uint32_t stop = stop_of(actor, spool);
  std::uint32_t kept = near;
  for (; kept != stop && length < shortest_spool * data.spacing + margin; kept = spool.forward ? kept + 1 : kept - 1)
    length += data.links[spool.forward ? kept + 1 : kept].length;
  if (kept != near) remove_particles(actor, spool.forward ? SlotRange{near, kept} : SlotRange{kept + 1, near + 1});
}

void pay_out(Actor& actor, RunningWinch& winch, float metres) {
  const Spool spool = spool_of(actor, winch);
  Link& link = actor.own_data().links[spool.segment(actor)];
  const float before = std::exchange(link.length, link.length + metres);
  winch.last_fed.second += link.length - before;
  if (spool.forward) link.u -= link.length - before;
  winch.room_in += metres;
  winch.room_out -= metres;
}

void wind(const StepContext& context, Actor& actor, RunningWinch& winch) {
  const std::vector<Link>& links = actor.own_data().links;
  const bool was_still = winch.speed == 0;
  float in = winch.room_in;
  float out = winch.room_out;
  float wanted = winch.wanted_speed;
  if (winch.length) {
    const auto left = static_cast<float>(double{*winch.length} - rest_length_of(links));
    wanted = std::abs(left) < arrived ? 0 : std::copysign(wanted, left);
    // One that has been told too late to stop in time runs on, and comes back.
    const bool can_stop =
        winch.speed * winch.speed <= 2 * winch.acceleration * (std::abs(left) + std::abs(winch.speed) * context.step);
    float& room = left < 0 ? in : out;
    room = can_stop ? std::min(room, std::abs(left)) : room;
    wanted = can_stop ? wanted : 0;
  }
  const auto braking = [&](float room) {
    return std::sqrt(2 * braking_share * winch.acceleration * std::max(room, 0.0F));
  };
  wanted = std::clamp(wanted, -braking(in), braking(out));
  const float most = winch.acceleration * context.substep;
  winch.speed += std::clamp(wanted - winch.speed, -most, most);

  const std::uint32_t segment = spool_of(actor, winch).segment(actor);
  in = std::min(in, links[segment].length - least_length(actor) / 2);
  if (was_still && actor.is_chained() && actor.strand->tensions[segment] > winch.max_force) in = 0;
  const float asked = winch.speed * context.substep;
  const float change = std::clamp(asked, std::min(-in, 0.0F), std::max(out, 0.0F));
  if (change != asked) winch.speed = 0;
  winch.last_fed = {segment, 0};
  pay_out(actor, winch, change);
}

// Both sides get the same strain, and so the same tension.
void slide(Actor& actor, Attachment& eyelet) {
  std::vector<Link>& links = actor.own_data().links;
  const std::uint32_t slot = eyelet.slots[0];
  const std::uint32_t next = next_along(links, slot);
  Link& first = links[slot];
  Link& second = links[next];
  const float before = length((actor.positions[slot] - actor.positions[first.from]).xyz());
  const float after = length((actor.positions[next] - actor.positions[slot]).xyz());
  const float whole = first.length + second.length;
  const float least = std::min(least_length(actor) / 2, whole / 2);
  const float wanted = whole * before / (before + after);
  if (!std::isfinite(wanted)) return;
  second.length = whole - std::clamp(wanted, least, whole - least);
  const float passed = first.length - (whole - second.length);
  first.length = whole - second.length;
  second.u -= passed;
  eyelet.flow += passed;
}

void reshape(const StepContext& context, Actor& actor, int substep) {
  const float progress = context.progress_to(actor.strand->late);
  const float gone = progress * context.share_at(substep);
  const float share = (progress * context.share_at(substep + 1) - gone) / (1 - gone);
  CookedData& data = actor.own_data();
  for (Link& link : data.links) {
    if (!link.has_segment()) continue;
    link.steered += (link.wanted_curvature - link.steered) * share;
    if (data.type != ActorType::bones) continue;
    link.direction =
        normalized(link.direction + (normalized(link.wanted_edge) - link.direction) * share, link.direction);
    link.length += (length(link.wanted_edge) - link.length) * share;
  }
}

// One that holds, whether or not its rope has jammed.
bool is_eyelet(const Attachment* attachment) { return attachment->slides && !attachment->state.broken; }

// Returns false if a loose end has run out.
bool tend_eyelet(const StepContext& context, Actor& actor, Attachment& eyelet) {
  const float speed = std::clamp(eyelet.flow / context.step, -fastest_flow, fastest_flow);
  const float margin = 1.5F * std::abs(eyelet.flow) + length(context.settings.gravity) * context.step * context.step;
  const bool was_jammed = std::exchange(eyelet.jammed, false);
  for (const bool forward : {false, true}) {
    even_out(actor, {eyelet.slots[0], forward}, margin, forward ? speed : -speed);
    const Spool spool = {eyelet.slots[0], forward};
    const float taken = std::max(forward ? -eyelet.flow : eyelet.flow, 0.0F);
    const float left = actor.data().links[spool.segment(actor)].length - 1.5F * taken;
    if (was_jammed ? left > shortest_spool * actor.data().spacing + margin : taken == 0 || left > least_length(actor))
      continue;
    bool fastened = false;
    for_each_fastened(actor, [&](std::uint32_t slot) { fastened = fastened || slot == spool.far_end(actor); });
    if (!fastened && !actor.data().links[0].has_segment()) return false;
    const std::vector<float> tensions = tensions_along(context, actor);
    const float other = tensions[Spool{spool.anchor, !forward}.segment(actor)];
    eyelet.jammed = eyelet.jammed || !was_jammed || tensions[spool.segment(actor)] <= 1.01F * other;
  }
  return true;
}

}  // namespace

bool has_eyelet(const Actor& actor) { return std::ranges::any_of(actor.attachments, is_eyelet); }

bool has_changing_rest_lengths(const Actor& actor) {
  return actor.strand->reshaping || !actor.strand->winches.empty() || has_eyelet(actor);
}

void slip_back(const StepContext& context, Actor& actor, RunningWinch& winch, float metres) {
  pay_out(actor, winch, metres);
  winch.speed = winch.last_fed.second < 0 ? std::min(winch.speed + metres / context.substep, 0.0F) : 0;
}

void update_rest_lengths(const StepContext& context, Actor& actor, int substep) {
  for (RunningWinch& winch : actor.strand->winches) wind(context, actor, winch);
  for (Attachment* attachment : actor.attachments) {
    if (attachment->is_sliding() && actor.is_chained()) slide(actor, *attachment);
  }
  if (actor.strand->reshaping) reshape(context, actor, substep);
  refit_strand(actor.own_data());
  actor.weigh();
}

void prepare_winches(const StepContext& context, Actor& actor) {
  std::vector<RunningWinch>& winches = actor.strand->winches;
  for (RunningWinch& winch : winches) {
    const float margin =
        (std::abs(winch.speed) + std::min(winch.acceleration * context.step, std::abs(winch.wanted_speed))) *
        context.step;
    even_out(actor, spool_of(actor, winch), margin, winch.speed);
    winch.room_in = reserve_of(actor, spool_of(actor, winch)) - least_length(actor);
    winch.room_out =
        std::min(static_cast<float>(Path::max_segments - std::min(actor.data().size(), Path::max_segments)) *
                     actor.data().spacing,
                 static_cast<float>(size_limit - rest_length_of(actor.data().links)));
  }
  std::erase_if(winches, [&](const RunningWinch& winch) {
    const double way =
        winch.length ? double{*winch.length} - rest_length_of(actor.data().links) : double{winch.wanted_speed};
    const bool blocked = (way < 0 ? winch.room_in : winch.room_out) < arrived;
    return winch.speed == 0 &&
           (winch.wanted_speed == 0 || blocked || (winch.length && std::abs(way) < double{arrived}));
  });
  if (!winches.empty()) actor.wake();
}

void finish_rest_lengths(const StepContext& context, Actor& actor) {
  prepare_winches(context, actor);
  actor.tethers_stale = true;
  for (std::size_t i = actor.attachments.size(); i-- > 0;) {
    Attachment& attachment = *actor.attachments[i];
    if (is_eyelet(&attachment) && !tend_eyelet(context, actor, attachment)) {
      attachment.release();
      actor.has_let_go = true;
    }
  }
}

}  // namespace supple
