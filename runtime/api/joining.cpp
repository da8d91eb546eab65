// The public solver: attachments and stitches.
#include <algorithm>

#include "exemptions.h"
#include "float_mode.h"
#include "pose.h"
#include "solver_state.h"
#include "strand_layout.h"

namespace supple {
namespace {

// In rising order, each once.
Result<std::vector<std::uint32_t>> slots_of(const Simulation& world, const Selection& selection) {
  const Actor* actor = world.actors.find(selection.actor);
  if (actor == nullptr) return no_actor(world, selection.actor, "be attached or stitched");
  std::vector<std::uint32_t> chosen = selection.particles;
  for (const std::uint32_t particle : chosen) SUPPLE_TRY(check_particle(*actor, particle));
  if (!selection.group.empty()) {
    const auto group = actor->cooked.group(selection.group);
    SUPPLE_TRY(group);
    chosen.insert(chosen.end(), group->begin(), group->end());
  }
  if (chosen.empty()) return invalid("no particle is selected; name a group or list some", "group");
  for (std::uint32_t& item : chosen) item = actor->data().slot_of_particle[item];
  std::sort(chosen.begin(), chosen.end());
  chosen.erase(std::unique(chosen.begin(), chosen.end()), chosen.end());
  return chosen;
}

}  // namespace

Result<AttachmentId> Solver::attach(const AttachmentDefinition& definition) {
  const FloatMode mode;
  Actor* actor = state_->actors.find(definition.selection.actor);
  auto slots = slots_of(*state_, definition.selection);
  SUPPLE_TRY(slots);
  SUPPLE_TRY(validate(definition.pose));
  SUPPLE_TRY(validate_member(compliance_field, definition.compliance));
  SUPPLE_TRY(validate_member(breaking_force_field, definition.breaking_force));
  if (definition.slides) {
    const std::span<const Link> links = actor->data().links;
    const std::uint32_t slot = slots->front();
    const bool joined = slot < links.size() && links[slot].has_segment() && next_along(links, slot) != no_index;
    SUPPLE_TRY(check_eyelet(actor->data().type, *slots, links.size(), !joined));
  }
  AttachmentDefinition placed = definition;
  if (definition.collider) {
    const Result<Pose> carrier = collider_pose(definition.collider, Moment::latest);
    SUPPLE_TRY(carrier);
    placed.pose = *carrier;
  }
  state_->recall(*actor);
  Attachment attachment(*actor, *std::move(slots), placed, state_->bodies.find(definition.collider));
  if (definition.collider)
    attachment.exempt =
        state_->overlaps.slots(*actor, *state_->colliders.find_single(definition.collider)->definition, time());
  const AttachmentId id = state_->attachments.add(std::move(attachment));
  Attachment& added = *state_->attachments.find(id);
  added.handle_index = id.index;
  added.grip();
  if (actor->is_halted() && added.body == nullptr) added.left_at = added.pose;
  if (actor->state.resting) state_->tend(*actor);
  return id;
}

Status Solver::move_attachment(AttachmentId attachment, const Pose& pose) {
  Attachment* found = state_->attachments.find(attachment);
  if (found == nullptr) return stale("attachment");
  SUPPLE_TRY(validate(pose));
  if (found->collider) return invalid("this attachment follows a collider; move that");
  found->aim_at(normalized(pose));
  return {};
}

Result<AttachmentState> Solver::attachment_state(AttachmentId attachment) const {
  const Attachment* found = state_->attachments.find(attachment);
  if (found == nullptr) return stale("attachment");
  return found->state;
}

Status Solver::detach(AttachmentId attachment) {
  Attachment* found = state_->attachments.find(attachment);
  if (found == nullptr) return stale("attachment");
  if (found->body != nullptr) state_->bodies.wake(*found->body);
  state_->recall(*found->actor);
  found->release();
  state_->attachments.remove(attachment);
  return {};
}

Result<StitchId> Solver::stitch(const StitchDefinition& definition) {
  const std::array actors = {state_->actors.find(definition.a.actor), state_->actors.find(definition.b.actor)};
  const auto first = slots_of(*state_, definition.a);
  const auto second = slots_of(*state_, definition.b);
  SUPPLE_TRY(first);
  SUPPLE_TRY(second);
  SUPPLE_TRY(validate_member(compliance_field, definition.compliance));
  SUPPLE_TRY(validate_member(closing_speed_field, definition.closing_speed));
  for (Actor* actor : actors) state_->recall(*actor);
  StitchBatch stitch_batch(actors, *first, *second, definition);
  if (stitch_batch.empty()) return invalid("a particle cannot be stitched to itself; choose another for b", "b");
  const StitchId id = state_->stitch_batches.add(std::move(stitch_batch));
  state_->stitch_batches.find(id)->index = id.index;
  state_->stitch_batches.find(id)->join();
  for (Actor* actor : actors) {
    if (actor->state.resting) state_->tend(*actor);
  }
  return id;
}

Status Solver::unstitch(StitchId stitch) {
  StitchBatch* found = state_->stitch_batches.find(stitch);
  if (found == nullptr) return stale("stitch");
  for (Actor* actor : found->actors) state_->recall(*actor);
  found->part();
  state_->stitch_batches.remove(stitch);
  return {};
}

}  // namespace supple
