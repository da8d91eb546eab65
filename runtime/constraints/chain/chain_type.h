// Hands a strand to the direct solver, which is in strands/chain.
#pragma once

#include "constraint_type.h"

namespace supple {

struct ChainType : ConstraintDefaults<ChainType> {
  static constexpr ConstraintType type = ConstraintType::chain;
  static constexpr StepPart part = StepPart::chain;
  static constexpr auto settings = Member("chain", 0x60b4a3d6, &Constraints::chain);
  static constexpr std::array stages = {Stage::direct};

  SUPPLE_VALUE(ChainSettings, (most_iterations, 0x5187f36f));

  static void schedule(Schedule& schedule);
  static bool select(const StepContext& context, Actor& actor, TypeMask types);
  static void prepare(const StepContext& context, Actor& actor);
  static void resize(ChainSettings& own, const Rescaling& by);
};

}  // namespace supple
