#include "bend_type.h"

#include <numbers>

#include "batch_passes.h"
#include "cooking.h"
#include "scaling.h"
#include "schedule.h"
#include "soundness.h"
#include "stiffness_caps.h"
#include "vertex_split.h"

namespace supple {
namespace {

// A triangle lower than this share of an edge has no reliable angle about it.
constexpr float thinnest_wing = 2e-3F;

void freeze_hinges(const PassJob& job) {
  freeze(job, job.actor.strand ? job.actor.data().rope_bends.degrees : job.actor.data().bend.degrees);
}

void project_hinges(const PassJob& job) {
  Actor& actor = job.actor;
  if (actor.strand) return solve_batch(job, actor.data().rope_bends, actor.bend_multipliers, *actor.uniforms.bend);
  solve_batch(job, actor.data().bend, actor.bend_multipliers, *actor.uniforms.bend);
}

void damp_ripples(const PassJob& job) {
  Actor& actor = job.actor;
  job.context.kernels.damp_hinges(
      actor.data().bend.patch(job.patch),
      {actor.positions.data(), actor.velocities.data(), BendType::damping_compliance(job.context, actor)});
}

}  // namespace

void BendType::schedule(Schedule& schedule) {
  if (schedule.stage() == Stage::internal) return schedule.add_sheet_batch(freeze_hinges, project_hinges);
  schedule.as(type, part, ripple_mask);
  for (const Scope scope : {Scope::tiles, Scope::seams, Scope::island})
    schedule.add(scope, Operation::damp, damp_ripples);
}

// In a plate of viscosity D, a ripple of wave number k dies at the rate D k⁴ / 2ρ.
float BendType::damping_compliance(const StepContext& context, const Actor& actor) {
  constexpr float squared = 4 * std::numbers::pi_v<float> * std::numbers::pi_v<float> / (0.1F * 0.1F);
  const float viscosity =
      2 * actor.properties.material.density * *actor.constraints().bend->damping / (squared * squared);
  return 1 / std::max(viscosity * context.step, 1e-24F);
}

bool BendType::select(const StepContext& /*context*/, Actor& actor, TypeMask /*types*/) {
  return actor.constraints().bend.has_value();
}

void BendType::prepare(const StepContext& context, Actor& actor) {
  const std::size_t blocks = actor.data().bend.blocks.size() + actor.data().rope_bends.blocks.size();
  if (!prepare_batch(context, actor, type, actor.bend_multipliers, blocks)) return;
  const BendSettings& own = *actor.constraints().bend;
  actor.uniforms.bend = Bend::Uniforms{context.per_substep(own.compliance.value_or(1 / own.stiffness))};
  if (!own.compliance) actor.uniforms.bend->lag = lag_of(hinge_lag, actor.data(), context.settings[type]);
  if (own.damping.value_or(0) > 0) actor.types |= ripple_mask;
}

void BendType::resize(BendSettings& own, const Rescaling& by) {
  own.stiffness *= by.power(by.is_cloth ? 3 : 5);
  multiply(own.compliance, by.power(-1 - by.force()));
  multiply(own.damping, by.power(4));
  if (own.plasticity) own.plasticity->yield /= by.scale;
}

// A plate of rigidity D is a set of hinges of stiffness D l² / A (Grinspun et al. 2003). Where more than two triangles
// meet, each is hinged to the next.
Status BendType::cook(Cooking& cooking) {
  if (!cooking.sheet) return {};
  Sheet& sheet = *cooking.sheet;
  const EdgeTable& table = sheet.table;
  const std::vector<float>& areas = sheet.areas;
  CookedData& data = cooking.data;
  const std::vector<float>& map = cooking.maps.bend_compliance;
  const BendSettings& own = *data.properties.constraints.bend;
  const std::optional<Pattern>& pattern = data.properties.pattern;
  std::vector<Constraint<Bend>> list;
  list.reserve(table.edges.size());
  for (std::size_t edge = 0; edge < table.edges.size(); ++edge) {
    const auto [a, b] = table.edges[edge];
    const float squared = dot(data.rest[a] - data.rest[b], data.rest[a] - data.rest[b]);
    const auto sides = table.sides[edge];
    for (std::size_t i = 1; i < sides.size(); ++i) {
      const float first_area = areas[sides[i - 1].triangle];
      const float second_area = areas[sides[i].triangle];
      if (2 * std::min(first_area, second_area) <= thinnest_wing * squared || squared < 1e-16F) continue;
      const std::uint32_t c = sides[i - 1].opposite(data.triangles);
      const std::uint32_t d = sides[i].opposite(data.triangles);
      float shape = own.compliance ? 1 : (first_area + second_area) / squared;
      if (own.weft) {
        // A hinge that runs along the warp bends the weft.
        const float along = (sheet.share_along_warp(sides[i - 1]) + sheet.share_along_warp(sides[i])) / 2;
        shape /= 1 + (*own.weft - 1) * along;
      }
      const float angle = hinge_angle({data.rest[a], data.rest[b], data.rest[c], data.rest[d]});
      const bool is_flat = pattern && std::abs(angle) < pattern->crease * (std::numbers::pi_v<float> / 180);
      list.push_back({{a, b, c, d}, {is_flat ? 0 : angle, shape * (map[a] + map[b]) / 2}});
    }
  }
  data.bend = sheet.packer.pack(list);
  return {};
}

void BendType::on_split(const VertexSplit& split, CookedData& torn) {
  split.mend(split.before().bend, torn.bend, [&](Constraint<Bend> hinge) {
    const auto [a, b, c, d] = hinge.slots;
    const std::uint32_t first = split.triangle_with({a, b, c});
    const std::uint32_t second = split.triangle_with({a, b, d});
    if (first == no_index || second == no_index) return std::vector<Constraint<Bend>>();
    hinge.slots = {split.heir_in(first, a), split.heir_in(first, b), split.heir_in(first, c), split.heir_in(second, d)};
    const bool whole = hinge.slots[0] == split.heir_in(second, a) && hinge.slots[1] == split.heir_in(second, b);
    return std::vector<Constraint<Bend>>(whole ? 1 : 0, hinge);
  });
}

void BendType::resize(CookedData& data, const Resizing& by) {
  if (!by.mirrors) return;
  for (Block<Bend>& block : data.bend.blocks) multiply(block.fields[Bend::rest_angle], -1);
}

void BendType::add_lines(const CookedData& data, std::vector<ConstraintLine>& lines) {
  add_lines_of(data, data.bend, 2, 3, lines);
  add_lines_of(data, data.rope_bends, 0, 2, lines);
}

Status BendType::check(const CookedData& data, BatchCheck& batches) {
  const bool has = data.properties.constraints.bend.has_value();
  SUPPLE_NEED("its bend constraints", batches.passes(data.bend, has && !data.is_strand()) &&
                                          batches.passes(data.rope_bends, has && data.is_strand()));
  return {};
}

}  // namespace supple
