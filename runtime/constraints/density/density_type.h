// Keeps a fluid's volume. Its pool solves it, in fluid/, and so no actor takes part.
#pragma once

#include "constraint_type.h"

namespace supple {

struct DensityType : ConstraintDefaults<DensityType> {
  static constexpr ConstraintType type = ConstraintType::density;
  static constexpr StepPart part = StepPart::fluid;
  static constexpr auto settings = Member("density", 0x72b9059b, &Constraints::density);
  static constexpr Capabilities capabilities = {.gpu = true};

  SUPPLE_VALUE(DensitySettings, (compliance, 0x0faa4b2a));

  static bool select(const StepContext& /*context*/, Actor& /*actor*/, TypeMask /*types*/) { return false; }
  static void prepare(const StepContext& /*context*/, Actor& /*actor*/) {}
  static void resize(DensitySettings& /*own*/, const Rescaling& /*by*/) {}
};

}  // namespace supple
