// Resists the folding of a cloth's triangles, and of a rope.
#pragma once

#include <vector>

#include "constraint_type.h"
#include "rope_bend.h"

namespace supple {

struct BendType : ConstraintDefaults<BendType> {
  static constexpr ConstraintType type = ConstraintType::bend;
  static constexpr StepPart part = StepPart::bend;
  static constexpr auto settings = Member("bend", 0x8e72a64a, &Constraints::bend);
  static constexpr std::array stages = {Stage::air, Stage::internal};
  static constexpr int softness = 60;
  static constexpr Capabilities capabilities = {.bundles = true, .lockstep = true, .gpu = true};
  using BlockTypes = std::tuple<Bend, RopeBend>;

  struct Data {
    Batch<Bend> bend;
    Batch<RopeBend> rope_bends;
  };
  struct State : Feature<State> {
    std::vector<float> bend_multipliers;
  };

  SUPPLE_VALUE(BendSettings, (stiffness, 0x495f91ae), (compliance, 0x0faa4b2a), (plasticity, 0x7e3f4545), (weft, 1),
               (damping, 2));
  SUPPLE_VALUE(Data, (bend, 0x8e72a64a), (rope_bends, 0xfa6d7e6b));
  SUPPLE_SCRATCH(State, bend_multipliers);

  static void schedule(Schedule& schedule);
  static bool select(const StepContext& context, Actor& actor, TypeMask types);
  static void prepare(const StepContext& context, Actor& actor);
  /// As `HingeDamping` takes it.
  static float damping_compliance(const StepContext& context, const Actor& actor);
  static void resize(BendSettings& own, const Rescaling& by);
  static void add_lines(const CookedData& data, std::vector<ConstraintLine>& lines);
  static Status cook(Cooking& cooking);
  static void on_split(const VertexSplit& split, CookedData& torn);
  static void resize(CookedData& data, const Resizing& by);
  static Status check(const CookedData& data, BatchCheck& batches);
};

}  // namespace supple
