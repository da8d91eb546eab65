// The public solver: joints.
#include "float_mode.h"
#include "solver_state.h"

namespace supple {

Result<JointId> Solver::add_joint(const JointDefinition& definition) {
  const FloatMode mode;
  SUPPLE_TRY(validate_joint(definition));
  for (const ColliderId end : {definition.a, definition.b}) {
    if (end) SUPPLE_TRY(collider_pose(end));
  }
  if (definition.a && definition.a == definition.b)
    return invalid("a and b are the same body; join it to another", "b");
  if (state_->bodies.find(definition.a) == nullptr && state_->bodies.find(definition.b) == nullptr)
    return invalid("neither end of the joint has mass, so it could move nothing", "a");
  return state_->bodies.add_joint(definition);
}

Status Solver::set_joint(JointId joint, const JointSettings& settings) {
  Joint* found = state_->bodies.joints.find(joint);
  if (found == nullptr) return stale("joint");
  SUPPLE_TRY(validate_joint(found->type, settings));
  found->settings = settings;
  state_->bodies.wake(*found);
  return {};
}

Result<JointSettings> Solver::joint_settings(JointId joint) const {
  const Joint* found = state_->bodies.joints.find(joint);
  if (found == nullptr) return stale("joint");
  return found->settings;
}

Result<JointState> Solver::joint_state(JointId joint) const {
  const Joint* found = state_->bodies.joints.find(joint);
  if (found == nullptr) return stale("joint");
  return found->state;
}

Status Solver::remove_joint(JointId joint) {
  if (state_->bodies.joints.find(joint) == nullptr) return stale("joint");
  state_->bodies.remove_joint(joint);
  return {};
}

}  // namespace supple
