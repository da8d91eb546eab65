// Finds a chain's contacts, from where things were at the start of the substep.
#include <algorithm>

#include "chain_contacts.h"
#include "exemptions.h"
#include "part_queries.h"
#include "pose.h"
#include "run_boxes.h"
#include "stitch_batch.h"
#include "strand_layout.h"

namespace supple {
namespace {

using enum ConstraintType;
using Contact = ChainContacts::Contact;

// Shares of the thickness: how far beyond a predicted move a contact is looked for, the overlap that is left alone, and
// the distance under which it is left to the usual passes, which free what is buried. With no slop, a rope that is
// pinned where it touches would be pushed off with a rigid force.
constexpr float search_margin = 0.5F;
constexpr float slop = 0.015F;
constexpr float sunk = 0.2F;
constexpr float pressed_share = Actor::guard_share - 0.02F;
// The most that a contact parts in a substep, and the share of an overlap that it undoes.
constexpr float most_parting = 0.003F;
constexpr float easing = 0.1F;
// A rope is under load when its tension could move a particle by this share of its radius in a substep.
constexpr float loaded_share = 0.02F;
// Each couples two parts of the chain, and a tangle of them costs as their cube.
constexpr std::size_t most_crossings = 2048;

double first_gap(float distance, float thickness, bool can_part) {
  const float gap = distance - thickness;
  return gap > 0 || !can_part ? std::max(gap, 0.0F)
                              : std::clamp((gap + thickness * slop) * easing, -thickness * most_parting, 0.0F);
}

double contact_stiffness(const Actor& actor, std::uint32_t slot) {
  return rigid_ratio / 100 * double{actor.properties.material.density * actor.data().masses[slot]};
}

ContactMaterial material_between(const Actor& actor, const ContactMaterial& other, const ConstraintSettings& rubbing) {
  return rubbing.enabled ? combined(actor.properties.material.contact, other) : ContactMaterial{0, 0.0F};
}

// Whether a segment that is nearest at one of its ends leaves the contact to its neighbour there, which is at least as
// near. Holding every pair would leave a tight knot no way to move. `away` points from the other strand to this.
bool defers(const Actor& actor, std::array<std::uint32_t, 2> slots, std::array<float, 2> weights, Vec3 away) {
  const std::span<const Link> links = actor.data().links;
  if (!actor.strand || slots[0] == slots[1] || (weights[0] != 0 && weights[1] != 0)) return false;
  if (weights[1] == 0) return links[slots[0]].has_segment();
  const std::uint32_t next = next_along(links, slots[1]);
  return next != no_index && dot((actor.previous[next] - actor.previous[slots[1]]).xyz(), away) < 0;
}

Box swept_by(const Actor& actor, std::uint32_t from, std::uint32_t end, float radius) {
  const std::array points = {actor.previous[from].xyz(), actor.previous[end].xyz(), actor.positions[from].xyz(),
                             actor.positions[end].xyz()};
  return grown(bounds_of(points), radius * (1 + search_margin));
}

// One tile of a strand against one part of a collider.
class PartSearch {
 public:
  PartSearch(const StepContext& context, Actor& actor, const NearPart& near, int substep, float longest_move,
             ChainNodes& nodes, std::vector<Contact>& contacts)
      : actor_(actor),
        near_(near),
        radii_(actor, near.collider.thing.collider, {0, actor.data().size()}),
        material_(material_between(actor, near.collider.definition->material, context.settings[friction])),
        nodes_(nodes),
        contacts_(contacts) {
    const auto [before, after] = poses_in(context, near.collider, substep);
    before_ = Placement::of(relative_to(before * near.part().pose, {actor.origin}));
    after_ = Placement::of(relative_to(after * near.part().pose, {actor.origin}));
    if (near.part().kind == PartKind::plane) return;
    const Box& bounds = near.part().bounds;
    const float radius = length(extent(bounds)) / 2;
    centre_ = narrow(before_.to_world(widen(centre(bounds))));
    const float travel = length(narrow(after_.to_world(widen(centre(bounds)))) - centre_) +
                         radius * length(turn_between(before.rotation, after.rotation));
    range_ =
        radius + actor.largest_radius * (1 + search_margin) + actor.data().longest_edge + 2 * (travel + longest_move);
  }

