// Keeps the edges of a cloth, and the segments of a rope without a chain, at their length.
#pragma once

#include <vector>

#include "constraint_type.h"
#include "distance.h"

namespace supple {

struct DistanceType : ConstraintDefaults<DistanceType> {
  static constexpr ConstraintType type = ConstraintType::distance;
  static constexpr StepPart part = StepPart::distance;
  static constexpr auto settings = Member("distance", 0x2eb31462, &Constraints::distance);
  static constexpr std::array stages = {Stage::internal};
  static constexpr int softness = 40;
  static constexpr Capabilities capabilities = {.bundles = true, .lockstep = true, .gpu = true};
  using BlockTypes = std::tuple<Distance>;

  struct Data {
    Batch<Distance> distance;
  };
  struct State : Feature<State> {
    std::vector<float> distance_multipliers;
  };

  SUPPLE_VALUE(DistanceSettings, (stiffness, 0x495f91ae), (compliance, 0x0faa4b2a), (compression, 0x3adbf7f5));
  SUPPLE_VALUE(Data, (distance, 0x2eb31462));
  SUPPLE_SCRATCH(State, distance_multipliers);

  static void schedule(Schedule& schedule);
  static bool select(const StepContext& context, Actor& actor, TypeMask types);
  static void prepare(const StepContext& context, Actor& actor);
  static void resize(DistanceSettings& own, const Rescaling& by);
  static void add_lines(const CookedData& data, std::vector<ConstraintLine>& lines);
  static Status cook(Cooking& cooking);
  static void on_split(const VertexSplit& split, CookedData& torn);
  static void resize(CookedData& data, const Resizing& by);
  static Status check(const CookedData& data, BatchCheck& batches);
};

}  // namespace supple
