// Keeps the air inside each closed piece of a mesh.
//
// Gauss-Seidel solves each constraint at slightly different positions, so under tension their forces add up to a
// torque. Pressure keeps that tension up for ever, so each piece measures the torque and turns back by as much.
#pragma once

#include <vector>

#include "constraint_type.h"
#include "volume.h"

namespace supple {

struct VolumeType : ConstraintDefaults<VolumeType> {
  static constexpr ConstraintType type = ConstraintType::volume;
  static constexpr StepPart part = StepPart::volume;
  static constexpr auto settings = Member("volume", 0x2ee0698f, &Constraints::volume);
  static constexpr std::array stages = {Stage::inflate};
  static constexpr Capabilities capabilities = {.gpu = true};
  static constexpr bool needs_normals = true;

  struct Data {
    /// A connected, closed part of the mesh: a run of whole tiles.
    struct Piece {
      std::uint32_t first_tile = 0;
      std::uint32_t end_tile = 0;
      double rest_volume = 0;  ///< Negative if its faces point inwards.
      double rest_area = 0;
      bool torn = false;
    };

    std::vector<Piece> pieces;
  };
  struct State : Feature<State> {
    struct Piece {
      double target = 0;  ///< Follows the pressure at a bounded rate, so that a change launches nothing.
      double multiplier = 0;
      double start_target = 0;
    };

    void on_start(Actor& actor, const Pose& pose);
    void on_rewind(Actor& actor);
    void on_finish();
    void on_recover(Actor& actor);
    void hash_into(const Actor& actor, Hasher& hasher) const;
    Status check_state(Actor& actor) const;

    std::vector<Piece> pieces;
    std::vector<PieceSums> piece_sums;  ///< By tile.
    std::vector<Inflation> inflations;  ///< By tile.
  };

  SUPPLE_VALUE(VolumeSettings, (pressure, 0xcfa8a3a2), (compliance, 0x0faa4b2a));
  SUPPLE_VALUE(Data::Piece, (first_tile, 0xdf9db5fe), (end_tile, 0x0528b45b), (rest_volume, 0x6dd9d19a),
               (rest_area, 0x951cd2f1), (torn, 0x318f1fe4));
  SUPPLE_VALUE(State::Piece, (target, 0x32608848), (multiplier, 0xf506c7e6), (start_target, 0x3aad90c9));
  SUPPLE_VALUE(Data, (pieces, 0x499d7942));
  SUPPLE_RECORD(State, ((pieces, 0x499d7942)), (), (piece_sums, inflations));

  static void schedule(Schedule& schedule);
  static bool select(const StepContext& context, Actor& actor, TypeMask types);
  static void prepare(const StepContext& context, Actor& actor);
  static void resize(VolumeSettings& own, const Rescaling& by);
  static Status cook(Cooking& cooking);
  static void on_split(const VertexSplit& split, CookedData& torn);
  static void resize(CookedData& data, const Resizing& by);
  static Status check(const CookedData& data, BatchCheck& batches);
};

}  // namespace supple