  void run(const RunBoxes& runs) {
    const SlotRange range = runs.near(centre_, range_);
    const bool capsules =
        actor_.properties.material.collision == ContactForm::surface && near_.part().kind != PartKind::plane;
    const std::vector<Link>& links = actor_.data().links;
    End last;
    bool bridged = false;  // Whether the segment that ends at `last` touches between its ends.
    for (std::uint32_t slot = range.first; slot <= range.end; ++slot) {
      if (!last.probe && slot < range.end && is_out_of_range(slot)) continue;
      const End end = slot < range.end ? end_at(slot) : End{};
      const std::uint32_t from = slot < range.end && capsules ? links[slot].from : no_index;
      const bool bridges = from != no_index && touch_between(last.slot == from ? last : end_at(from), end);
      // Round a curve the segments touch and the particles stand off. To hold both would stretch the rope.
      if (last.probe && actor_.positions[last.slot].w > 0 && !(bridged && bridges && from == last.slot))
        touch(last, last, 1, *last.probe);
      last = end;
      bridged = bridges;
    }
  }

 private:
  struct End {
    std::uint32_t slot = no_index;
    Vec3 local;
    DVec3 move;  // Less what the part would carry it by.
    float reach = 0;
    std::optional<Probe> probe;
  };

  bool is_out_of_range(std::uint32_t slot) const {
    const Vec3 away = actor_.previous[slot].xyz() - centre_;
    return dot(away, away) > range_ * range_;
  }

  End end_at(std::uint32_t slot) const {
    const DVec3 start = widen(actor_.previous[slot].xyz());
    const DVec3 local = before_.to_local(start);
    End end = {slot, narrow(local), widen(actor_.positions[slot].xyz()) - after_.to_world(local)};
    end.reach = radii_.data()[slot] * (1 + search_margin) + 2 * length(narrow(end.move));
    const float furthest = end.reach + actor_.data().spacings[slot];
    if (end.reach > 0 && (near_.part().kind == PartKind::plane ||
                          squared_distance(near_.part().bounds, end.local) < furthest * furthest))
      end.probe = probe(near_.part(), end.local, furthest);
    return end;
  }

  // Where the distance to the part stops falling along the segment. A mesh can have several such places, so a long
  // segment looks in stretches.
  bool touch_between(const End& a, const End& b) {
    if (!a.probe || !b.probe || actor_.positions[a.slot].w + actor_.positions[b.slot].w == 0) return false;
    const Vec3 along = b.local - a.local;
    const float size = length(along);
    const float reach = std::max(a.reach, b.reach);
    if (a.probe->distance + b.probe->distance - size > 2 * reach) return false;
    const auto at = [&](float share) { return *probe(near_.part(), a.local + along * share, 1e18F); };
    const int stretches = near_.part().is_convex() ? 1 : 4;
    std::optional<std::pair<float, Probe>> best;
    float slope = dot(a.probe->normal, along);
    for (int i = 1; i <= stretches; ++i) {
      float high = static_cast<float>(i) / static_cast<float>(stretches);
      float low = high - 1 / static_cast<float>(stretches);
      float low_slope = std::exchange(slope, dot((i == stretches ? *b.probe : at(high)).normal, along));
      float high_slope = slope;
      if (!(low_slope < -1e-3F * size && high_slope > 1e-3F * size)) continue;
      for (int halving = 0; halving < 6; ++halving) {
        const float middle = (low + high) / 2;
        const float here = dot(at(middle).normal, along);
        (here < 0 ? std::tie(low, low_slope) : std::tie(high, high_slope)) = std::pair(middle, here);
      }
      const float share = low + (high - low) * low_slope / (low_slope - high_slope);
      const Probe nearest = at(share);
      if (!best || nearest.distance < best->second.distance) best = {share, nearest};
    }
    if (!best) return false;
    // At the nearest point the normal is square to the segment, also where the part has a crease under it.
    Probe& nearest = best->second;
    nearest.normal = normalized(nearest.normal - along * (dot(nearest.normal, along) / (size * size)), nearest.normal);
    touch(a, b, best->first, nearest);
    return true;
  }

  void touch(const End& a, const End& b, float share, const Probe& nearest) {
    const float radius = actor_.radii[a.slot] + (actor_.radii[b.slot] - actor_.radii[a.slot]) * share;
    if (nearest.distance > std::max(a.reach, b.reach) || nearest.distance < radius * sunk) return;
    const Thing& thing = near_.collider.thing;
    // The normal and the lever are those of the start, as a segment's direction is. A turning wheel would do work.
    const DVec3 local = widen(a.local + (b.local - a.local) * share);
    const DVec3 point = before_.to_world(local) + (actor_.origin - nodes_.origin);
    Contact& contact = contacts_.emplace_back(
        Contact{{a.move + (b.move - a.move) * double{share}},
                before_.axes * widen(nearest.normal),
                first_gap(nearest.distance, radius, actor_.positions[a.slot].w > 0 && actor_.positions[b.slot].w > 0),
                contact_stiffness(actor_, b.slot),
                material_,
                &actor_,
                {b.slot, a.slot == b.slot ? 0U : 1U, thing.collider.index, thing.member, near_.index},
                thing,
                nullptr,
                near_.collider.body,
                point});
    contact.tie.add(actor_.strand->first_node + a.slot, 1 - share);
    contact.tie.add(actor_.strand->first_node + b.slot, share);
    if (contact.body == nullptr) return;
    const DVec3 moved = (contact.body->next * contact.body->mass_frame).position -
                        (contact.body->seen * contact.body->mass_frame).position;
    nodes_.add_point(contact.tie, contact.body, point + moved, -1);
    nodes_.join(contact.tie);
  }

