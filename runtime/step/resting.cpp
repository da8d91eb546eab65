// Actors that stand still while what bears them moves on: paused, culled, or at a detail that is not simulated.
#include <algorithm>

#include "bearers.h"
#include "pose.h"
#include "simulation.h"

namespace supple {
namespace {

// A skin that is not simulated has a level of its own, which is drawn on its wearer.
bool wants_rest(const Actor& actor) { return actor.state.culled || (!actor.detail.simulated && !actor.skin); }

// Nothing says where it has gone but what it lies on.
bool is_loose(const Actor& actor) {
  return !actor.frame && !follows_skin(actor) &&
         std::ranges::all_of(actor.attachments, [](const Attachment* attachment) { return attachment->state.broken; });
}

bool needs_tending(const Actor& actor) {
  return actor.frame || actor.rejoining || (wants_rest(actor) && (!actor.state.resting || is_loose(actor)));
}

// Those of the tended that want to rest, but are loose beside a collider that moves in this step. In order of handles.
std::vector<std::uint32_t> find_jostled(const Simulation& world, std::span<Actor* const> tended) {
  std::vector<std::uint32_t> found;
  if (std::ranges::none_of(tended, [](const Actor* actor) { return wants_rest(*actor) && is_loose(*actor); }))
    return found;
  for (const ColliderWorld::Change& change : world.colliders.changes()) {
    if (!change.solid || !(change.travel > 0)) continue;
    const auto note = [&](Actor& actor) {
      if (!wants_rest(actor) || !is_loose(actor) || !actor.filter.meets(change.filter)) return;
      const std::vector<Actor*> group = stitched_group(actor, [](const Actor& /*other*/) { return true; });
      if (!std::ranges::all_of(group, [](const Actor* member) { return is_loose(*member); })) return;
      for (const Actor* member : group) found.push_back(member->id.index);
    };
    world.finder.for_each_in(change.place, note);
  }
  std::ranges::sort(found);
  return found;
}

// How far the group's bearers have gone since it was halted. `pose_of` says where an attachment is now.
template <class PoseOf>
Bearers left_behind(std::span<Actor* const> group, PoseOf&& pose_of, Pose MovingFrame::*frame_pose) {
  Bearers bearers;
  for (const Actor* actor : group) {
    for (const Attachment* attachment : actor->attachments) {
      if (attachment->left_at && !attachment->state.broken)
        bearers.add(attachment->bounds(), *attachment->left_at, pose_of(*attachment));
    }
  }
  for (const Actor* actor : group) {
    if (bearers.empty() && actor->frame && actor->frame->left_at)
      bearers.add(WorldBox::of(actor->bounds, actor->origin), *actor->frame->left_at, (*actor->frame).*frame_pose);
  }
  return bearers;
}

void change_velocity(Actor& actor, Vec3 change) {
  for (Float4& velocity : actor.velocities) velocity = velocity + with_w(change, 0);
  actor.expect_speed(change);
}

// How much faster the group's attachments are about to move than their particles did when it was halted.
Vec3 speed_gained(const StepContext& context, std::span<Actor* const> group) {
  DVec3 sum;
  double count = 0;
  for (const Actor* actor : group) {
    for (const Attachment* attachment : actor->attachments) {
      if (attachment->state.broken || attachment->body != nullptr) continue;
      const Pose next =
          blend(attachment->pose, attachment->target, context.progress_to(attachment->late || attachment->collider));
      for (std::size_t i = 0; i < attachment->slots.size(); ++i, ++count) {
        const Vec3 velocity = (attachment->place(i, next) - attachment->place(i, attachment->pose)) / context.step;
        sum += widen(velocity - actor->velocities[attachment->slots[i]].xyz());
      }
    }
  }
  return count > 0 ? narrow(sum / count) : Vec3{};
}

}  // namespace

void Simulation::halt(Actor& actor, bool halted) {
  recall(actor);
  actor.state.paused = halted;
  if (actor.skin) pause_skinned(actor, halted);
  actor.starts = actor.positions;
  actor.rejoining = !halted;
  if (halted) {
    for (Attachment* attachment : actor.attachments) {
      if (attachment->body == nullptr && !attachment->left_at) attachment->left_at = attachment->pose;
    }
    if (actor.frame && !actor.frame->left_at) actor.frame->left_at = actor.frame->pose;
  }
  disturb(actor);
  relist_tended();
}

void Simulation::disturb(Actor& actor) {
  actor.wake();
  finder.relocate(actor);
  for (const Attachment* attachment : actor.attachments) {
    if (attachment->body != nullptr) bodies.wake(*attachment->body);
  }
  for (const StitchBatch* stitch_batch : actor.stitch_batches) {
    for (Actor* end : stitch_batch->actors) end->wake();
  }
}

void Simulation::tend(Actor& actor) {
  relist_tended();
  if (!actor.state.resting || (wants_rest(actor) && !holds_a_load(actor, false))) return;
  end_rest(actor);
}

void Simulation::end_rest(Actor& actor) {
  for (Actor* member : stitched_group(actor, [](const Actor& other) { return other.state.resting; })) {
    if (!std::exchange(member->state.resting, false)) continue;
    halt(*member, false);
    if (!member->skin || !member->skin->posed || member->skin->left_behind) continue;
    // It has not been posed while it rested.
    member->skin->posed = false;
    member->skin->awaits_pose = true;
  }
}

// What is not seen may still matter to what is. A body is counted while it is near, until the actor is at rest.
bool Simulation::holds_a_load(const Actor& actor, bool or_may_touch) const {
  bool holds = std::ranges::any_of(actor.attachments, [](const Attachment* a) { return a->body != nullptr; });
  for (const StitchBatch* stitch_batch : actor.stitch_batches)
    holds = holds || !std::ranges::all_of(stitch_batch->actors, [](const Actor* end) { return wants_rest(*end); });
  return holds || (or_may_touch && has_body_in(actor.place, actor.filter));
}

bool Simulation::has_body_in(const WorldBox& place, Filter filter) const {
  bool found = false;
  if (bodies.empty()) return found;
  colliders.for_each_body_in(place, [&](const Body& body) { found = found || filter.meets(body.collider->filter); });
  return found;
}

void Simulation::rest_if_it_may(const StepContext& context, Actor& actor) {
  const auto is_free = [&](const Actor* member) { return wants_rest(*member) && !holds_a_load(*member, true); };
  if (actor.is_halted() || !is_free(&actor) || (actor.skin && actor.skin->awaits_pose)) return;
  const std::vector<Actor*> group = stitched_group(actor, [](const Actor& other) { return !other.is_halted(); });
  if (!std::ranges::all_of(group, is_free)) return;
  for (Actor* member : group) {
    halt(*member, true);
    member->state.resting = true;
    if (member->skin && std::exchange(member->skin->pending, false)) {
      // The skin stays with the particles, so that they come back in the same shape about it.
      member->skin->rested_root = {member->skin->wanted.root, time_};
      member->skin->wanted = member->skin->to;
    }
    for (Attachment* attachment : member->attachments) attachment->coast(context);
  }
}

void Simulation::catch_up(Actor& actor) {
  if (!actor.is_halted() && !actor.rejoining) return;
  const auto is_behind = [](const Actor& other) {
    return (other.is_halted() || other.rejoining) && !follows_skin(other);
  };
  if (!is_behind(actor)) return;
  const std::vector<Actor*> group = stitched_group(actor, is_behind);
  const Bearers bearers = left_behind(
      group, [](const Attachment& attachment) { return attachment.pose; }, &MovingFrame::pose);
  if (!bearers.have_moved()) return;
  for (Actor* member : group) {
    bearers.carry(kernels, *member);
    for (Attachment* attachment : member->attachments) {
      if (attachment->left_at) attachment->left_at = attachment->pose;
    }
    if (member->frame && member->frame->left_at) member->frame->left_at = member->frame->pose;
    finder.relocate(*member);
  }
}

void Simulation::rejoin(const StepContext& context, Actor& actor) {
  if (follows_skin(actor)) {
    for (Attachment* attachment : actor.attachments) attachment->left_at.reset();
    if (actor.frame) actor.frame->left_at.reset();
    const Skin& skin = *actor.skin;
    // A skin that was left behind is put back with its speed. Any other gets that when it next moves.
    if (!skin.left_behind && !skin.pending) return;
    actor.rejoining = false;
    relist_tended();
    if (skin.left_behind || skin.held.empty()) return;
    recall(actor);
    const DVec3 move = (skin.wanted.root.position - skin.to.root.position) * double{context.progress_to(skin.late)};
    change_velocity(actor, narrow(move) / context.step - actor.velocities[skin.held[0]].xyz());
    actor.skin->rebased = true;
    return;
  }
  const std::vector<Actor*> group =
      stitched_group(actor, [](const Actor& other) { return other.rejoining && !follows_skin(other); });
  const Bearers bearers = left_behind(
      group, [](const Attachment& attachment) { return attachment.pose; }, &MovingFrame::pose);
  bool moving = bearers.have_moved();
  for (Actor* member : group) {
    if (bearers.have_moved()) bearers.carry(kernels, *member);
    for (const Attachment* attachment : member->attachments) moving = moving || attachment->pose != attachment->target;
  }
  const Vec3 gain = moving ? speed_gained(context, group) : Vec3{};
  for (Actor* member : group) {
    change_velocity(*member, gain);
    for (Attachment* attachment : member->attachments) attachment->left_at.reset();
    if (member->frame && std::exchange(member->frame->left_at, {})) {
      member->frame->boarded = false;
      member->frame->drift = {};
    }
    member->rejoining = false;
    finder.relocate(*member);
  }
  relist_tended();
}

void Simulation::tend_actors(const StepContext& context) {
  if (std::exchange(tended_stale_, false)) {
    tended_.clear();
    actors.for_each([&](ActorId /*id*/, Actor& actor) {
      if (needs_tending(actor)) tended_.push_back(&actor);
    });
  }
  const std::vector<std::uint32_t> jostled = find_jostled(*this, tended_);
  for (Actor* actor : tended_) {
    if (actor->sits_out || (stride_.only_mirrors && actor->is_halted())) continue;
    const bool is_jostled = std::ranges::binary_search(jostled, actor->id.index);
    if (is_jostled && actor->state.resting) end_rest(*actor);
    if (actor->rejoining) rejoin(context, *actor);
    if (wants_rest(*actor) && !is_jostled && !stride_.only_mirrors) rest_if_it_may(context, *actor);
    // A skin takes its frame along in its own steps, which may be longer.
    if (actor->frame && (!actor->skin || actor->state.resting))
      advance_frame(context, *actor, context.progress_to(actor->frame->late), context.step);
  }
}

void Simulation::draw_carried(Actor& actor, ParticlePositions& drawn) const {
  const std::vector<Actor*> group =
      stitched_group(actor, [](const Actor& other) { return other.state.resting || other.rejoining; });
  const Bearers bearers = left_behind(
      group, [&](const Attachment& attachment) { return drawn_pose(attachment); }, &MovingFrame::target);
  if (bearers.have_moved()) bearers.carry(drawn);
}

}  // namespace supple
