// The public solver: adding, changing and reading actors.
#include "changed_properties.h"
#include "fluids.h"
#include "pose.h"
#include "solver_state.h"
#include "strand_edits.h"
#include "strand_frames.h"
#include "supple/geometry/bounds.h"

namespace supple {
namespace {

bool is_paused_by_game(const Actor& actor) { return actor.is_halted() && !actor.state.resting; }

Result<std::uint32_t> slot_of(const Actor* actor, std::uint32_t particle) {
  if (actor == nullptr) return stale("actor");
  SUPPLE_TRY(check_particle(*actor, particle));
  return actor->data().slot_of_particle[particle];
}

// For a strand, whose positions have been read.
void read_strand(const Actor& actor, float back, ParticlePositions& out) {
  const std::vector<Link>& links = actor.data().links;
  for (std::size_t slot = 0; slot < links.size(); ++slot)
    out.strand[slot] = {links[slot].from, links[slot].u, links[slot].length, {}, actor.radii[slot], links[slot].color};
  frames_of(actor, out.offsets, back, out.strand);
}

}  // namespace

Result<ActorId> Solver::add_actor(const Cooked& cooked, const ActorDefinition& definition) {
  SUPPLE_TRY(validate(definition.pose));
  SUPPLE_TRY(validate(velocity_field, definition.velocity));
  SUPPLE_TRY(validate(wind_scale_field, definition.wind_scale));
  if (cooked.type() == ActorType::fluid) return add_fluid(*state_, cooked, definition);
  const ActorId id = state_->actors.add(Actor(cooked, definition));
  Actor& added = *state_->actors.find(id);
  added.id = id;
  state_->finder.add(added);
  if (added.skin) state_->skinned.push_back(&added);
  return id;
}

Status Solver::remove_actor(ActorId actor) {
  if (Fluid* fluid = state_->fluids.find(actor)) {
    remove_fluid(*state_, *fluid);
    return {};
  }
  Actor* found = state_->actors.find(actor);
  if (found == nullptr) return stale("actor");
  if (state_->offload) state_->offload->forget(found);
  while (!found->stitch_batches.empty())
    SUPPLE_TRY(unstitch(state_->stitch_batches.id_at(found->stitch_batches.back()->index)));
  std::vector<Attachment*> attachments = std::exchange(found->attachments, {});
  if (found->has_let_go) {
    attachments.clear();
    state_->attachments.for_each([&](AttachmentId /*id*/, Attachment& attachment) {
      if (attachment.actor == found) attachments.push_back(&attachment);
    });
  }
  std::ranges::sort(attachments, {}, &Attachment::handle_index);
  for (const Attachment* attachment : attachments)
    SUPPLE_TRY(detach(state_->attachments.id_at(attachment->handle_index)));
  state_->finder.remove(*found);
  if (found->skin) std::erase(state_->skinned, found);
  state_->actors.remove(actor);
  state_->relist_tended();
  return {};
}

Status Solver::set_paused(ActorId actor, bool paused) {
  if (Fluid* fluid = state_->fluids.find(actor)) {
    if ((fluid->paused && !fluid->resting) == paused) return {};
    fluid->resting = false;
    state_->rehouse(*fluid, fluid->filter, paused);
    return {};
  }
  Actor* found = state_->actors.find(actor);
  if (found == nullptr) return stale("actor");
  if (is_paused_by_game(*found) == paused) return {};
  found->state.resting = false;
  state_->halt(*found, paused);
  return {};
}

Status Solver::teleport(ActorId actor, const Pose& from, const Pose& to) {
  SUPPLE_TRY(validate(from));
  SUPPLE_TRY(validate(to));
  if (Fluid* fluid = state_->fluids.find(actor)) {
    state_->rehouse(*fluid, fluid->filter, fluid->paused, from, to);
    return {};
  }
  Actor* found = state_->actors.find(actor);
  if (found == nullptr) return stale("actor");
  state_->recall(*found);
  found->carry(from, to);
  for (Attachment* attachment : found->attachments) {
    attachment->pose = carried(attachment->pose, from, to);
    attachment->target = carried(attachment->target, from, to);
    if (attachment->left_at) attachment->left_at = carried(*attachment->left_at, from, to);
  }
  state_->disturb(*found);
  return {};
}

Status Solver::set_properties(ActorId actor, const ActorProperties& properties) {
  if (Fluid* fluid = state_->fluids.find(actor)) return set_fluid_properties(*state_, *fluid, properties);
  Actor* found = state_->actors.find(actor);
  if (found == nullptr) return stale("actor");
  SUPPLE_TRY(validate_changed_properties(found->data(), properties));
  state_->recall(*found);
  found->set_properties(properties);
  state_->disturb(*found);
  return {};
}

Status Solver::set_filter(ActorId actor, Filter filter) {
  if (Fluid* fluid = state_->fluids.find(actor)) {
    state_->rehouse(*fluid, filter, fluid->paused);
    return {};
  }
  Actor* found = state_->actors.find(actor);
  if (found == nullptr) return stale("actor");
  state_->disturb(*found);
  found->filter = filter;
  ++found->revision;
  return {};
}

Result<Filter> Solver::filter(ActorId actor) const {
  if (const Fluid* fluid = state_->fluids.find(actor)) return fluid->filter;
  const Actor* found = state_->actors.find(actor);
  if (found == nullptr) return stale("actor");
  return found->filter;
}

Result<ActorProperties> Solver::properties(ActorId actor) const {
  if (const Fluid* fluid = state_->fluids.find(actor)) return fluid->actor_properties();
  const Actor* found = state_->actors.find(actor);
  if (found == nullptr) return stale("actor");
  return found->properties;
}

Result<ActorState> Solver::actor_state(ActorId actor) const {
  if (const Fluid* fluid = state_->fluids.find(actor))
    return ActorState{fluid->paused && !fluid->resting, fluid->pool->asleep, fluid->recoveries, fluid->culled,
                      fluid->resting};
  const Actor* found = state_->actors.find(actor);
  if (found == nullptr) return stale("actor");
  ActorState state = found->state;
  state.paused = is_paused_by_game(*found);
  return state;
}

Result<Cooked> Solver::cooked(ActorId actor) const {
  if (const Fluid* fluid = state_->fluids.find(actor)) return *fluid->cooked;
  const Actor* found = state_->actors.find(actor);
  if (found == nullptr) return stale("actor");
  return found->data().source.value_or(found->cooked);
}

Status Solver::add_velocity(ActorId actor, Vec3 change) {
  SUPPLE_TRY(validate(velocity_field, change));
  if (Fluid* fluid = state_->fluids.find(actor)) {
    push_fluid(*state_, *fluid, change);
    return {};
  }
  Actor* found = state_->actors.find(actor);
  if (found == nullptr) return stale("actor");
  state_->recall(*found);
  for (std::size_t slot = 0; slot < found->velocities.size(); ++slot) {
    if (found->holds[slot] == 0) found->velocities[slot] = found->velocities[slot] + with_w(change, 0);
  }
  found->expect_speed(change);
  found->wake();
  return {};
}

Result<Particle> Solver::particle(ActorId actor, std::uint32_t particle) const {
  if (const Fluid* fluid = state_->fluids.find(actor)) return fluid_particle(*fluid, particle);
  const Actor* found = state_->actors.find(actor);
  const Result<std::uint32_t> slot = slot_of(found, particle);
  SUPPLE_TRY(slot);
  return Particle{found->world_position(*slot), found->velocities[*slot].xyz(), found->positions[*slot].w,
                  found->radii[*slot]};
}

Status Solver::set_particle(ActorId actor, std::uint32_t particle, DVec3 position, Vec3 velocity) {
  if (Fluid* fluid = state_->fluids.find(actor))
    return set_fluid_particle(*state_, *fluid, particle, position, velocity);
  Actor* found = state_->actors.find(actor);
  if (found != nullptr) state_->recall(*found);
  const Result<std::uint32_t> slot = slot_of(found, particle);
  SUPPLE_TRY(slot);
  SUPPLE_TRY(validate({"position", -size_limit, size_limit, "m from the rest of the actor"}, position - found->origin));
  SUPPLE_TRY(validate(velocity_field, velocity));
  const Vec3 local = narrow(position - found->origin);
  found->positions[*slot].set_xyz(local);
  found->starts[*slot].set_xyz(local);
  found->velocities[*slot].set_xyz(velocity);
  found->bounds = merged(found->bounds, local);
  found->expect_speed(velocity);
  ++found->revision;
  state_->disturb(*found);
  return {};
}

Status Solver::read_positions(ActorId actor, ParticlePositions& out, Moment moment) const {
  if (const Fluid* fluid = state_->fluids.find(actor)) {
    read_fluid(*fluid, moment == Moment::drawn && !fluid->paused ? 1 - state_->drawn_share : 0, out);
    return {};
  }
  Actor* found = state_->actors.find(actor);
  if (found == nullptr) return stale("actor");
  const CookedData& data = found->data();
  const bool carried = moment == Moment::drawn && (found->state.resting || found->rejoining) && !follows_skin(*found);
  const bool drawn = moment == Moment::drawn && !found->state.paused && !carried;
  const float back = drawn ? 1 - state_->drawn_share : 0;
  out.origin = found->origin;
  out.offsets.resize(data.size());
  out.fluid.clear();
  out.foam.clear();
  out.spacing = 0;
  out.type = data.type;
  out.strand.resize(data.links.size());
  out.torn = data.source && !data.is_strand() ? std::optional(found->cooked) : std::nullopt;
  out.orientations.resize(found->softbody ? data.size() : 0);
  for (std::size_t particle = 0; particle < out.orientations.size(); ++particle) {
    const std::uint32_t slot = data.slot_of_particle[particle];
    out.orientations[particle] = as_quat(found->softbody->orientations[slot]);
    if (back != 0)
      out.orientations[particle] =
          extrapolated(as_quat(found->softbody->start_orientations[slot]), out.orientations[particle], 1 - back);
  }
  const bool on_skin = found->skin && found->skin->posed && !found->skin->paused_by_game &&
                       (moment == Moment::drawn || found->state.paused);
  DrawnTime time = state_->drawn_time();
  if (moment == Moment::latest) time.share = 1;
  if (on_skin) draw_on_skin(*found, time, out);
  for (std::uint32_t particle = 0; !on_skin && particle < data.size(); ++particle) {
    const std::uint32_t slot = data.slot_of_particle[particle];
    const Vec3 end = found->positions[slot].xyz();
    out.offsets[particle] = end + (found->starts[slot].xyz() - end) * back;
  }
  for (const Attachment* attachment : found->attachments) {
    const Pose frame = state_->drawn_pose(*attachment);
    for (std::size_t i = 0; drawn && attachment->exact && i < attachment->slots.size(); ++i) {
      out.offsets[data.particle_in_slot[attachment->slots[i]]] =
          attachment->place(i, frame) + narrow(found->origin - out.origin);
    }
  }
  if (found->strand) read_strand(*found, back, out);
  if (carried) state_->draw_carried(*found, out);
  return {};
}

}  // namespace supple