  Actor& actor_;
  const NearPart& near_;
  ExemptRadii radii_;
  ContactMaterial material_;
  ChainNodes& nodes_;
  std::vector<Contact>& contacts_;
  Placement before_;
  Placement after_;
  // No particle that starts outside this ball can touch.
  Vec3 centre_;
  float range_ = 1e18F;
};

}  // namespace

void ChainContacts::list_segments(const StepContext& context, std::span<Actor* const> strands, int substep,
                                  DVec3 origin) {
  segments_.clear();
  boxes_.clear();
  for (Actor* actor : strands) {
    const CookedData& data = actor->data();
    sewn_.assign(data.size(), 0);
    for (const StitchBatch* stitch_batch : actor->stitch_batches) {
      stitch_batch->for_each_particle([&](const Actor& owner, std::uint32_t slot) {
        if (&owner == actor) sewn_[slot] = 1;
      });
    }
    const Vec3 shift = narrow(actor->origin - origin);
    const bool capsules = actor->properties.material.collision == ContactForm::surface;
    const float least = loaded_share * actor->properties.material.density / (context.substep * context.substep);
    for (std::uint32_t end = 0; end < data.size(); ++end) {
      const std::uint32_t from = capsules ? data.links[end].from : end;
      if (from == no_index) continue;
      const float radius = std::max(actor->radii[from], actor->radii[end]);
      const bool loaded = data.is_oriented() || actor->strand->tensions[end] > least * data.masses[end] * radius;
      const std::vector<WarmContact>& warm = actor->strand->warm_contacts;
      bool pressed = false;
      for (auto at = std::ranges::lower_bound(warm, end, {}, [](const WarmContact& c) { return c.key.slot; });
           at != warm.end() && at->key.slot == end; ++at)
        pressed = pressed || at->key.part == no_index;
      segments_.push_back(
          {actor, {from, end}, radius, loaded, sewn_[from] + sewn_[end] != 0, loaded || pressed || substep == 0});
      boxes_.push_back(moved(swept_by(*actor, from, end, radius), shift));
    }
  }
}

void ChainContacts::meet_segments(const StepContext& context, const Segment& a, const Segment& b, ChainNodes& nodes) {
  const bool same = a.actor == b.actor;
  if ((a.sewn && b.sewn) ||
      !(same ? a.actor->properties.material.self_collision : a.actor->filter.meets(b.actor->filter)))
    return;
  const PairKernels<EdgeEdge>& kernels = context.kernels.pairs<EdgeEdge>();
  const std::array actors = {a.actor, a.actor, b.actor, b.actor};
  const std::array slots = {a.slots[0], a.slots[1], b.slots[0], b.slots[1]};
  const float thickness = a.radius + b.radius;
  std::array<Vec3, 4> points;
  if (same) {
    for (std::size_t i = 0; i < 4; ++i) points[i] = a.actor->data().unrolled[slots[i]];
    if (kernels.distance(points) * neighbour_clearance < thickness) return;
  }
  for (std::size_t i = 0; i < 4; ++i)
    points[i] = actors[i]->previous[slots[i]].xyz() + narrow(actors[i]->origin - a.actor->origin);
  const std::array weights = kernels.weights(points);
  Tie tie;
  DVec3 apart;
  bool all_free = true;
  for (std::size_t i = 0; i < 4; ++i) {
    const Float4 position = actors[i]->positions[slots[i]];
    apart += widen(points[i] - points[0]) * double{weights[i]};
    tie.first += widen((position - actors[i]->previous[slots[i]]).xyz()) * double{weights[i]};
    all_free = all_free && position.w > 0;
  }
  const auto distance = static_cast<float>(length(apart));
  if (distance > thickness * (1 + search_margin) + 2 * static_cast<float>(length(tie.first)) ||
      distance < thickness * sunk)
    return;
  const WarmContact::Key key = {slots[1], slots[3], b.actor->id.index, b.actor->strand ? 0 : slots[2], no_index};
  // Slack ropes are left to the usual passes, until a weight presses one into another.
  if (!a.loaded && !b.loaded && distance > thickness * pressed_share &&
      !std::ranges::binary_search(a.actor->strand->warm_contacts, key, {}, &WarmContact::key))
    return;
  if (defers(*a.actor, a.slots, {weights[0], weights[1]}, narrow(apart)) ||
      defers(*b.actor, b.slots, {weights[2], weights[3]}, narrow(-apart)))
    return;
  for (std::size_t i = 0; i < 4; ++i) {
    if (weights[i] != 0) tie.add(nodes.of_touched(*actors[i], slots[i]), weights[i]);
  }
  nodes.join(tie);
  contacts_.push_back(
      {tie,
       apart / double{distance},
       first_gap(distance, thickness, all_free),
       contact_stiffness(*a.actor, slots[1]),
       material_between(*a.actor, b.actor->properties.material.contact, context.settings[particle_friction]),
       a.actor,
       key,
       {b.actor->id},
       b.actor,
       nullptr,
       widen(points[0] * weights[0] + points[1] * weights[1]) + (a.actor->origin - nodes.origin)});
}

// Its particles outweigh a rope's. The usual passes would let them drag the rope past its length at no cost, and the
// chain would then haul its load in.
void ChainContacts::meet_softbody(const StepContext& context, Actor& softbody, const Box& loaded, std::size_t most,
                                  ChainNodes& nodes) {
  const Vec3 shift = narrow(softbody.origin - nodes.origin);
  if (!overlap(moved(grown(softbody.swept_bounds, softbody.largest_radius), shift), loaded)) return;
  const auto is_sewn_to = [&](const Actor* strand) {
    return std::ranges::any_of(softbody.stitch_batches,
                               [&](const StitchBatch* s) { return s->actors[0] == strand || s->actors[1] == strand; });
  };
  const auto meet = [&](std::uint32_t from, std::uint32_t end) {
    const Segment edge = {&softbody, {from, end}, std::max(softbody.radii[from], softbody.radii[end])};
    const Box box = moved(swept_by(softbody, from, end, edge.radius), shift);
    if (contacts_.size() >= most || !overlap(box, loaded)) return;
    tree_.for_each_near(box, [&](std::uint32_t i) {
      if (segments_[i].loaded && overlap(boxes_[i], box) && !is_sewn_to(segments_[i].actor))
        meet_segments(context, segments_[i], edge, nodes);
    });
  };
  if (softbody.properties.material.collision != ContactForm::surface) {
    for (std::uint32_t slot = 0; slot < softbody.data().size(); ++slot) meet(slot, slot);
    return;
  }
  for (const Triangle& corners : softbody.data().triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      if (corners[i] < corners[(i + 1) % 3]) meet(corners[i], corners[(i + 1) % 3]);
    }
  }
}

