// Keeps particles within reach of held ones: those of a group, or whatever holds the actor.
#pragma once

#include <vector>

#include "constraint_type.h"
#include "tether.h"

namespace supple {

struct TetherType : ConstraintDefaults<TetherType> {
  static constexpr ConstraintType type = ConstraintType::tether;
  static constexpr StepPart part = StepPart::tether;
  static constexpr auto settings = Member("tether", 0x296847d9, &Constraints::tether);
  static constexpr std::array stages = {Stage::begin, Stage::internal, Stage::collide};
  static constexpr int softness = 70;
  static constexpr Capabilities capabilities = {.bundles = true, .lockstep = true, .gpu = true};

  struct Data {
    TetherSet tethers;
  };
  struct State : Feature<State> {
    Status check_state(Actor& actor) const;

    TetherSet own_tethers;  ///< To whatever holds it, if it was cooked with none.
    bool tethers_stale = false;
    std::vector<Float4> anchors;
    std::array<std::vector<float>, 2> tether_multipliers;
  };

  SUPPLE_VALUE(TetherSettings, (group, 0x5fb91e8c), (stretch, 0xd32ade2a), (compliance, 0x0faa4b2a));
  SUPPLE_VALUE(TetherSet::Layer, (anchor_offsets, 0xd12b5fc7), (lengths, 0xe6c5a292));
  SUPPLE_VALUE(TetherSet, (anchors, 0x23563745), (layers, 0x8fb7915f));
  SUPPLE_VALUE(Data, (tethers, 0xd928d09e));
  SUPPLE_RECORD(State, ((own_tethers, 0x327752d5), (tethers_stale, 0x6979879c)), (), (anchors, tether_multipliers));

  static void schedule(Schedule& schedule);
  static bool select(const StepContext& context, Actor& actor, TypeMask types);
  static void prepare(const StepContext& context, Actor& actor);
  static void resize(TetherSettings& own, const Rescaling& by);
  static Status cook(Cooking& cooking);
  static void on_split(const VertexSplit& split, CookedData& torn);
  static void resize(CookedData& data, const Resizing& by);
  static Status check(const CookedData& data, BatchCheck& batches);
};

}  // namespace supple
