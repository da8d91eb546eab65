#include "area_type.h"

#include "batch_passes.h"
#include "cooking.h"
#include "scaling.h"
#include "schedule.h"
#include "soundness.h"
#include "vertex_split.h"

namespace supple {
namespace {

void freeze_triangles(const PassJob& job) { freeze(job, job.actor.data().area.degrees); }

// The energy K A (strain)² / 2 is that of a compliance of A / K.
void project_triangles(const PassJob& job) {
  Actor& actor = job.actor;
  solve_batch(job, actor.data().area, actor.area_multipliers,
              {job.context.per_substep(1 / actor.constraints().area->stiffness)});
}

}  // namespace

void AreaType::schedule(Schedule& schedule) { schedule.add_batch(freeze_triangles, project_triangles); }

bool AreaType::select(const StepContext& /*context*/, Actor& actor, TypeMask /*types*/) {
  return actor.constraints().area.has_value();
}

void AreaType::prepare(const StepContext& context, Actor& actor) {
  prepare_batch(context, actor, type, actor.area_multipliers, actor.data().area.blocks.size());
}

void AreaType::resize(AreaSettings& own, const Rescaling& by) { own.stiffness *= by.scale; }

Status AreaType::cook(Cooking& cooking) {
  CookedData& data = cooking.data;
  std::vector<Constraint<Area>> list(data.triangles.size());
  for (std::size_t i = 0; i < list.size(); ++i) list[i] = {data.triangles[i], {cooking.sheet->areas[i]}};
  data.area = cooking.sheet->packer.pack(list);
  return {};
}

void AreaType::on_split(const VertexSplit& split, CookedData& torn) {
  split.mend_triangles(split.before().area, torn.area);
}

void AreaType::resize(CookedData& data, const Resizing& by) {
  for (Block<Area>& block : data.area.blocks) multiply(block.fields[Area::rest_area], by.power(2));
}

Status AreaType::check(const CookedData& data, BatchCheck& batches) {
  const auto is_sound = [](const Block<Area>& block) { return are_within(block.fields[Area::rest_area], 0, 1e15F); };
  SUPPLE_NEED("its area constraints", batches.passes(data.area, data.properties.constraints.area.has_value()) &&
                                          holds_for_all(data.area.blocks, is_sound));
  return {};
}

}  // namespace supple
