// The kernels of rigid bodies, and `fill_table`, which lists them for one number type.
// It has no guard, since it is included once for each instruction set.
HWY_BEFORE_NAMESPACE();
#define SUPPLE_KERNELS
#include "body_motion.h"

// These use what is above them.
#include "body_contact.h"
#include "joint_rows.h"
#undef SUPPLE_KERNELS

namespace supple::HWY_NAMESPACE {

template <BodyPhase Pass, class R, class Block>
HWY_NOINLINE void run_stage(std::span<Block> blocks, const BodyArrays bodies,
                            const typename Kernel<Block>::Terms terms) {
  for (Block& block : blocks) {
    if constexpr (Pass == BodyPhase::bounce) {
      if (!block.bounces) continue;
    }
    for (std::uint32_t lane = 0; lane < block.bodies.count; lane += Lanes<R>::count) {
      Kernel<Block>::template apply<Pass, R>(block, lane, bodies, terms);
    }
  }
}

/// The driver for constraints between bodies.
template <class R, class Block>
void run_blocks(BodyPhase stage, std::span<Block> blocks, const BodyArrays& bodies,
                const typename Kernel<Block>::Terms& terms) {
  if (stage == BodyPhase::warm_start) run_stage<BodyPhase::warm_start, R>(blocks, bodies, terms);
  if (stage == BodyPhase::solve) run_stage<BodyPhase::solve, R>(blocks, bodies, terms);
  if (stage == BodyPhase::relax) run_stage<BodyPhase::relax, R>(blocks, bodies, terms);
  if constexpr (std::is_base_of_v<ContactRows, Block>) {
    if (stage == BodyPhase::bounce) run_stage<BodyPhase::bounce, R>(blocks, bodies, terms);
  }
}

}  // namespace supple::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

namespace supple::HWY_NAMESPACE {

template <class R>
void fill_table(BodyKernels& kernels) {
  kernels = {for_each_particle<AccelerateBodies, R>, for_each_particle<MoveBodies, R>,
             for_each_particle<WatchBodies, R>,      run_blocks<R, BallContacts>,
             run_blocks<R, PatchContacts>,           run_blocks<R, JointRows>};
}

}  // namespace supple::HWY_NAMESPACE
