// The public solver: posing a skin.
#include "skins.h"

#include "float_mode.h"
#include "influences.h"
#include "pose.h"
#include "resizing.h"
#include "solver_state.h"
#include "spelling.h"

namespace supple {
namespace {

Status check_skin(const Simulation& world, ActorId id, const Pose& root) {
  const Actor* actor = world.actors.find(id);
  if (actor == nullptr) return no_actor(world, id, "have a skin");
  if (!actor->skin) return invalid("this actor has no skin; list skin under its blueprint's constraints", "actor");
  return validate(root);
}

// Poses are those of the character as the actor was cooked for it.
Resizing size_of(const Actor& actor) { return {actor.data().instance_scale, actor.data().mirrored}; }

// One that rests takes only the root.
bool sleeps_through(Actor& actor, const Pose& root, double time) {
  if (actor.state.resting) actor.skin->rested_root = {normalized(root), time};
  return actor.state.resting;
}

// `fill(wanted)` writes the points and normals.
template <class Fill>
Status take_pose(Solver& solver, Simulation& world, Actor& actor, const Pose& root, Fill&& fill) {
  Skin& skin = *actor.skin;
  const SkinSettings& settings =
      actor.constraints().skin ? *actor.constraints().skin : *actor.data().properties.constraints.skin;
  const bool first = !skin.posed;
  const float distance =
      settings.teleport_distance + (actor.frame ? vehicle_stride(actor.frame->pose, actor.frame->target) : 0);
  const std::optional<Pose> from =
      teleported_from(skin.root_before, skin.wanted.root, root, distance, settings.teleport_angle);
  // One that comes back from a rest starts where its wearer was in the last frame, as the wearer's capsules do.
  const auto rested = std::exchange(skin.rested_root, {});
  const bool is_in_stride =
      rested &&
      world.time() - rested->second <= 1.01 * world.last_frame.seconds + 1.0 / double{world.settings().rate} &&
      !teleported_from(rested->first, rested->first, root, distance, settings.teleport_angle);
  if (from && !first) SUPPLE_TRY(carry_to_pose(solver, world, actor.id, root));
  if (first) world.recall(actor);
  fill(skin.wanted);
  accept_pose(actor, root, is_in_stride ? std::optional(rested->first) : std::nullopt);
  if (first) world.disturb(actor);
  if (actor.rejoining) world.relist_tended();
  return {};
}

}  // namespace

Status carry_to_pose(Solver& solver, Simulation& world, ActorId actor, const Pose& root) {
  const Skin& skin = *world.actors.find(actor)->skin;
  const Pose before = skin.wanted.root;
  const Pose last = carried(before, carried(before, skin.root_before, before), root);
  SUPPLE_TRY(solver.teleport(actor, before, last));
  // One that is posed twice before a frame has only its last stride stretched.
  if (!world.leaps.empty() && world.leaps.back().thing.actor == actor) world.leaps.pop_back();
  world.leaps.push_back({{actor}, narrow(root.position - last.position), world.last_frame.seconds});
  return {};
}

Status Solver::pose_skin(ActorId actor, const Pose& root, std::span<const Transform> joints) {
  const FloatMode mode;
  Actor* found = state_->actors.find(actor);
  SUPPLE_TRY(check_skin(*state_, actor, root));
  const SkinLayout& layout = found->data().skin;
  if (layout.influences.empty())
    return invalid("this actor has no weights; give its blueprint a wearer, or pass skinned positions", "actor");
  SUPPLE_TRY(check_joints(joints, layout.joints.size()));
  if (sleeps_through(*found, root, time())) return {};
  const Transform turn = Transform::of({}, normalized(root.rotation));
  const Resizing size = size_of(*found);
  std::vector<Float4>& rows = found->skin->rows;
  rows.resize(3 * layout.joints.size());
  for (std::size_t joint = 0; joint < layout.joints.size(); ++joint)
    put_rows(turn * (size.is_identity() ? joints[joint] : size.matrix(joints[joint])), &rows[3 * joint]);
  return take_pose(*this, *state_, *found, normalized(root), [&](SkinPose& pose) {
    state_->kernels.soft.blend(layout.blends,
                               {rows.data(), pose.points.size(), nullptr, pose.points.data(), pose.normals.data()});
  });
}

Status Solver::pose_skin(ActorId actor, const Pose& root, std::span<const Vec3> positions,
                         std::span<const Vec3> normals) {
  const FloatMode mode;
  Actor* found = state_->actors.find(actor);
  SUPPLE_TRY(check_skin(*state_, actor, root));
  const std::size_t count = found->data().first_form().size();
  const bool needs_normals = found->constraints().skin && found->constraints().skin->backstop;
  if (positions.size() != count || (normals.size() != count && (needs_normals || !normals.empty()))) {
    return invalid(std::string(needs_normals ? "give a position and a normal" : "give a position") +
                       " for each of the " + counted(count, "particle", "particles"),
                   "positions");
  }
  for (const auto vectors : {positions, normals}) {
    for (const Vec3 v : vectors) {
      if (!(double{dot(v, v)} <= size_limit * size_limit))
        return invalid("a position or a normal is not finite, or is far too large", "positions");
    }
  }
  if (sleeps_through(*found, root, time())) return {};
  const Resizing size = size_of(*found);
  const Pose place = normalized(root);
  return take_pose(*this, *state_, *found, place, [&](SkinPose& pose) {
    for (std::size_t slot = 0; slot < pose.points.size(); ++slot) {
      const std::uint32_t particle = found->data().skin.particles[slot];
      pose.points[slot] = with_w(place.rotation * size.point(positions[particle]), 0);
      if (!normals.empty())
        pose.normals[slot] = with_w(place.rotation * size.direction(normalized(normals[particle])), 0);
    }
  });
}

Status Solver::reset(ActorId actor) {
  const FloatMode mode;
  Actor* found = state_->actors.find(actor);
  if (found != nullptr && !found->skin)
    return invalid("only a garment has a pose to be reset to; to start another actor afresh, add it again", "actor");
  SUPPLE_TRY(check_skin(*state_, actor, {}));
  if (!follows_skin(*found)) return {};
  state_->recall(*found);
  reset_to_skin(*found);
  found->skin->rested_root.reset();
  state_->disturb(*found);
  return {};
}

}  // namespace supple
