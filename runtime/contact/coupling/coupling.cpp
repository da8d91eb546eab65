#include "coupling.h"

#include <algorithm>

#include "island.h"

namespace supple {

namespace {

// A particle is pinched when a body and something fixed push it from within 45 degrees of opposite sides.
constexpr float pinching = -0.7F;
// Of an overlap with a prop, the share that becomes the body's velocity in a substep.
constexpr float prop_escape = 0.2F;
constexpr float deepest_escape = 5e-4F;  // More overlap than this parts them no faster, m.
constexpr float no_gap = 1e9F;           // As a prop's depth, which is then all that the body closes by.
constexpr float most_pull = 0.3F;        // That a pinch undoes in a substep, as a share of an edge.
// A particle's claim is this if it is a prop, one more than the index of its last blow, or zero.
constexpr std::uint32_t pinched = no_index;

float escape_from(const Actor& actor, const Push& push, float overlap) {
  return std::min(overlap - body_slop / 2 * actor.radii[push.slot], deepest_escape) * prop_escape;
}

}  // namespace

void shove(const StepContext& context, BodySlots& slots, Body& body, const Screw& move) {
  slots.shove(body, move, context.substep);
  body.next = body.shape_pose(slots.frame(body));
}

void Coupling::begin(const Island& island) {
  starts_.clear();
  for (const Body* body : island.bodies) starts_.emplace_back(body->next, body->load);
  tallies_.assign(island.bodies.size(), {});
}

void Coupling::rewind(const Island& island) const {
  for (std::size_t i = 0; i < starts_.size(); ++i)
    std::tie(island.bodies[i]->next, island.bodies[i]->load) = starts_[i];
}

void Coupling::show_bodies(const Island& island) {
  has_gripped_ = false;
  for (Body* body : island.bodies)
    body->seen = std::exchange(body->next, body->shape_pose(island.group.slots.frame(*body)));
}

Prop::Side Coupling::side_of(const Actor& actor, const Push& push) {
  const Body& body = *push.body;
  const DVec3 point = actor.origin + widen(push.point);
  return {&body, &tallies_[body.slot], arm_of(actor, push), carried_by(body, point), push.friction};
}

void Coupling::add_blow(Actor& actor, const Push& push, Vec3 move, bool stuck) {
  if (dot(move, move) > 0)
    blows_.push_back(
        {&actor, &push, arm_of(actor, push), move, move, stuck, push.normal, push.leverage, push.indirect});
}

void Coupling::add_prop(Actor& actor, const Push& push, float undone) {
  Float4& position = actor.positions[push.slot];
  const bool held = position.w == 0;
  // Friction under the body's weight is far more than under a particle's, and is found afresh.
  const Vec3 drag = square_to(push.move, push.normal);
  const Vec3 carried = actor.support_moves[push.slot].xyz();
  const float dragged = dot((position - actor.previous[push.slot]).xyz() - carried, drag) / (dot(drag, drag) + 1e-30F);
  if (!held) position.set_xyz(position.xyz() - drag * std::clamp(dragged, 0.0F, 1.0F));
  const Vec3 own = (position - actor.previous[push.slot]).xyz();
  const float depth = dot(push.move, push.normal) * push.leverage;
  const Prop::Side side = side_of(actor, push);
  // An edge or a triangle that is too close adds some of that to its push.
  const float overlap =
      push.indirect ? std::max(depth - dot(side.move - carried, push.normal), 0.0F) / prop_escape : push.overlap;
  // A cloth is too soft to bear much friction. Past that its support goes along with it, or it would thrash.
  const Vec3 pull = square_to(own - carried, push.normal);
  const Vec3 excess = pull * std::max(1 - most_pull * actor.data().spacings[push.slot] / (length(pull) + 1e-30F), 0.0F);
  // Friction settles its move once in a substep. After that the body rubs on it as it is.
  const bool settled = held || actor.support_moves[push.slot].w > 0;
  const bool is_first = !settled && std::exchange(actor.claims[push.slot], pinched) != pinched;
  const Prop::Side support = {.move = settled ? own : carried + excess,
                              .friction = held ? push.friction : actor.supports[push.slot].w - 1};
  const float pressed = held ? depth : std::min(depth, undone);
  props_.push_back({{side, support},
                    push.normal,
                    push.overlap > 0 ? no_gap : pressed,
                    own,
                    is_first ? position.w : 0,
                    escape_from(actor, push, overlap)});
  pinches_.push_back({&actor, &push, nullptr});
}

// The second body has undone the first's push. What is left of the two is a blow.
void Coupling::add_squeeze(Actor& actor, Blow& first, const Push& second) {
  const Push& push = *first.push;
  Float4& position = actor.positions[push.slot];
  const Vec3 both = first.given + second.move;
  position.set_xyz(position.xyz() - square_to(both, push.normal));
  const float depth = std::min(dot(first.given, push.normal), -dot(second.move, push.normal));
  props_.push_back({{side_of(actor, push), side_of(actor, second)},
                    push.normal,
                    depth,
                    (position - actor.previous[push.slot]).xyz(),
                    position.w,
                    escape_from(actor, push, push.overlap)});
  pinches_.push_back({&actor, &push, second.body});
  actor.claims[push.slot] = pinched;
  first.given = first.move = {};
  const float left = dot(both, push.normal);
  add_blow(actor, left > 0 ? push : second, push.normal * left, false);
}

void Coupling::add(Actor& actor, const Push& push) {
  if (!std::exchange(tallies_[push.body->slot].touched, true)) touched_.push_back(push.body);
  const Float4 position = actor.positions[push.slot];
  const Float4 support = actor.supports[push.slot];
  // Layers of cloth undo a push only in the next substep, but they do undo it.
  const float undone = actor.support_moves[push.slot].w == through_cloth
                           ? no_gap
                           : dot(push.left_at - position.xyz(), push.normal) * push.leverage;
  if (position.w == 0 ||
      (support.w > 0 && (undone > 0 || push.overlap > 0) && dot(support.xyz(), push.normal) < pinching))
    return add_prop(actor, push, undone);
  std::uint32_t& claim = actor.claims[push.slot];
  if (claim != 0 && claim != pinched) {
    Blow& other = blows_[claim - 1];
    const float alike = dot(other.normal, push.normal);
    if (other.push->body == push.body && alike > -pinching) return merge(other, push);
    if (other.push->body != push.body && alike < pinching && !push.indirect && !other.lacks_friction)
      return add_squeeze(actor, other, push);
  }
  const std::size_t count = blows_.size();
  add_blow(actor, push, push.move, push.stuck && claim == 0 && dot(push.move, push.normal) > 0);
  if (blows_.size() == count) return;
  if (claim != 0) blows_.back().lacks_friction = false;
  if (claim != pinched) claim = static_cast<std::uint32_t>(blows_.size());
}

void Coupling::report(const StepContext& context, Actor& actor, Body& body, Vec3 on_actor, DVec3 point) {
  const DVec3 impulse = widen(on_actor) / double{context.substep};
  const double weight = length(widen(on_actor));
  if (!(weight > 0)) return;
  if (actor.report_contacts) note_touch(actor.touches, {{}, body.id}, impulse, point, weight);
  if (body.report_contacts) note_touch(body.touches, {actor.id}, -impulse, point, weight / double{context.substep});
}

// A prop would press a light body into whatever that stands on, so two that have a contact of their own use it.
void Coupling::hold_bodies_apart(const StepContext& context, BodyGroup& group) {
  const bool grips = !std::exchange(has_gripped_, true);
  for (std::size_t first = 0; first < props_.size(); ++first) {
    const auto [actor, push, support] = pinches_[first];
    if (support == nullptr || props_[first].is_borne) continue;
    const float thickness = (2 - body_slop) * actor->contact_radii()[push->slot];
    const std::optional<float> load = group.hold_apart(context, *push->body, *support, thickness);
    if (!load) continue;
    const auto is_alike = [&](const Pinch& pinch) {
      return pinch.push->body == pinches_[first].push->body && pinch.support == pinches_[first].support;
    };
    const auto count = static_cast<float>(std::ranges::count_if(pinches_, is_alike));
    for (std::size_t i = first; i < props_.size(); ++i) {
      if (!is_alike(pinches_[i])) continue;
      auto& [a, b] = props_[i].sides;
      a.move = b.move = (a.move + b.move) / 2;
      props_[i].is_borne = true;
      props_[i].load = grips ? std::max(*load, 0.0F) / count : 0;
    }
  }
}

void Coupling::move_particles(const StepContext& context, bool last) {
  // A move that only velocity may see is taken from where the particle came from.
  const auto move = [](Actor& actor, std::uint32_t slot, Vec3 by, bool unseen) {
    actor.claims[slot] = 0;
    if (!is_finite(by)) return;
    Float4& changed = unseen ? actor.previous[slot] : actor.positions[slot];
    changed = changed + with_w(unseen ? -by : by, 0);
  };
  for (const Blow& blow : blows_) {
    Actor& actor = *blow.actor;
    const Push& push = *blow.push;
    move(actor, push.slot, blow.kept - blow.given, last || tallies_[push.body->slot].is_held);
    if (actor.report_contacts || push.body->report_contacts)
      report(context, actor, *push.body, blow.kept / actor.positions[push.slot].w, actor.origin + widen(push.point));
  }
  for (std::size_t i = 0; i < props_.size(); ++i) {
    const Prop& prop = props_[i];
    const auto [actor, push, support] = pinches_[i];
    move(*actor, push->slot, prop.drag(), last);
    if (prop.load > 0) actor->support_moves[push->slot].w = 1;
    const DVec3 point = actor->origin + widen(push->point);
    report(context, *actor, *push->body, prop.normal * prop.load - prop.sides[0].grip, point);
    if (support != nullptr) report(context, *actor, *support, prop.normal * -prop.load - prop.sides[1].grip, point);
  }
}

bool Coupling::answer(const StepContext& context, Island& island, bool last) {
  BodySlots& slots = island.group.slots;
  for (const auto [actor, tile] : island.tiles) {
    for (const Push& push : actor->contacts[tile].pushes) add(*actor, push);
  }
  if (touched_.empty()) return false;
  settle_blows(context, slots);
  for (const Body* body : touched_) {
    Tally& tally = tallies_[body->slot];
    tally.inverse_inertia = body->inverse_inertia(slots.rotation(body->slot));
    tally.is_held = island.is_chained && island.chain->has_joints_of(*body);
    if (tally.is_held) tally.unseen = tally.move;
  }

  hold_bodies_apart(context, island.group);
  solve_props(props_);
  move_particles(context, last);
  for (Body* body : touched_) {
    const Screw move = tallies_[body->slot].move;
    const Screw unseen = tallies_[body->slot].unseen;
    tallies_[body->slot] = {};
    const Pose shown = body->next;
    // A cloth that has blown up is put back at the end of the step, and must not take the body with it.
    if (!is_finite(move.linear) || !is_finite(move.angular)) continue;
    shove(context, slots, *body, move + unseen * -1);
    slots.add_velocity(body->slot, body->unlocked(unseen) * (1 / context.substep));
    if (last) body->next = shown;
  }
  for (const auto [actor, tile] : island.tiles) actor->contacts[tile].pushes.clear();
  touched_.clear();
  props_.clear();
  pinches_.clear();
  blows_.clear();
  return true;
}

}  // namespace supple
