// Gives running components their assets as they are now.
#include "world_state.h"

namespace supple::plugin {

// With no pin, it goes by its first particle.
Pose World::State::standing_pose(const Component& actor) {
  const Component* const figure = components.find(actor.wearer);
  const Component& root = figure != nullptr ? *figure : actor;
  if (!root.joints.empty()) return root.placed;
  for (const std::uint32_t follower : actor.followers) {
    const Component& other = components.slots[follower];
    const Result<AttachmentState> state = solver->attachment_state(other.parts.attachment);
    const Component* carrier = components.find(other.attachment.collider);
    const Result<Pose> frame =
        carrier != nullptr ? solver->collider_pose(carrier->parts.collider, Moment::latest) : other.placed;
    if (state && !state->broken && frame) return normalized(*frame * other.actor_in_frame);
  }
  ParticlePositions now;
  const Result<Cooked> cooked = solver->cooked(actor.parts.actor);
  if (!solver->read_positions(actor.parts.actor, now, Moment::latest) || cooked->particle_count() == 0)
    return actor.placed;
  const Quat turn = normalized(now.orientations.empty() ? actor.placed.rotation : now.orientations[0]);
  return {now[0] - widen(turn * cooked->rest_position(0)), turn};
}

Status World::State::replace(Component& actor, const Cooked& cooked, bool restarts) {
  SUPPLE_TRY(solver->replace(actor.parts.actor, cooked, standing_pose(actor), restarts));
  actor.drop_appearance();
  ++moment;
  return {};
}

Status World::State::reload(ComponentId component) {
  const FloatMode mode;
  Component& found = *components.find(component);
  if (found.role == Role::prefab) return reload_prefab(component);
  const std::shared_ptr<const AssetVersion> version = found.try_asset();
  const Result<Cooked> cooked = version->cooked(found.scale, found.mirrored);
  SUPPLE_TRY(cooked);
  const Component* const figure = components.find(found.wearer);
  const std::vector<Transform>& joints = (figure != nullptr ? *figure : found).joints;
  if (!joints.empty() && (cooked->joints().empty() || cooked->joints().size() > joints.size()))
    return invalid("it no longer has a skin for the joints that it is posed with", "wearer");
  SUPPLE_TRY(replace(found, *cooked));
  found.version = version;
  return {};
}

}  // namespace supple::plugin
