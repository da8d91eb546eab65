#include "actor_shape.h"

#include <algorithm>

#include "part_queries.h"
#include "pose.h"

namespace supple {
namespace {

bool any_part_overlaps(const Part& part, const Pose& part_pose, const ShapeData& shape, const Pose& pose,
                       float margin) {
  return std::any_of(shape.parts.begin(), shape.parts.end(), [&](const Part& other) {
    return overlap(part, other, relative_to(pose * other.pose, part_pose), margin);
  });
}

}  // namespace

void ActorShape::capture(const Actor& actor, bool indexed) {
  TriangleMesh& mesh = solid_->mesh;
  mesh.points.resize(actor.positions.size());
  std::transform(actor.positions.begin(), actor.positions.end(), mesh.points.begin(), [](Float4 p) { return p.xyz(); });
  mesh.triangles = actor.data().triangles;
  mesh.tree = {};
  if (indexed) mesh.index();
  part_.bounds = bounds_of(mesh.points);
  origin_ = actor.origin;
  radius_ = actor.largest_radius;
}

bool ActorShape::overlaps(const ShapeData& shape, const Pose& pose) const {
  return any_part_overlaps(part_, {origin_}, shape, pose, radius_);
}

bool overlap(const ShapeData& a, const Pose& pose_a, const ShapeData& b, const Pose& pose_b) {
  return std::any_of(a.parts.begin(), a.parts.end(),
                     [&](const Part& part) { return any_part_overlaps(part, pose_a * part.pose, b, pose_b, 0); });
}

}  // namespace supple
