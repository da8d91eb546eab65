// Drag and lift. They change velocities as each substep is predicted, by the normals that the step began with.
#pragma once

#include <vector>

#include "aerodynamic.h"
#include "constraint_type.h"

namespace supple {

struct AerodynamicType : ConstraintDefaults<AerodynamicType> {
  static constexpr ConstraintType type = ConstraintType::aerodynamic;
  static constexpr StepPart part = StepPart::aerodynamic;
  static constexpr auto settings = Member("aerodynamic", 0x7bd0a5cd, &Constraints::aerodynamic);
  static constexpr std::array stages = {Stage::air};
  static constexpr Capabilities capabilities = {.bundles = true, .gpu = true};
  static constexpr bool needs_normals = true;

  struct State : Feature<State> {
    std::vector<Float4> air;
    std::vector<Float4> plates;
  };

  SUPPLE_VALUE(AerodynamicSettings, (drag, 0xb88c0d43), (lift, 0xf6c75a7c));
  SUPPLE_SCRATCH(State, air, plates);

  static void schedule(Schedule& schedule);
  static bool select(const StepContext& context, Actor& actor, TypeMask types);
  static void prepare(const StepContext& context, Actor& actor);
  static void resize(AerodynamicSettings& own, const Rescaling& by);
};

}  // namespace supple
