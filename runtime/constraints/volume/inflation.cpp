#include "inflation.h"

#include <algorithm>

#include "linear_system.h"

namespace supple {
namespace {

using Freedom = Inflation::Freedom;
using Totals = std::array<DVec3, PieceSums::term_count>;

Totals totals_of(std::span<const PieceSums> tiles) {
  Totals totals;
  for (const PieceSums& tile : tiles) {
    for (std::size_t term = 0; term < totals.size(); ++term) {
      for (std::uint32_t lane = 0; lane < block_lanes; ++lane) totals[term] += widen(lane_of(tile.rows[term], lane));
    }
  }
  return totals;
}

void undo_torque(const Totals& totals, Vec3 pivot, Inflation& inflation) {
  const DVec3 moment = totals[PieceSums::moment];
  const DVec3 c = inflation.freedom == Freedom::loose ? moment / totals[PieceSums::scalars].z : DVec3{};
  const DVec3 s = totals[PieceSums::squares] - DVec3{moment.x * c.x, moment.y * c.y, moment.z * c.z};
  const DVec3 p = totals[PieceSums::products] - DVec3{moment.y * c.z, moment.z * c.x, moment.x * c.y};
  const double whole = (s.x + s.y + s.z) * 1.00001;
  const DVec3 torque = totals[PieceSums::torque] + totals[PieceSums::swirl] * double{inflation.size};
  const auto [x, y, z] = solve_symmetric<3>({{{whole - s.x}, {-p.z, whole - s.y}, {-p.y, -p.x, whole - s.z}}},
                                            {torque.x, torque.y, torque.z});
  inflation.turn = narrow(-DVec3{x, y, z});
  inflation.centre = pivot + narrow(c);
}

}  // namespace

void prepare_pieces(const StepContext& context, Actor& actor) {
  const CookedData& data = actor.data();
  actor.piece_sums.resize(data.tile_count());
  actor.inflations.assign(data.tile_count(), {});
  // The moves of an earlier round would be taken for the piece's own.
  const bool pulled =
      (!actor.stitch_batches.empty() && context.settings[ConstraintType::stitch].iterations > 1) ||
      ((actor.types & mask_of(ConstraintType::pin)) != 0 && context.settings[ConstraintType::pin].iterations > 1);
  for (const CookedData::Piece& piece : data.pieces) {
    const auto first = actor.holds.begin() + data.tile_starts[piece.first_tile];
    const auto end = actor.holds.begin() + data.tile_starts[piece.end_tile];
    const auto is_held = [](std::uint32_t holds) { return holds != 0; };
    const auto held = std::find_if(first, end, is_held);
    const bool clamped = pulled || piece.torn || (held != end && std::any_of(held + 1, end, is_held));
    std::fill(&actor.inflations[piece.first_tile], actor.inflations.data() + piece.end_tile,
              Inflation{static_cast<std::uint32_t>((held != end ? held : first) - actor.holds.begin()),
                        clamped       ? Freedom::clamped
                        : held != end ? Freedom::pinned
                                      : Freedom::loose});
  }
}

void sum_piece(const StepContext& context, Actor& actor, std::uint32_t tile) {
  const SlotRange range = actor.data().tile(tile);
  actor.piece_sums[tile] = {};
  context.kernels.apply(SumPiece{actor.positions.data(), actor.previous.data(), actor.velocities.data(),
                                 actor.normals.data(), actor.previous[actor.inflations[tile].pivot].xyz(),
                                 context.substep, range.first, &actor.piece_sums[tile]},
                        range);
}

void solve_pieces(const StepContext& context, Actor& actor, Iteration iteration) {
  const VolumeSettings& volume = *actor.constraints().volume;
  const double compliance = context.per_substep(volume.compliance);
  for (std::size_t i = 0; i < actor.pieces.size(); ++i) {
    const CookedData::Piece& shape = actor.data().pieces[i];
    Actor::Piece& piece = actor.pieces[i];
    if (iteration.first) {
      const double most = shape.rest_area * inflation_speed * double{context.substep};
      piece.target = std::clamp(shape.rest_volume * double{volume.pressure}, piece.target - most, piece.target + most);
      piece.multiplier = 0;
    }
    const Totals totals =
        totals_of(std::span(actor.piece_sums).subspan(shape.first_tile, shape.end_tile - shape.first_tile));
    const double weight = totals[PieceSums::scalars].y / 36;
    const double residual = totals[PieceSums::scalars].x / 18 - piece.target + compliance * piece.multiplier;
    const double change =
        weight > 1e-25 && !shape.torn
            ? -residual * double{context.settings[ConstraintType::volume].relaxation} / (weight + compliance)
            : 0;
    piece.multiplier += change;
    Inflation inflation = actor.inflations[shape.first_tile];
    inflation.size = static_cast<float>(change / 6);
    if (inflation.freedom != Freedom::clamped) undo_torque(totals, actor.previous[inflation.pivot].xyz(), inflation);
    std::fill(&actor.inflations[shape.first_tile], actor.inflations.data() + shape.end_tile, inflation);
  }
}

}  // namespace supple
