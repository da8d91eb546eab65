// The joints of a group of bodies, in the form that kernels solve.
#pragma once

#include "coloured_blocks.h"
#include "joint.h"
#include "step_context.h"

namespace supple {

class JointBlocks {
 public:
  void fill(const StepContext& context, std::span<Joint* const> joints, BodySlots& slots);
  void run(const StepContext& context, BodyPhase stage, BodySlots& slots, WorkerGroup* workers);
  /// Gives each joint what it carried, and breaks it if that was too much.
  void finish(const StepContext& context, BodySlots& slots);

 private:
  struct Entry {
    Joint* joint;
    Lane lane;
    JointLimits limits;
  };

  ColouredBlocks<JointRows> blocks_;
  std::vector<Entry> entries_;
};

}  // namespace supple
