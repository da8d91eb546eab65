#include "tension.h"

#include "pose.h"

namespace supple {
namespace {

using enum ConstraintType;

// `solve(sweep)` takes one pass over the batch, and `pull(rows, lane)` is a constraint's impulse.
template <class Type, class Solve, class Pull>
void dry_run(const StepContext& context, const Batch<Type>& batch, const ConstraintSettings& settings,
             TensionScratch& scratch, Solve&& solve, Pull&& pull) {
  scratch.multipliers.resize(batch.blocks.size() * Type::multiplier_count * block_lanes);
  const bool parallel = settings.mode == SolveMode::parallel;
  for (int iteration = 0; iteration < settings.iterations; ++iteration) {
    if (parallel) scratch.frozen = scratch.positions;
    for (std::size_t slot = 0; parallel && slot < scratch.frozen.size(); ++slot)
      scratch.frozen[slot].w *= batch.degrees[slot];
    solve(Sweep{{scratch.positions.data()},
                {parallel ? scratch.frozen.data() : nullptr},
                scratch.multipliers.data(),
                iteration == 0,
                settings.relaxation});
  }
  const float* rows = scratch.multipliers.data();
  for (const Block<Type>& block : batch.blocks) {
    for (std::uint32_t lane = 0; lane < block_lanes && !block.is_spare(lane); ++lane) {
      const Edge edge = {slot_at(block.offsets[0][lane]), slot_at(block.offsets[1][lane])};
      // Between two held particles nothing is solved.
      const bool held = scratch.positions[edge[0]].w + scratch.positions[edge[1]].w == 0;
      scratch.loads.push_back({edge, held ? 0 : context.per_substep(pull(rows, lane))});
    }
    rows += Type::multiplier_count * block_lanes;
  }
}

void dry_run_rod(const StepContext& context, const Actor& actor, TensionScratch& scratch) {
  const Strand& strand = *actor.strand;
  scratch.orientations.resize(strand.orientations.size());
  for (std::size_t slot = 0; slot < strand.orientations.size(); ++slot)
    scratch.orientations[slot] =
        as_float4(turned_by(as_quat(strand.orientations[slot]), strand.spins[slot].xyz() * context.substep));
  const ConstraintSettings& settings = context.settings[stretch_shear];
  RodElement::Uniforms uniforms = *actor.uniforms.rod;
  uniforms.stretch_share *= settings.relaxation;
  uniforms.bend_share *= context.settings[bend_twist].relaxation;
  dry_run(
      context, actor.data().rod, settings, scratch,
      [&](const Sweep& sweep) {
        scratch.frozen_orientations = scratch.orientations;
        context.kernels.project_rod(actor.data().rod.blocks,
                                    {sweep, scratch.orientations.data(), scratch.frozen_orientations.data()}, uniforms);
      },
      [](const float* rows, std::uint32_t lane) {
        return length(Vec3{rows[lane], rows[lane + block_lanes], rows[lane + 2 * block_lanes]});
      });
}

}  // namespace

void measure_tensions(const StepContext& context, const Actor& actor, TensionScratch& scratch) {
  const CookedData& data = actor.data();
  scratch.loads.clear();
  if (actor.strand && !actor.strand->mean_tensions.empty()) {
    for (const auto [from, end, same] : data.triangles)
      scratch.loads.push_back({{from, end}, actor.strand->mean_tensions[end]});
    return;
  }
  scratch.positions = actor.positions;
  for (std::size_t slot = 0; slot < data.size(); ++slot) {
    Vec3 velocity = actor.velocities[slot].xyz();
    if (actor.positions[slot].w > 0)
      velocity = velocity * actor.uniforms.decay + actor.acceleration(context) * context.substep;
    scratch.positions[slot].set_xyz(actor.positions[slot].xyz() + velocity * context.substep);
  }
  if (actor.uniforms.rod && !data.rod.blocks.empty()) return dry_run_rod(context, actor, scratch);
  if (!actor.uniforms.distance) return;
  dry_run(
      context, data.distance, context.settings[distance], scratch,
      [&](const Sweep& sweep) {
        context.kernels.project<Distance>(data.distance.blocks, sweep, *actor.uniforms.distance);
      },
      [](const float* rows, std::uint32_t lane) { return -rows[lane]; });
}

std::vector<float> tensions_along(const StepContext& context, const Actor& actor) {
  TensionScratch scratch;
  measure_tensions(context, actor, scratch);
  std::vector<float> tensions(actor.data().size());
  for (const auto& [edge, force] : scratch.loads) tensions[edge[1]] = force > 0 && force < 1e30F ? force : 0;
  return tensions;
}

}  // namespace supple
