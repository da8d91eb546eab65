#include "multilevel.h"

#include <algorithm>

#include "hierarchy.h"
#include "island.h"
#include "stiffness_caps.h"
#include "supple/geometry/bounds.h"

namespace supple::multilevel {
namespace {

// Levels are used where the solver alone would let a cloth that hangs by one edge stretch by more than this...
constexpr float least_error = 0.0035F;
// ...or this, where tethers or a skin hold it up.
constexpr float least_error_if_held_up = 0.015F;
constexpr float usual_gravity = 9.81F;
constexpr float usual_substep = 1.0F / 600;
// A level's stress stops at what would stretch the edges by so many times their length, since pins that are too far
// apart ask for one without end.
constexpr float most_strain = 10;
// Tearing reads its loads from the edges, so the levels bear no more than this share of what tears the cloth.
constexpr float share_of_strength = 0.05F;
// So many blocks are worth another thread.
constexpr std::uint32_t blocks_in_a_share = 96;

std::optional<Plan::Material> material_of(const StepContext& context, const Actor& actor, TypeMask types) {
  const Constraints& has = actor.constraints();
  const ConstraintType type = has.weave ? ConstraintType::weave : ConstraintType::distance;
  if ((types & mask_of(type)) == 0) return {};
  const ConstraintSettings& solve = context.settings[type];
  const float unit = context.per_substep(actor.properties.material.density);
  const float reach = edge_reach * static_cast<float>(solve.iterations);
  if (has.weave) return {{Vec3{1 / has.weave->warp, 1 / has.weave->weft, 1 / has.weave->shear} * unit, reach, true}};
  const float compliance = has.distance->compliance.value_or(1 / has.distance->stiffness) * unit;
  return {{{compliance, compliance, 2 * compliance}, reach, false}};
}

// It is judged at the usual substep and with one iteration, so that no setting which should stiffen a cloth turns them
// off.
bool pays(const StepContext& context, const Actor& actor, TypeMask types, const Plan::Material& material) {
  constexpr float squared = usual_substep * usual_substep;
  const float typed = std::min(material.compliances.x, material.compliances.y) * context.substep * context.substep;
  // Its lightest particles reach their cap before the mean does.
  const float excess = squared / (edge_reach * actor.coarseness.mean_mass) - 0.6F * typed;
  const bool is_held_up = (types & (mask_of(ConstraintType::tether) | mask_of(ConstraintType::skin))) != 0;
  const float load =
      usual_gravity * longest_side(actor.data().bounds) * actor.coarseness.mean_mass / (2 * actor.coarseness.mean_area);
  return load * excess > (is_held_up ? least_error_if_held_up : least_error);
}

// Each level supplies what the edges and the finer levels lack, as far as it can. Returns whether that is anything.
bool set_law(const Patch& patch, const Plan::Material& material, float most_stress, PatchLaw& law, std::uint32_t lane) {
  const float fine = material.fine_stiffness * patch.particle_mass;
  const auto lack = [&](float compliance, float reached) {
    const float wanted = 1 / std::max(compliance * patch.compliance, 1e-30F);
    return std::clamp(wanted - reached - patch.finer_levels, 0.0F, patch.most_stiffness) * patch.area;
  };
  const auto [warp, weft, shear] = material.compliances;
  // A weave reaches less in shear than along its threads.
  const float isotropic = lack(std::max({warp, weft, shear / 2}), material.has_threads ? 0.55F * fine : fine);
  const float along_u = lack(dot(patch.mix, material.compliances), fine);
  const float along_v = patch.follows_threads ? lack(dot(patch.mix, Vec3{weft, warp, shear}), fine) : isotropic;
  law.fields[PatchLaw::isotropic][lane] = isotropic;
  law.fields[PatchLaw::along_u][lane] = std::max(along_u - isotropic, 0.0F);
  law.fields[PatchLaw::along_v][lane] = std::max(along_v - isotropic, 0.0F);
  law.fields[PatchLaw::most_stress][lane] = std::min(most_strain * fine, most_stress) * patch.area;
  return std::max({isotropic, along_u, along_v}) > 0;
}

// Means go up through the levels, and moves come down.
void write_plan(const Hierarchy& hierarchy, Plan& plan) {
  const std::vector<Level>& levels = hierarchy.levels;
  ++plan.revision;
  plan.nodes.assign(hierarchy.node_count, {});
  plan.laws.assign(hierarchy.law_count, {});
  std::size_t used = 0;
  for (std::size_t index = 0; index < levels.size(); ++index) {
    const Level& level = levels[index];
    const float most_stress =
        plan.material.most_stress / static_cast<float>(std::max<std::size_t>(levels.size(), 2) - 1);
    for (std::uint32_t node = 0; node < level.patches.size(); ++node) {
      PatchLaw& law = plan.laws[level.first_law + node / block_lanes];
      if (set_law(level.patches[node], plan.material, most_stress, law, node % block_lanes)) used = index + 1;
    }
  }
  plan.tasks.clear();
  for (const Level& level : std::span(levels).first(used))
    plan.tasks.push_back({.rows = &level.restriction, .to = level.start_of(Level::means)});
  for (std::size_t index = used; index-- > 0;) {
    const Level& level = levels[index];
    if (index != 0 && index + 1 != used)
      plan.tasks.push_back({.rows = &level.prediction, .to = level.start_of(Level::means)});
    if (index != 0)
      plan.tasks.push_back({nullptr, &level.gradients, level.first_law, level.start_of(Level::stresses_u)});
    plan.tasks.push_back({.rows = &level.response, .to = level.start_of(Level::moves)});
  }
}

void run(const Kernels& kernels, const Task& task, Actor& actor, SlotRange blocks) {
  Plan& plan = *actor.level_plan;
  Float4* const to = &plan.nodes[task.to];
  if (task.rows != nullptr)
    return kernels.transfer({*task.rows, &task == plan.tasks.data() ? actor.positions.data() : plan.nodes.data(), to},
                            blocks);
  kernels.stress_patches({*task.gradients,
                          &plan.laws[task.first_law],
                          plan.nodes.data(),
                          {to, to + std::size_t{task.block_count()} * block_lanes},
                          plan.material.has_threads},
                         blocks);
}

}  // namespace

// A balloon is curved everywhere, and gains nothing.
bool select(const StepContext& context, Actor& actor, TypeMask types) {
  if (actor.data().type != ActorType::cloth || actor.constraints().volume) return false;
  actor.mending_time = std::max(actor.mending_time - context.step, 0.0F);
  const float mended = 1 - 2 * actor.mending_time / time_to_mend;
  std::optional<Plan::Material> material = material_of(context, actor, types);
  if (mended <= 0 || !material || !pays(context, actor, types, *material)) return false;
  if (const Material& own = actor.properties.material; own.tear_force) {
    material->most_stress = share_of_strength * mended * mended * mended * *own.tear_force * actor.coarseness.weakest /
                            context.per_substep(own.density);
  }
  if (!actor.hierarchy) actor.hierarchy = std::make_shared<const Hierarchy>(actor.data(), actor.holds);
  if (!actor.level_plan) actor.level_plan = std::make_unique<Plan>();
  Plan& plan = *actor.level_plan;
  if (plan.hierarchy != actor.hierarchy || plan.material != *material) {
    plan.hierarchy.reset();
    plan.material = *material;
    write_plan(*actor.hierarchy, plan);
    plan.hierarchy = actor.hierarchy;
  }
  return !plan.tasks.empty();
}

void solve_levels(const IslandJob& job) {
  for (Actor* actor : job.island.actors) {
    if (!actor->uses(ConstraintType::multilevel)) continue;
    for (const Task& task : actor->level_plan->tasks) {
      const std::uint32_t blocks = task.block_count();
      const std::uint32_t shares = job.workers != nullptr ? std::max(blocks / blocks_in_a_share, 1U) : 1;
      share_out(job.workers, shares, [&](std::uint32_t share) {
        const auto border = [&](std::uint64_t index) { return static_cast<std::uint32_t>(blocks * index / shares); };
        run(job.context.kernels, task, *actor, {border(share), border(share + 1)});
      });
    }
  }
}

void follow_levels(const PassJob& job) {
  Actor& actor = job.actor;
  job.context.kernels.apply(
      FollowNodes{actor.positions.data(), actor.level_plan->nodes.data(), actor.hierarchy->move_offsets.data()},
      job.range);
}

}  // namespace supple::multilevel
