#include "supple/figure.h"

#include "float_mode.h"
#include "influences.h"
#include "matrix.h"
#include "pose.h"
#include "strand_frames.h"
#include "validation.h"

namespace supple {
namespace {

// A capsule takes its joint's turn, and none of its scale.
Pose limb_pose(const Transform& joint, const Pose& rest) {
  const DVec3 y = normalized(widen(joint.direction(rest.rotation * Vec3{0, 1, 0})), {0, 1, 0});
  const DVec3 z = normalized(cross(widen(joint.direction(rest.rotation * Vec3{1, 0, 0})), y), perpendicular(y));
  return {widen(joint.point(narrow(rest.position))), rotation_of({{cross(y, z), y, z}})};
}

}  // namespace

Result<Figure> Figure::add(Solver& solver, std::span<const JointCapsule> capsules, const ColliderDefinition& like) {
  const FloatMode mode;
  SUPPLE_TRY(validate(like.pose));
  SUPPLE_TRY(validate(like.material));
  Figure figure;
  figure.memory_.aggregate = solver.add_aggregate();
  for (const auto& [joint, a, b, radius] : capsules) {
    const Result<Shape> shape = length(b - a) < 1e-5F ? Shape::sphere(radius) : Shape::capsule(radius, length(b - a));
    const Pose rest = {widen(a + b) / 2, swing_between({0, 1, 0}, normalized(b - a, {0, 1, 0}))};
    const Result<ColliderId> added =
        shape ? solver.add_collider({like.pose * rest, like.material, *shape, like.filter, like.trigger},
                                    figure.memory_.aggregate)
              : shape.error();
    if (!added) {
      figure.remove(solver);
      return added.error();
    }
    figure.memory_.limbs.push_back({joint, rest});
    figure.memory_.colliders.push_back(*added);
  }
  return figure;
}

Status Figure::pose(Solver& solver, const Pose& root, std::span<const Transform> joints) {
  const FloatMode mode;
  SUPPLE_TRY(validate(root));
  std::size_t needed = 0;
  for (const Memory::Limb& limb : memory_.limbs) needed = std::max(needed, std::size_t{limb.joint} + 1);
  SUPPLE_TRY(check_joints(joints, needed));
  std::erase_if(memory_.worn, [&](ActorId actor) { return !solver.actor_state(actor); });

  const Pose next = normalized(root);
  const bool first = !std::exchange(memory_.posed, true);
  const std::optional<Pose> from =
      first ? std::nullopt
            : teleported_from(memory_.roots[0], memory_.roots[1], next, teleport_distance, teleport_angle);
  const Pose last = first ? next : from ? carried(memory_.roots[1], *from, next) : memory_.roots[1];
  for (std::size_t i = 0; i < std::min(memory_.limbs.size(), memory_.colliders.size()); ++i) {
    const Pose wanted = next * limb_pose(joints[memory_.limbs[i].joint], memory_.limbs[i].rest);
    if (first || from) {
      const Result<Pose> now = solver.collider_pose(memory_.colliders[i], Moment::latest);
      SUPPLE_TRY(now);
      SUPPLE_TRY(solver.teleport_collider(memory_.colliders[i], first ? wanted : carried(*now, *from, next)));
    }
    SUPPLE_TRY(solver.move_collider(memory_.colliders[i], wanted));
  }
  Status status;
  for (const ActorId actor : memory_.worn) {
    if (from) SUPPLE_TRY(solver.teleport(actor, memory_.roots[1], last));
    if (Status posed = solver.pose_skin(actor, next, joints); status) status = std::move(posed);
  }
  memory_.roots = {last, next};
  return status;
}

void Figure::remove(Solver& solver) const { static_cast<void>(solver.remove_aggregate(memory_.aggregate)); }

}  // namespace supple
