#include "tension.h"

#include "packing.h"
#include "pose.h"

namespace supple {
namespace {

using enum ConstraintType;

// `solve(sweep)` takes one pass over the batch, and `note(block, rows, lane)` reads a constraint's multipliers.
template <class Type, class Solve, class Note>
void dry_run(const Batch<Type>& batch, const ConstraintSettings& settings, TensionScratch& scratch, Solve&& solve,
             Note&& note) {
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
    for (std::uint32_t lane = 0; lane < block_lanes && !block.is_spare(lane); ++lane) note(block, rows, lane);
    rows += Type::multiplier_count * block_lanes;
  }
}

template <class Type>
void note_edge(const Block<Type>& block, std::uint32_t lane, float force, TensionScratch& scratch) {
  const Edge edge = {slot_at(block.offsets[0][lane]), slot_at(block.offsets[1][lane])};
  // Between two held particles nothing is solved.
  const bool held = scratch.positions[edge[0]].w + scratch.positions[edge[1]].w == 0;
  scratch.loads.push_back({edge, held ? 0 : force});
}

// Of two triangles that share a thread, the one that is solved first takes more of its load. So each takes the mean
// round its corners, and gives its tighter thread, on the side that runs most nearly along that.
void dry_run_weave(const StepContext& context, const Actor& actor, TensionScratch& scratch) {
  const CookedData& data = actor.data();
  scratch.threads.assign(data.size(), {});
  dry_run(
      data.weave, context.settings[weave], scratch,
      [&](const Sweep& sweep) { context.kernels.project<Weave>(data.weave.blocks, sweep, *actor.uniforms.weave); },
      [&](const Block<Weave>& block, const float* rows, std::uint32_t lane) {
        const auto [slots, fields] = constraint_at(block, lane);
        const float per_area =
            2 * std::abs(fields[Weave::warp_b] * fields[Weave::weft_c] - fields[Weave::warp_c] * fields[Weave::weft_b]);
        for (const std::uint32_t slot : slots)
          scratch.threads[slot] +=
              Vec3{-rows[block_lanes + lane], -rows[2 * block_lanes + lane], per_area > 0 ? 1 / per_area : 0};
      });
  for (const Block<Weave>& block : data.weave.blocks) {
    for (std::uint32_t lane = 0; lane < block.used_lanes(); ++lane) {
      const auto [slots, fields] = constraint_at(block, lane);
      const auto [a, b, c] = slots;
      const Vec3 sum = scratch.threads[a] + scratch.threads[b] + scratch.threads[c];
      const std::size_t row = sum.x > sum.y ? Weave::warp_b : Weave::weft_b;
      const std::array slopes = {-(fields[row] + fields[row + 1]), fields[row], fields[row + 1]};
      const auto [low, high] = std::ranges::minmax_element(slopes);
      const Edge edge = {slots[static_cast<std::size_t>(low - slopes.begin())],
                         slots[static_cast<std::size_t>(high - slopes.begin())]};
      if (!(sum.z > 0) || scratch.positions[edge[0]].w + scratch.positions[edge[1]].w == 0) continue;
      scratch.loads.push_back({edge, context.per_substep(std::max(sum.x, sum.y)) / sum.z,
                               (data.rest[b] - data.rest[a]) * slopes[1] + (data.rest[c] - data.rest[a]) * slopes[2]});
    }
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
      actor.data().rod, settings, scratch,
      [&](const Sweep& sweep) {
        scratch.frozen_orientations = scratch.orientations;
        context.kernels.project_rod(actor.data().rod.blocks,
                                    {sweep, scratch.orientations.data(), scratch.frozen_orientations.data()}, uniforms);
      },
      [&](const Block<RodElement>& block, const float* rows, std::uint32_t lane) {
        const Vec3 impulse = {rows[lane], rows[lane + block_lanes], rows[lane + 2 * block_lanes]};
        note_edge(block, lane, context.per_substep(length(impulse)), scratch);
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
  if (actor.uniforms.weave) return dry_run_weave(context, actor, scratch);
  if (!actor.uniforms.distance) return;
  dry_run(
      data.distance, context.settings[distance], scratch,
      [&](const Sweep& sweep) {
        context.kernels.project<Distance>(data.distance.blocks, sweep, *actor.uniforms.distance);
      },
      [&](const Block<Distance>& block, const float* rows, std::uint32_t lane) {
        note_edge(block, lane, context.per_substep(-rows[lane]), scratch);
      });
}

std::vector<float> tensions_along(const StepContext& context, const Actor& actor) {
  TensionScratch scratch;
  measure_tensions(context, actor, scratch);
  std::vector<float> tensions(actor.data().size());
  for (const auto& [edge, force, thread] : scratch.loads) tensions[edge[1]] = force > 0 && force < 1e30F ? force : 0;
  return tensions;
}

}  // namespace supple
