#include "weave_type.h"

#include "batch_passes.h"
#include "cooking.h"
#include "scaling.h"
#include "schedule.h"
#include "soundness.h"
#include "stiffness_caps.h"
#include "vertex_split.h"

namespace supple {
namespace {

// A triangle lower than this share of its longest side has no threads, and keeps only that side's length.
constexpr float thinnest_triangle = 2e-3F;

void freeze_weave(const PassJob& job) { freeze(job, job.actor.data().weave.degrees); }

void project_weave(const PassJob& job) {
  solve_batch(job, job.actor.data().weave, job.actor.weave_multipliers, *job.actor.uniforms.weave);
}

// The energy K A (strain)² / 2 is that of a compliance of 1 / (K A).
std::array<float, Weave::field_count> fields_for(const FlatTriangle& flat, float softness) {
  const auto [b, c] = flat.sides;
  const std::array lengths = {flat.length_of(0), flat.length_of(1), flat.length_of(2)};
  const auto longest = static_cast<std::size_t>(std::ranges::max_element(lengths) - lengths.begin());
  const float size = std::max(lengths[longest], 1e-9F);
  const float twice = b.x * c.y - b.y * c.x;
  const float least = thinnest_triangle * size * size;
  if (std::abs(twice) > least)
    return {c.y / twice, -b.y / twice, -c.x / twice, b.x / twice, 2 * softness / std::abs(twice)};
  // Each side, as so much of b − a and of c − a. The longest stands for the warp.
  constexpr std::array<Vec2, 3> mixes = {{{1, 0}, {-1, 1}, {0, 1}}};
  return {mixes[longest].x / size, mixes[longest].y / size, 0, 0, 2 * softness / least};
}

}  // namespace

void WeaveType::schedule(Schedule& schedule) { schedule.add_sheet_batch(freeze_weave, project_weave); }

bool WeaveType::select(const StepContext& /*context*/, Actor& actor, TypeMask /*types*/) {
  return actor.constraints().weave.has_value();
}

void WeaveType::prepare(const StepContext& context, Actor& actor) {
  const std::size_t rows = actor.data().weave.blocks.size() * Weave::multiplier_count;
  if (!prepare_batch(context, actor, type, actor.weave_multipliers, rows)) return;
  const WeaveSettings& own = *actor.constraints().weave;
  Weave::Uniforms uniforms = {context.per_substep(1 / own.warp), context.per_substep(1 / own.weft),
                              context.per_substep(1 / own.shear),
                              lag_of(weave_lag, actor.data(), context.settings[type])};
  // A multiplier is a tension times an area, and a triangle's is half the square of its side.
  if (const std::optional<float> buckling = buckling_of(context, actor)) uniforms.buckling = *buckling / 2;
  uniforms.limit = own.limit.value_or(uniforms.limit);
  actor.uniforms.weave = uniforms;
}

void WeaveType::resize(WeaveSettings& own, const Rescaling& by) {
  for (float* stiffness : {&own.warp, &own.weft, &own.shear}) *stiffness *= by.scale;
}

Status WeaveType::cook(Cooking& cooking) {
  CookedData& data = cooking.data;
  const std::vector<float>& map = cooking.maps.distance_compliance;
  std::vector<Constraint<Weave>> list(data.triangles.size());
  for (std::size_t i = 0; i < list.size(); ++i) {
    const auto [a, b, c] = data.triangles[i];
    list[i] = {data.triangles[i], fields_for(cooking.sheet->flats[i], (map[a] + map[b] + map[c]) / 3)};
  }
  data.weave = cooking.sheet->packer.pack(list);
  return {};
}

// A mirror has changed the order of each triangle's corners, but not that of a constraint's.
void WeaveType::on_split(const VertexSplit& split, CookedData& torn) {
  split.mend(split.before().weave, torn.weave, [&](Constraint<Weave> own) {
    const std::uint32_t triangle = split.triangle_with(own.slots);
    if (triangle == no_index) return std::vector<Constraint<Weave>>();
    for (std::uint32_t& slot : own.slots) slot = split.heir_in(triangle, slot);
    return std::vector{own};
  });
}

void WeaveType::resize(CookedData& data, const Resizing& by) {
  for (Block<Weave>& block : data.weave.blocks) {
    for (std::size_t row = 0; row < Weave::field_count; ++row)
      multiply(block.fields[row], by.power(row == Weave::compliance_factor ? -2 : -1));
  }
}

void WeaveType::add_lines(const CookedData& data, std::vector<ConstraintLine>& lines) {
  for (std::size_t side = 0; side < 3; ++side) add_lines_of(data, data.weave, side, (side + 1) % 3, lines);
}

Status WeaveType::check(const CookedData& data, BatchCheck& batches) {
  const auto is_sound = [](const Block<Weave>& block) {
    return are_within(block.fields[Weave::compliance_factor], 0, 3e38F);
  };
  SUPPLE_NEED("its weave", batches.passes(data.weave, data.properties.constraints.weave.has_value()) &&
                               holds_for_all(data.weave.blocks, is_sound));
  return {};
}

}  // namespace supple
