// The public solver: posing and reading bones.
#include "float_mode.h"
#include "solver_state.h"
#include "spelling.h"
#include "strand_layout.h"

namespace supple {
namespace {

Status check_bones(const Simulation& world, ActorId id) {
  const Actor* actor = world.actors.find(id);
  if (actor == nullptr) return no_actor(world, id, "have bones");
  return actor->data().type == ActorType::bones ? Status() : invalid("this actor has no bones", "actor");
}

// Gives each link the rest shape that it has in the pose. Returns whether that is news.
bool take_rest_shape(std::span<const Pose> joints, std::vector<Link>& links) {
  const auto orientation = [&](std::size_t joint) {
    return normalized(joints[joint].rotation) * links[joint].frame.inverse();
  };
  bool changed = false;
  for (std::size_t joint = 0; joint < links.size(); ++joint) {
    Link& link = links[joint];
    if (!link.has_segment()) continue;
    const Quat parent = orientation(link.from);
    const Quat turn = parent.inverse() * orientation(joint);
    const Vec3 edge =
        blend(parent, orientation(joint), 0.5F).inverse() * narrow(joints[joint].position - joints[link.from].position);
    const std::pair before = {link.wanted_edge, link.wanted_curvature};
    // A bone that an animation has scaled away keeps a little length.
    link.wanted_edge = length(edge) > 1e-4F ? edge : link.direction * 1e-4F;
    link.wanted_curvature = Vec3{turn.x, turn.y, turn.z} * ((turn.w < 0 ? -2.0F : 2.0F) / length(link.wanted_edge));
    changed = changed || before != std::pair(link.wanted_edge, link.wanted_curvature);
  }
  return changed;
}

bool is_attached(const Actor& actor, std::uint32_t slot) {
  return std::ranges::any_of(actor.attachments, [&](const Attachment* attachment) {
    return !attachment->state.broken && std::ranges::binary_search(attachment->slots, slot);
  });
}

}  // namespace

Status Solver::pose_bones(ActorId actor, std::span<const Pose> joints) {
  const FloatMode mode;
  Actor* found = state_->actors.find(actor);
  SUPPLE_TRY(check_bones(*state_, actor));
  if (joints.size() != found->data().size())
    return invalid("give one pose for each of the " + counted(found->data().size(), "joint", "joints"), "joints");
  for (const Pose& joint : joints) {
    SUPPLE_TRY(validate(joint));
    SUPPLE_TRY(
        validate({"position", -size_limit, size_limit, "m from the first joint"}, joint.position - joints[0].position));
  }
  std::vector<Link>& links = found->own_data().links;
  Strand& strand = *found->strand;
  if (take_rest_shape(joints, links)) strand.late = false;
  strand.root_holds.resize(links.size());
  for (std::uint32_t joint = 0; joint < links.size(); ++joint) {
    const Link& link = links[joint];
    if (link.has_segment()) {
      // The same pose again lets it sleep.
      strand.reshaping = strand.reshaping || length(link.wanted_edge - link.direction * link.length) > 1e-6F ||
                         length(link.wanted_curvature - link.steered) * link.length > 1e-5F;
      continue;
    }
    if (!strand.root_holds[joint] && !is_attached(*found, joint))
      strand.root_holds[joint] = *attach(
          {{actor, "", {joint}}, {found->world_position(joint), as_quat(strand.orientations[joint]) * link.frame}});
    if (strand.root_holds[joint]) SUPPLE_TRY(move_attachment(strand.root_holds[joint], joints[joint]));
  }
  if (strand.reshaping) found->wake();
  return {};
}

Status Solver::read_bones(ActorId actor, std::vector<Pose>& joints, Moment moment) const {
  const FloatMode mode;
  const Actor* found = state_->actors.find(actor);
  SUPPLE_TRY(check_bones(*state_, actor));
  ParticlePositions particles;
  SUPPLE_TRY(read_positions(actor, particles, moment));
  const CookedData& data = found->data();
  std::vector<std::uint32_t> children(data.size());
  joints.resize(data.size());
  for (std::uint32_t joint = 0; joint < data.size(); ++joint)
    joints[joint] = {particles[joint], particles.strand[joint].frame};
  for (const auto [parent, child, same] : data.triangles) ++children[parent];
  for (const auto [parent, child, same] : data.triangles) {
    if (children[parent] != 1) continue;
    // The child lies half of its own turn further round than its rest edge.
    const Link& link = data.links[child];
    const Vec3 half = link.steered * (link.length / 2);
    const Quat turn = {half.x, half.y, half.z, std::sqrt(std::max(1 - dot(half, half), 0.0F))};
    Quat& rotation = joints[parent].rotation;
    const Vec3 expected = rotation * data.links[parent].frame.inverse() * blend(Quat{}, turn, 0.5F) * link.direction;
    rotation = normalized(
        swing_between(expected, normalized(particles.offsets[child] - particles.offsets[parent], expected)) * rotation);
  }
  return {};
}

}  // namespace supple
