#include "aerodynamic_type.h"

#include "batch_passes.h"
#include "schedule.h"

namespace supple {
namespace {

void prepare_plates(const PassJob& job) {
  Actor& actor = job.actor;
  job.context.kernels.apply(
      PreparePlates{actor.positions.data(), actor.data().areas.data(), actor.normals.data(), actor.plates.data()},
      job.range);
}

}  // namespace

void AerodynamicType::schedule(Schedule& schedule) {
  schedule.add_normals();
  schedule.add(Scope::tiles, Operation::prepare, prepare_plates);
}

bool AerodynamicType::select(const StepContext& /*context*/, Actor& actor, TypeMask /*types*/) {
  return actor.constraints().aerodynamic.has_value();
}

void AerodynamicType::prepare(const StepContext& context, Actor& actor) {
  size_if(actor.uses(type), actor.air, actor.data().size());
  size_if(actor.uses(type), actor.plates, actor.data().size());
  if (!actor.uses(type)) return;
  const auto [drag, lift] = *actor.constraints().aerodynamic;
  const ConstraintSettings& solve = context.settings[type];
  const float scale =
      context.settings.air_density / 2 * context.substep * solve.relaxation / static_cast<float>(solve.iterations);
  actor.uniforms.aerodynamic = {drag * scale, lift * scale};
  if (actor.strand) actor.uniforms.aerodynamic = {drag * scale * actor.properties.material.radius, 0, true};
}

void AerodynamicType::resize(AerodynamicSettings& /*own*/, const Rescaling& /*by*/) {}

}  // namespace supple
