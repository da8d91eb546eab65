// Woven and knitted fabric: a cloth whose stiffness differs along its warp, its weft and its bias.
#pragma once

#include <vector>

#include "constraint_type.h"
#include "weave.h"

namespace supple {

struct WeaveType : ConstraintDefaults<WeaveType> {
  static constexpr ConstraintType type = ConstraintType::weave;
  static constexpr StepPart part = StepPart::distance;
  static constexpr auto settings = Member("weave", 2, &Constraints::weave);
  static constexpr std::array stages = {Stage::internal};
  static constexpr int softness = 39;
  static constexpr Capabilities capabilities = {.bundles = true, .lockstep = true, .gpu = true};
  using BlockTypes = std::tuple<Weave>;

  struct Data {
    Batch<Weave> weave;
  };
  struct State : Feature<State> {
    std::vector<float> weave_multipliers;
  };

  SUPPLE_VALUE(WeaveSettings, (warp, 1), (weft, 2), (shear, 3), (limit, 4), (grain, 5), (turn, 6));
  SUPPLE_VALUE(Data, (weave, 2));
  SUPPLE_SCRATCH(State, weave_multipliers);

  static void schedule(Schedule& schedule);
  static bool select(const StepContext& context, Actor& actor, TypeMask types);
  static void prepare(const StepContext& context, Actor& actor);
  static void resize(WeaveSettings& own, const Rescaling& by);
  static void add_lines(const CookedData& data, std::vector<ConstraintLine>& lines);
  static Status cook(Cooking& cooking);
  static void on_split(const VertexSplit& split, CookedData& torn);
  static void resize(CookedData& data, const Resizing& by);
  static Status check(const CookedData& data, BatchCheck& batches);
};

}  // namespace supple
