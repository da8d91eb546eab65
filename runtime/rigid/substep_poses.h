// Where a collider is during a substep.
#pragma once

#include <array>

#include "body.h"
#include "step_context.h"

namespace supple {

/// A collider's poses at the start and the end of a substep, as actors meet it.
inline std::array<Pose, 2> poses_in(const StepContext& context, const FoundCollider& collider, int substep) {
  if (collider.body != nullptr) return {collider.body->seen, collider.body->next};
  return {collider.pose_at(context.share_at(substep)), collider.pose_at(context.share_at(substep + 1))};
}

}  // namespace supple