void ChainContacts::find_crossings(const StepContext& context, std::span<Actor* const> strands,
                                   std::span<Actor* const> actors, int substep, ChainNodes& nodes) {
  list_segments(context, strands, substep, nodes.origin);
  if (std::ranges::none_of(segments_, &Segment::searches)) return;
  if (!std::ranges::all_of(boxes_, [](const Box& box) { return is_finite(extent(box)); })) return;
  tree_.rebuild(boxes_, centres_);
  const std::size_t most = contacts_.size() + most_crossings;
  Box loaded = empty_box;
  for (std::uint32_t a = 0; a < segments_.size() && contacts_.size() < most; ++a) {
    if (!segments_[a].searches) continue;
    if (segments_[a].loaded) loaded = merged(loaded, boxes_[a]);
    tree_.for_each_near(boxes_[a], [&](std::uint32_t b) {
      if ((b > a || !segments_[b].searches) && overlap(boxes_[a], boxes_[b]))
        meet_segments(context, segments_[std::min(a, b)], segments_[std::max(a, b)], nodes);
    });
  }
  for (Actor* actor : actors) {
    if (actor->softbody) meet_softbody(context, *actor, loaded, most, nodes);
  }
}

void ChainContacts::find(const StepContext& context, std::span<Actor* const> strands, std::span<Actor* const> actors,
                         int substep, ChainNodes& nodes) {
  contacts_.clear();
  rolls_.clear();
  for (Actor* actor : strands) {
    for (std::uint32_t tile = 0; tile < actor->contacts.size(); ++tile) {
      if (actor->contacts[tile].near.empty()) continue;
      const SlotRange range = actor->data().tile(tile);
      const float move = length(
          context.kernels.measure_motion(actor->positions.data(), actor->previous.data(), range).farthest_move.xyz());
      const RunBoxes runs(*actor, tile);
      for (const NearPart& near : actor->contacts[tile].near)
        PartSearch(context, *actor, near, substep, move, nodes, contacts_).run(runs);
    }
  }
  if (strands.empty() || !context.settings[particle_collision].enabled) return;
  if (strands.size() > 1 || strands[0]->properties.material.self_collision ||
      std::ranges::any_of(actors, [](const Actor* actor) { return actor->softbody != nullptr; }))
    find_crossings(context, strands, actors, substep, nodes);
}

}  // namespace supple
