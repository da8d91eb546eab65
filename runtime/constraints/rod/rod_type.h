// A rod's two constraints, where it has no chain. They share one batch, and if they are solved alike one sweep.
#pragma once

#include "constraint_type.h"
#include "rod.h"

namespace supple {

struct StretchShearType : ConstraintDefaults<StretchShearType> {
  static constexpr ConstraintType type = ConstraintType::stretch_shear;
  static constexpr StepPart part = StepPart::rod;
  static constexpr auto settings = Member("stretch_shear", 0xe5e7861c, &Constraints::stretch_shear);
  static constexpr std::array stages = {Stage::internal};
  static constexpr int softness = 30;
  static constexpr Capabilities capabilities = {.bundles = true};

  struct Data {
    Batch<RodElement> rod;
  };

  SUPPLE_VALUE(StretchShearSettings, (stretch, 0xd32ade2a), (shear, 0xf1c308f6));
  SUPPLE_VALUE(Data, (rod, 0x350e05de));

  static void schedule(Schedule& schedule);
  static bool select(const StepContext& context, Actor& actor, TypeMask types);
  static void prepare(const StepContext& context, Actor& actor);
  static void resize(StretchShearSettings& own, const Rescaling& by);
  static Status cook(Cooking& cooking);
  static void on_split(const VertexSplit& split, CookedData& torn);
  static void resize(CookedData& data, const Resizing& by);
  static Status check(const CookedData& data, BatchCheck& batches);
};

struct BendTwistType : ConstraintDefaults<BendTwistType> {
  static constexpr ConstraintType type = ConstraintType::bend_twist;
  static constexpr StepPart part = StepPart::rod;
  static constexpr auto settings = Member("bend_twist", 0x759b6476, &Constraints::bend_twist);
  static constexpr std::array stages = {Stage::internal};
  static constexpr int softness = 20;
  static constexpr Capabilities capabilities = {.bundles = true};

  SUPPLE_VALUE(BendTwistSettings, (bend, 0x8e72a64a), (twist, 0xc3cefd00), (plasticity, 0x7e3f4545));

  static void schedule(Schedule& schedule);
  static bool select(const StepContext& context, Actor& actor, TypeMask types);
  static void prepare(const StepContext& context, Actor& actor);
  static void resize(BendTwistSettings& own, const Rescaling& by);
};

bool rod_is_one_sweep(const SolverSettings& settings);

}  // namespace supple
