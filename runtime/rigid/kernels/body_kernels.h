// The kernels of rigid bodies, as compiled for one instruction set.
#pragma once

#include <span>
#include <string_view>
#include <tuple>

#include "body_contact.h"
#include "joint_rows.h"

namespace supple {

template <class Block, class Terms>
using BodyKernel = void (*)(BodyPhase, std::span<Block>, const BodyArrays&, const Terms&);

struct BodyKernels {
  void (*accelerate)(const AccelerateBodies&, SlotRange);
  void (*move)(const MoveBodies&, SlotRange);
  void (*watch)(const WatchBodies&, SlotRange);
  BodyKernel<BallContacts, BodyContactTerms> balls;
  BodyKernel<PatchContacts, BodyContactTerms> patches;
  BodyKernel<JointRows, JointTerms> joints;
};

BodyKernels body_kernels(std::string_view isa);

}  // namespace supple
