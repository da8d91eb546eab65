// Keeps the area of each of a cloth's triangles.
#pragma once

#include <vector>

#include "area.h"
#include "constraint_type.h"

namespace supple {

struct AreaType : ConstraintDefaults<AreaType> {
  static constexpr ConstraintType type = ConstraintType::area;
  static constexpr StepPart part = StepPart::distance;
  static constexpr auto settings = Member("area", 1, &Constraints::area);
  static constexpr std::array stages = {Stage::internal};
  static constexpr int softness = 65;
  using BlockTypes = std::tuple<Area>;

  struct Data {
    Batch<Area> area;
  };
  struct State : Feature<State> {
    std::vector<float> area_multipliers;
  };

  SUPPLE_VALUE(AreaSettings, (stiffness, 1));
  SUPPLE_VALUE(Data, (area, 1));
  SUPPLE_SCRATCH(State, area_multipliers);

  static void schedule(Schedule& schedule);
  static bool select(const StepContext& context, Actor& actor, TypeMask types);
  static void prepare(const StepContext& context, Actor& actor);
  static void resize(AreaSettings& own, const Rescaling& by);
  static Status cook(Cooking& cooking);
  static void on_split(const VertexSplit& split, CookedData& torn);
  static void resize(CookedData& data, const Resizing& by);
  static Status check(const CookedData& data, BatchCheck& batches);
};

}  // namespace supple
