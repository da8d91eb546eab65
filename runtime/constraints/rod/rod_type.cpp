#include "rod_type.h"

#include <algorithm>
#include <numbers>

#include "batch_passes.h"
#include "scaling.h"
#include "schedule.h"
#include "soundness.h"

namespace supple {
namespace {

using enum ConstraintType;

// For a round section of radius r: A = π r², I = π r⁴ / 4 and J = 2 I. Its shear coefficient is Cowper's (1966).
RodElement::Uniforms rod_uniforms(const StepContext& context, const Actor& actor) {
  const auto [young, poisson] = actor.properties.elasticity.value_or(Elasticity{});
  const Constraints& has = actor.constraints();
  const StretchShearSettings along = has.stretch_shear.value_or(StretchShearSettings{});
  const BendTwistSettings about = has.bend_twist.value_or(BendTwistSettings{});
  const double radius = actor.properties.material.radius;
  const double area = std::numbers::pi * radius * radius;
  const double moment = area * radius * radius / 4;
  const float rigidity = young / (2 * (1 + poisson));
  const auto compliance = [&](float modulus, double section) {
    return static_cast<float>(
        std::min(1 / (double{modulus} * section * double{context.substep * context.substep}), 1e24));
  };
  const auto share = [&](ConstraintType type, bool present) {
    return present && context.settings[type].enabled ? 1.0F : 0.0F;
  };
  return {compliance(young * along.stretch, area),
          compliance(rigidity * along.shear * 6 * (1 + poisson) / (7 + 6 * poisson), area),
          compliance(young * about.bend, moment),
          compliance(rigidity * about.twist, 2 * moment),
          share(stretch_shear, has.stretch_shear.has_value()),
          share(bend_twist, has.bend_twist.has_value()),
          actor.data().source.has_value()};
}

void freeze_elements(const PassJob& job) {
  Strand& strand = *job.actor.strand;
  std::copy_n(&strand.orientations[job.range.first], job.range.end - job.range.first, &strand.frozen[job.range.first]);
  freeze(job, job.actor.data().rod.degrees);
}

template <bool Stretches, bool Bends>
void project_elements(const PassJob& job) {
  Actor& actor = job.actor;
  Strand& strand = *actor.strand;
  const ConstraintSettings& solve = job.settings();
  RodElement::Uniforms uniforms = *actor.uniforms.rod;
  uniforms.stretch_share *= Stretches ? solve.relaxation : 0;
  uniforms.bend_share *= Bends ? solve.relaxation : 0;
  const Batch<RodElement>& batch = actor.data().rod;
  std::vector<float>& multipliers = strand.multipliers[Stretches ? 0 : 1];
  const std::size_t first = std::size_t{batch.patch_starts[job.patch]} * RodElement::multiplier_count * block_lanes;
  const Sweep sweep = {{actor.positions.data()},
                       {solve.mode == SolveMode::parallel ? actor.frozen.data() : nullptr},
                       multipliers.empty() ? nullptr : multipliers.data() + first,
                       job.pass.iteration.first};
  job.context.kernels.project_rod(batch.patch(job.patch), {sweep, strand.orientations.data(), strand.frozen.data()},
                                  uniforms);
}

void prepare_elements(const StepContext& context, Actor& actor, ConstraintType type, std::size_t sweep) {
  if (!actor.data().is_oriented()) return;
  const std::size_t rows = actor.data().rod.blocks.size() * RodElement::multiplier_count;
  prepare_batch(context, actor, type, actor.strand->multipliers[sweep], rows);
  if (context.settings[type].mode == SolveMode::parallel) actor.strand->frozen.resize(actor.data().size());
}

}  // namespace

bool rod_is_one_sweep(const SolverSettings& settings) {
  const auto terms = [&](ConstraintType type) {
    return std::tuple(settings[type].enabled, settings[type].iterations, settings[type].mode,
                      settings[type].relaxation);
  };
  return terms(stretch_shear) == terms(bend_twist);
}

void StretchShearType::schedule(Schedule& schedule) {
  schedule.add_batch(freeze_elements, rod_is_one_sweep(schedule.settings) ? project_elements<true, true>
                                                                          : project_elements<true, false>);
}

void BendTwistType::schedule(Schedule& schedule) {
  if (!rod_is_one_sweep(schedule.settings)) schedule.add_batch(freeze_elements, project_elements<false, true>);
}

bool StretchShearType::select(const StepContext& context, Actor& actor, TypeMask types) {
  const Constraints& has = actor.constraints();
  return (types & mask_of(chain)) == 0 && (has.stretch_shear || (has.bend_twist && rod_is_one_sweep(context.settings)));
}

bool BendTwistType::select(const StepContext& /*context*/, Actor& actor, TypeMask types) {
  return (types & mask_of(chain)) == 0 && actor.constraints().bend_twist;
}

// A chain takes the same numbers.
void StretchShearType::prepare(const StepContext& context, Actor& actor) {
  prepare_elements(context, actor, type, 0);
  if (actor.data().is_oriented()) actor.uniforms.rod = rod_uniforms(context, actor);
}

void BendTwistType::prepare(const StepContext& context, Actor& actor) { prepare_elements(context, actor, type, 1); }

void StretchShearType::resize(StretchShearSettings& /*own*/, const Rescaling& /*by*/) {}

void BendTwistType::resize(BendTwistSettings& own, const Rescaling& by) {
  if (own.plasticity) own.plasticity->yield /= by.scale;
}

// A strand's batches follow from its links, whenever those change: see strand_layout.h.
Status StretchShearType::cook(Cooking& /*cooking*/) { return {}; }
void StretchShearType::on_split(const VertexSplit& /*split*/, CookedData& /*torn*/) {}
void StretchShearType::resize(CookedData& /*data*/, const Resizing& /*by*/) {}

Status StretchShearType::check(const CookedData& data, BatchCheck& batches) {
  const Constraints& has = data.properties.constraints;
  SUPPLE_NEED("its rod constraints", batches.passes(data.rod, has.stretch_shear || has.bend_twist));
  return {};
}

}  // namespace supple
