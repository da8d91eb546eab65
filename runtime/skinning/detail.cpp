#include "detail.h"

#include "pose.h"

namespace supple {
namespace {

using SkinLevel = Skin::Level;

SkinLevel wanted_level(const Actor& actor) {
  if (!actor.attachments.empty() || !actor.stitch_batches.empty()) return SkinLevel::simulated;
  return !actor.detail.simulated     ? SkinLevel::plain
         : actor.detail.interval > 1 ? SkinLevel::paced
                                     : SkinLevel::simulated;
}

float eased(float share) { return share * share * (3 - 2 * share); }

// From the skin to a particle, along the world's axes.
Vec3 offset_from(const SkinPose& pose, const Actor& actor, const std::vector<Float4>& positions, std::size_t slot) {
  return positions[slot].xyz() - pose.points[slot].xyz() - narrow(pose.root.position - actor.origin);
}

Vec3 end_offset(const Actor& actor, std::size_t slot) {
  return actor.skin->to.root.rotation.inverse() * offset_from(actor.skin->to, actor, actor.positions, slot);
}

// `change(slot)` is how far what is drawn would jump back.
template <class Change>
void leave_over(Actor& actor, Change&& change) {
  Skin& skin = *actor.skin;
  const float weight = eased(std::exchange(skin.fade_left, 1.0F));
  skin.leftovers.resize(actor.positions.size());
  const float hidden = std::exchange(skin.fading_in, false) ? weight : 0;
  for (std::size_t slot = 0; slot < skin.leftovers.size(); ++slot)
    skin.leftovers[slot] = skin.leftovers[slot] * weight + change(slot) - end_offset(actor, slot) * hidden;
}

void take_level(Actor& actor, SkinLevel level) {
  Skin& skin = *actor.skin;
  if (level == SkinLevel::plain) leave_over(actor, [&](std::size_t slot) { return end_offset(actor, slot); });
  if (skin.level == SkinLevel::plain) {
    // A skinned shape is strained, and buckles as soon as it is simulated.
    leave_over(actor, [](std::size_t /*slot*/) { return Vec3{}; });
    skin.fading_in = true;
  }
  skin.level = level;
  skin.waited = skin.waited_substeps = 0;
  // So that those of a crowd do not all step at once.
  skin.due = 1 + static_cast<int>(actor.id.index % static_cast<std::uint32_t>(actor.detail.interval));
  skin.from = skin.to;
  actor.starts = actor.positions;
  actor.state.paused = skin.paused_by_game || level != SkinLevel::simulated;
  ++actor.revision;
  actor.wake();
}

// How far through its own last step it is drawn. That step is over by the time that the next is taken.
float paced_share(const Skin& skin, const DrawnTime& time) {
  const float waited =
      static_cast<float>(skin.waited) + static_cast<float>(skin.waited_substeps) / static_cast<float>(time.substeps);
  return std::min((waited + time.share * time.step * time.rate) / static_cast<float>(skin.due), 1.0F);
}

}  // namespace

bool keeps_its_turn(const Actor& actor) {
  return actor.skin->level == SkinLevel::simulated && wanted_level(actor) == SkinLevel::simulated &&
         !actor.skin->left_behind;
}

SkinTurn begin_skin_turn(const StepContext& context, Actor& actor, int span) {
  Skin& skin = *actor.skin;
  const float step = context.step;
  const float progress = context.progress_to(std::exchange(skin.late, context.frame.ends));
  skin.fade_left = std::max(skin.fade_left - step / (actor.detail.fade + 1e-9F), 0.0F);
  const SkinLevel wanted = wanted_level(actor);
  SkinTurn turn;
  if (!skin.paused_by_game) {
    turn.jumped = skin.left_behind && (skin.level != SkinLevel::plain || wanted != SkinLevel::plain);
    if (turn.jumped) snap_to_skin(actor, step);
    if (skin.level != wanted && skin.level != SkinLevel::paced) take_level(actor, wanted);
  }
  if (skin.paused_by_game || skin.level != SkinLevel::paced) {
    skin.left_behind = skin.left_behind || skin.level == SkinLevel::plain || (skin.paused_by_game && skin.pending);
    if (actor.frame) advance_frame(context, actor, context.progress_to(actor.frame->late), step);
    advance_skin(actor, progress, step);
    return turn;
  }
  const int whole = context.settings.substeps;
  const int waited = skin.waited * whole + skin.waited_substeps + span;
  const bool is_due = waited >= skin.due * whole;
  skin.waited = is_due ? 0 : waited / whole;
  skin.waited_substeps = is_due ? 0 : waited % whole;
  if (!is_due) return turn;
  turn.span = waited;
  skin.due = actor.detail.interval;
  const float steps = static_cast<float>(waited) / static_cast<float>(span);
  const float share = steps / (steps + 1 / progress - 1);
  advance_frame(context, actor, share, steps * step);
  advance_skin(actor, share, steps * step);
  return turn;
}

void end_skin_turn(Actor& actor) {
  const SkinLevel wanted = wanted_level(actor);
  if (wanted == SkinLevel::paced) return;
  const SkinPose& from = actor.skin->from;
  leave_over(actor, [&](std::size_t slot) {
    return from.root.rotation.inverse() * offset_from(from, actor, actor.starts, slot);
  });
  // Long steps have let it stretch, and short ones snap it back.
  actor.skin->strained = actor.skin->fading_in = true;
  take_level(actor, wanted);
}

void ease_off_skin(const StepContext& context, Actor& actor) {
  actor.starts = actor.positions;
  actor.ease_strain(context.kernels, 100);
  if (actor.skin->fading_in && actor.skin->fade_left > 0) return;
  const Quat back = actor.skin->from.root.rotation.inverse();
  leave_over(actor, [&](std::size_t slot) { return back * (actor.starts[slot] - actor.positions[slot]).xyz(); });
}

void pause_skinned(Actor& actor, bool paused) {
  Skin& skin = *actor.skin;
  skin.paused_by_game = paused;
  // One that was left behind rejoins at the speed between these two.
  if (!skin.left_behind) skin.from = skin.to;
  actor.state.paused = paused || skin.level != SkinLevel::simulated;
}

SkinDrawing::SkinDrawing(const Actor& actor, const DrawnTime& time)
    : skin_(*actor.skin),
      share_(skin_.level == SkinLevel::paced ? paced_share(skin_, time) : time.share),
      fade_(skin_.fade_left > 0
                ? eased(std::clamp(skin_.fade_left + (1 - time.share) * time.step / (actor.detail.fade + 1e-9F), 0.0F,
                                   1.0F))
                : 0),
      early_shift_(narrow(skin_.from.root.position - actor.origin)),
      late_shift_(narrow(skin_.to.root.position - actor.origin)) {
  const Quat& facing = skin_.wanted.root.rotation;
  const Vec3 shown = Vec3{1, 1, 1} * (skin_.fading_in ? 1 - fade_ : 1);
  early = Transform::of({}, facing * skin_.from.root.rotation.inverse(), shown * (1 - share_));
  late = Transform::of({}, facing * skin_.to.root.rotation.inverse(), shown * share_);
}

void draw_on_skin(const Actor& actor, const DrawnTime& time, ParticlePositions& out) {
  const SkinDrawing drawing(actor, time);
  out.origin = actor.skin->wanted.root.position;
  for (std::size_t slot = 0; slot < actor.positions.size(); ++slot)
    out.offsets[actor.data().particle_in_slot[slot]] = drawing.point(slot, actor.positions[slot], actor.starts[slot]);
}

}  // namespace supple
