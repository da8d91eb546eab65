// Keeps a softbody's shape and volume.
#pragma once

#include <memory>
#include <vector>

#include "constraint_type.h"
#include "shape_matching.h"

namespace supple {

struct Softbody {
  /// By slot: how each particle's cluster has turned from the blueprint's space.
  std::vector<Float4> orientations;
  std::vector<Float4> start_orientations;
  /// False once its particles have been placed from outside, until the orientations have caught up.
  bool aligned = true;
  /// Its own copy of the clusters, made when plasticity is first used.
  std::vector<Block<ShapeCluster>> dented;
  bool healing = false;  ///< A dent is fading, so it must not sleep.
};

struct ShapeMatchingType : ConstraintDefaults<ShapeMatchingType> {
  static constexpr ConstraintType type = ConstraintType::shape_matching;
  static constexpr StepPart part = StepPart::shape_matching;
  static constexpr auto settings = Member("shape_matching", 0xf4aaec3c, &Constraints::shape_matching);
  static constexpr std::array stages = {Stage::internal};
  static constexpr int softness = 10;
  static constexpr Capabilities capabilities = {.lockstep = true, .gpu = true};

  struct Data {
    Batch<ShapeCluster> shapes;
  };
  struct State : Feature<State> {
    void on_start(Actor& actor, const Pose& pose);
    void on_rewind(Actor& actor);
    void on_sleep();
    void on_turn(Quat turn);
    void hash_into(const Actor& actor, Hasher& hasher) const;
    Status check_state(Actor& actor) const;

    std::unique_ptr<Softbody> softbody;  ///< Null for any other type of actor.
  };

  SUPPLE_VALUE(ShapeMatchingSettings, (stiffness, 0x495f91ae), (compliance, 0x0faa4b2a), (poisson_ratio, 0xed0ba460),
               (damping, 0xbb61b895), (plasticity, 0x7e3f4545));
  SUPPLE_VALUE(Denting, (yield, 0x6c96f2ae), (creep, 0xf0cd481a), (recovery, 0x2eadcf06), (limit, 0x32dad934));
  SUPPLE_VALUE(Softbody, (orientations, 0xdec77516), (start_orientations, 0x24428a5b), (aligned, 0xc73174df),
               (dented, 0x28a3cdf1), (healing, 0x91c8b0bd));
  SUPPLE_VALUE(Data, (shapes, 0xb04f20cf));
  SUPPLE_VALUE(State, (softbody, 0x39517cc5));

  static void schedule(Schedule& schedule);
  static bool select(const StepContext& context, Actor& actor, TypeMask types);
  static void prepare(const StepContext& context, Actor& actor);
  static void resize(ShapeMatchingSettings& own, const Rescaling& by);
  static void add_lines(const CookedData& data, std::vector<ConstraintLine>& lines);
  static Status cook(Cooking& cooking);
  static void on_split(const VertexSplit& split, CookedData& torn);
  static void resize(CookedData& data, const Resizing& by);
  static Status check(const CookedData& data, BatchCheck& batches);
};

void resize(std::span<Block<ShapeCluster>> blocks, const Resizing& by);

}  // namespace supple
