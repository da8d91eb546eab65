#include "distance_type.h"

#include "batch_passes.h"
#include "cooking.h"
#include "scaling.h"
#include "schedule.h"
#include "soundness.h"
#include "stiffness_caps.h"
#include "vertex_split.h"

namespace supple {
namespace {

// Of the strip that an edge stands for, over its length.
constexpr float strip_width = 2.0F / 3;
constexpr float most_crush = 0.2F;

void freeze_edges(const PassJob& job) { freeze(job, job.actor.data().distance.degrees); }

void project_edges(const PassJob& job) {
  solve_batch(job, job.actor.data().distance, job.actor.distance_multipliers, *job.actor.uniforms.distance);
}

}  // namespace

void DistanceType::schedule(Schedule& schedule) { schedule.add_sheet_batch(freeze_edges, project_edges); }

bool DistanceType::select(const StepContext& /*context*/, Actor& actor, TypeMask types) {
  return actor.constraints().distance && !actor.constraints().weave && (types & mask_of(ConstraintType::chain)) == 0;
}

void DistanceType::prepare(const StepContext& context, Actor& actor) {
  if (!prepare_batch(context, actor, type, actor.distance_multipliers, actor.data().distance.blocks.size())) return;
  const DistanceSettings& own = *actor.constraints().distance;
  actor.uniforms.distance = {context.per_substep(own.compliance.value_or(1 / own.stiffness)), 1 - own.compression};
  // Edges that are given as springs, or as free to shorten, are just that.
  if (own.compliance) return;
  Distance::Uniforms& uniforms = *actor.uniforms.distance;
  uniforms.lag = lag_of(edge_lag, actor.data(), context.settings[type]);
  const std::optional<float> buckling = buckling_of(context, actor);
  if (!buckling || own.compression != 0) return;
  uniforms.buckling = strip_width * *buckling;
  uniforms.crush = most_crush;
}

void DistanceType::resize(DistanceSettings& own, const Rescaling& by) {
  own.stiffness *= by.power(by.is_cloth ? 1 : 3);
  multiply(own.compliance, by.compliance());
}

// A sheet of stiffness Y is a net of springs of stiffness Y A / l², with A the area on both sides of an edge
// (Van Gelder 1998).
Status DistanceType::cook(Cooking& cooking) {
  if (!cooking.sheet) return {};
  Sheet& sheet = *cooking.sheet;
  const EdgeTable& table = sheet.table;
  CookedData& data = cooking.data;
  const std::vector<float>& map = cooking.maps.distance_compliance;
  std::vector<Constraint<Distance>> list;
  list.reserve(table.edges.size());
  for (std::size_t edge = 0; edge < table.edges.size(); ++edge) {
    const auto [a, b] = table.edges[edge];
    const float rest = sheet.rest_length(edge, data);
    float area = 0;
    for (const Side side : table.sides[edge]) area += sheet.areas[side.triangle];
    const float shape =
        data.properties.constraints.distance->compliance ? 1 : std::min(rest * rest / (area + 1e-30F), 1e3F);
    list.push_back({{a, b}, {rest, shape * (map[a] + map[b]) / 2}});
  }
  data.distance = sheet.packer.pack(list);
  return {};
}

void DistanceType::on_split(const VertexSplit& split, CookedData& torn) {
  split.mend(split.before().distance, torn.distance, [&](Constraint<Distance> edge) {
    const std::vector<Edge> edges = split.heirs_of(edge.slots);
    // Each lip has its own share of the fabric.
    if (!torn.properties.constraints.distance->compliance)
      edge.fields[Distance::compliance_factor] *= static_cast<float>(edges.size());
    std::vector<Constraint<Distance>> list(edges.size(), edge);
    for (std::size_t i = 0; i < edges.size(); ++i) list[i].slots = edges[i];
    return list;
  });
}

void DistanceType::resize(CookedData& data, const Resizing& by) {
  for (Block<Distance>& block : data.distance.blocks) multiply(block.fields[Distance::rest_length], by.scale);
}

void DistanceType::add_lines(const CookedData& data, std::vector<ConstraintLine>& lines) {
  add_lines_of(data, data.distance, 0, 1, lines);
}

Status DistanceType::check(const CookedData& data, BatchCheck& batches) {
  SUPPLE_NEED("its distance constraints",
              batches.passes(data.distance, data.properties.constraints.distance.has_value()));
  SUPPLE_NEED("its distance constraints", holds_for_all(data.distance.blocks, [](const Block<Distance>& block) {
                return are_within(block.fields[Distance::rest_length], 0, cooked_reach) &
                       are_within(block.fields[Distance::compliance_factor], 0, 3e38F);
              }));
  return {};
}

}  // namespace supple
