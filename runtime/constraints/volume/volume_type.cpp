#include "volume_type.h"

#include <algorithm>

#include "batch_passes.h"
#include "cooking.h"
#include "linear_system.h"
#include "scaling.h"
#include "schedule.h"
#include "soundness.h"
#include "spelling.h"
#include "vertex_split.h"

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

void sum_piece(const PassJob& job) {
  const auto& [context, pass, actor, tile, range, patch] = job;
  actor.piece_sums[tile] = {};
  context.kernels.apply(SumPiece{actor.positions.data(), actor.previous.data(), actor.velocities.data(),
                                 actor.normals.data(), actor.previous[actor.inflations[tile].pivot].xyz(),
                                 context.substep, range.first, &actor.piece_sums[tile]},
                        range);
}

void solve_pieces(const PassJob& job) {
  const StepContext& context = job.context;
  Actor& actor = job.actor;
  const VolumeSettings& volume = *actor.constraints().volume;
  const double compliance = context.per_substep(volume.compliance);
  for (std::size_t i = 0; i < actor.pieces.size(); ++i) {
    const CookedData::Piece& shape = actor.data().pieces[i];
    Actor::Piece& piece = actor.pieces[i];
    if (job.pass.iteration.first) {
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

void inflate_pieces(const PassJob& job) {
  Actor& actor = job.actor;
  job.context.kernels.apply(
      Inflate{actor.positions.data(), actor.previous.data(), actor.normals.data(), actor.inflations[job.tile]},
      job.range);
}

}  // namespace

void VolumeType::schedule(Schedule& schedule) {
  schedule.add_normals();
  schedule.add(Scope::tiles, Operation::prepare, sum_piece);
  schedule.add(Scope::island, Operation::prepare, solve_pieces);
  schedule.add(Scope::tiles, Operation::project, inflate_pieces);
}

bool VolumeType::select(const StepContext& /*context*/, Actor& actor, TypeMask /*types*/) {
  return actor.constraints().volume.has_value();
}

void VolumeType::prepare(const StepContext& context, Actor& actor) {
  if (!actor.uses(type)) return;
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

void VolumeType::resize(VolumeSettings& own, const Rescaling& by) { own.compliance *= by.power(5 - by.force()); }

Status VolumeType::cook(Cooking& cooking) {
  CookedData& data = cooking.data;
  const std::vector<std::uint32_t>& starts = cooking.part_starts;
  if (const std::size_t open = cooking.sheet->count_edges([](std::size_t uses) { return uses % 2 == 1; }); open != 0) {
    return invalid("volume needs a closed mesh, but this one has " + counted(open, "open edge", "open edges") +
                       "; fill its holes, or leave volume out",
                   "constraints.volume");
  }
  std::vector<std::uint32_t> piece_of;
  for (std::uint32_t piece = 0; piece + 1 < starts.size(); ++piece) {
    data.pieces.push_back({starts[piece], starts[piece + 1]});
    piece_of.resize(data.tile_starts[starts[piece + 1]], piece);
  }
  for (std::size_t i = 0; i < data.triangles.size(); ++i) {
    const Triangle& triangle = data.triangles[i];
    Data::Piece& piece = data.pieces[piece_of[triangle[0]]];
    const Vec3 apex = data.rest[data.tile_starts[piece.first_tile]];
    piece.rest_volume += dot(widen(data.rest[triangle[0]] - apex), widen(area_normal(triangle, data.rest))) / 6;
    piece.rest_area += double{cooking.sheet->areas[i]};
  }
  return {};
}

void VolumeType::on_split(const VertexSplit& split, CookedData& torn) {
  const std::vector<std::uint32_t>& starts = split.before().tile_starts;
  for (Data::Piece& piece : torn.pieces) {
    piece.torn = piece.torn || std::ranges::any_of(split.parents(), [&](std::uint32_t slot) {
                   return slot >= starts[piece.first_tile] && slot < starts[piece.end_tile];
                 });
  }
}

void VolumeType::resize(CookedData& data, const Resizing& by) {
  for (Data::Piece& piece : data.pieces) {
    piece.rest_volume *= double{by.power(3)};
    piece.rest_area *= double{by.power(2)};
  }
}

Status VolumeType::check(const CookedData& data, BatchCheck& /*batches*/) {
  std::uint32_t tile = 0;
  for (const Data::Piece& piece : data.pieces) {
    SUPPLE_NEED("its volumes", piece.first_tile == tile && piece.end_tile > tile && piece.rest_area >= 0);
    tile = piece.end_tile;
  }
  SUPPLE_NEED("its volumes", tile == (data.properties.constraints.volume ? data.tile_count() : 0));
  return {};
}

void VolumeType::State::on_start(Actor& actor, const Pose& /*pose*/) {
  for (const Data::Piece& piece : actor.data().pieces) pieces.push_back({piece.rest_volume, 0, piece.rest_volume});
}

void VolumeType::State::on_rewind(Actor& /*actor*/) {
  for (Piece& piece : pieces) piece.target = piece.start_target;
}

void VolumeType::State::on_finish() {
  for (Piece& piece : pieces) piece.start_target = piece.target;
}

void VolumeType::State::on_recover(Actor& /*actor*/) {
  for (Piece& piece : pieces) piece.multiplier = 0;
}

void VolumeType::State::hash_into(const Actor& /*actor*/, Hasher& hasher) const {
  for (const Piece& piece : pieces) hasher.add(piece.target);
}

Status VolumeType::State::check_state(Actor& actor) const {
  SUPPLE_NEED("an actor's volumes", pieces.size() == actor.data().pieces.size());
  return {};
}

}  // namespace supple
