#include "actor_passes.h"

#include <algorithm>

#include "attachment.h"
#include "batch_passes.h"
#include "collider_passes.h"
#include "rest_length_update.h"
#include "strand_passes.h"
#include "weather.h"

namespace supple::actor_pass {
namespace {

Integration integration_of(const StepContext& context, Actor& actor) {
  return {
      actor.positions.data(),      actor.previous.data(), actor.velocities.data(), data_or_null(actor.accelerations),
      actor.acceleration(context), actor.uniforms.decay,  context.substep};
}

}  // namespace

void begin(const PassJob& job) {
  const auto& [context, pass, actor, tile, range, patch] = job;
  context.kernels.copy(actor.positions.data(), actor.starts.data(), range);
  context.kernels.copy(actor.velocities.data(), actor.start_velocities.data(), range);
  sample_weather(context, actor, range);
  if (actor.softbody)
    context.kernels.copy(actor.softbody->orientations.data(), actor.softbody->start_orientations.data(), range);
  if (actor.frame) remove_frame_velocity(actor, range);
  if (actor.uses(ConstraintType::skin)) apply_drift(actor, range);
  if (actor.frame) add_frame_velocity(context, actor, range);
}

void clear_normals(const PassJob& job) {
  std::fill_n(&job.actor.normals[job.range.first], job.range.end - job.range.first, Float4{});
}

void sum_normals(const PassJob& job) {
  Actor& actor = job.actor;
  if (!actor.strand)
    return job.context.kernels.sum_normals(actor.data().faces.patch(job.patch), actor.positions.data(),
                                           actor.normals.data());
  if (job.pass.scope == Scope::island) sum_tangents(actor);
}

void integrate(const PassJob& job) {
  const auto& [context, pass, actor, tile, range, patch] = job;
  const Kernels& kernels = context.kernels;
  const Integration motion = integration_of(context, actor);
  if (actor.data().is_oriented()) turn_frames(context, actor, range, pass.substep != 0, true);
  if (actor.air.empty()) return (pass.substep == 0 ? kernels.predict : kernels.correct_and_predict)(motion, range);
  if (pass.substep != 0) kernels.correct(motion, range);
  for (int i = 0; i < context.settings[ConstraintType::aerodynamic].iterations; ++i)
    kernels.apply(Aerodynamic{motion.velocities, actor.plates.data(), actor.air.data(), *actor.uniforms.aerodynamic},
                  range);
  kernels.predict(motion, range);
}

void update_rest_lengths(const PassJob& job) { supple::update_rest_lengths(job.context, job.actor, job.pass.substep); }

void pin(const PassJob& job) {
  for (Attachment* attachment : job.actor.attachments) {
    if (attachment->body == nullptr) attachment->project(job.context, job.pass.substep, job.pass.iteration);
  }
}

void contact(const PassJob& job) { touch_colliders(job.context, job.actor, job.tile, job.pass.substep, true); }

void contact_again(const PassJob& job) {
  const auto is_body = [](const NearPart& near) { return near.collider.body != nullptr; };
  if (std::ranges::any_of(job.actor.contacts[job.tile].near, is_body))
    touch_colliders(job.context, job.actor, job.tile, job.pass.substep, false);
}

void kick(const PassJob& job) { apply_kicks(job.actor, job.tile); }

void correct(const PassJob& job) {
  if (job.actor.data().is_oriented()) turn_frames(job.context, job.actor, job.range, true, false);
  job.context.kernels.correct(integration_of(job.context, job.actor), job.range);
}

void measure(const PassJob& job) {
  job.actor.motions[job.tile] =
      job.context.kernels.measure_motion(job.actor.positions.data(), job.actor.starts.data(), job.range);
}

}  // namespace supple::actor_pass
