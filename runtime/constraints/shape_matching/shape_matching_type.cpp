#include "shape_matching_type.h"

#include <algorithm>

#include "batch_passes.h"
#include "cluster_cooking.h"
#include "cooking.h"
#include "scaling.h"
#include "schedule.h"
#include "softbody.h"
#include "soundness.h"

namespace supple {
namespace {

constexpr int aligning_sweeps = 40;

// More iterations share the stiffness among them, which raises the most that it can be.
ShapeCluster::Uniforms prepare_softbody(const StepContext& context, Actor& actor) {
  Softbody& body = *actor.softbody;
  for (int sweep = 0; !body.aligned && sweep < aligning_sweeps; ++sweep)
    context.kernels.soft.match_shapes(clusters_of(actor),
                                      {actor.positions.data(), nullptr, body.orientations.data(), 1, {}});
  body.aligned = true;
  const ShapeMatchingSettings& settings = *actor.constraints().shape_matching;
  const double modulus = settings.compliance ? 1 / (double{*settings.compliance} + 1e-13) : settings.stiffness;
  const double ratio = std::min(double{settings.poisson_ratio}, 0.4999);
  const double h = context.substep;
  const double shear = modulus / (2 + 2 * ratio) * h * h / double{actor.properties.material.density} /
                       context.settings[ConstraintType::shape_matching].iterations;
  return {static_cast<float>(std::min(shear, 1e6)),
          static_cast<float>(std::min(shear * 2 * ratio / (1 - 2 * ratio), 1e6))};
}

void freeze_clusters(const PassJob& job) {
  job.context.kernels.copy(job.actor.positions.data(), job.actor.frozen.data(), job.range);
}

void match_shapes(const PassJob& job) {
  const auto& [context, pass, actor, tile, range, patch] = job;
  const ConstraintSettings& solve = job.settings();
  const std::vector<std::uint32_t>& starts = actor.data().shapes.patch_starts;
  context.kernels.soft.match_shapes(
      clusters_of(actor).subspan(starts[patch], starts[patch + 1] - starts[patch]),
      {actor.positions.data(), solve.mode == SolveMode::parallel ? actor.frozen.data() : nullptr,
       actor.softbody->orientations.data(), solve.relaxation, *actor.uniforms.shape});
}

}  // namespace

void ShapeMatchingType::schedule(Schedule& schedule) { schedule.add_batch(freeze_clusters, match_shapes); }

bool ShapeMatchingType::select(const StepContext& /*context*/, Actor& actor, TypeMask /*types*/) {
  return actor.constraints().shape_matching.has_value();
}

void ShapeMatchingType::prepare(const StepContext& context, Actor& actor) {
  if (!actor.uses(type)) return;
  if (context.settings[type].mode == SolveMode::parallel) actor.frozen.resize(actor.data().size());
  actor.uniforms.shape = prepare_softbody(context, actor);
}

void ShapeMatchingType::resize(ShapeMatchingSettings& own, const Rescaling& by) {
  own.stiffness *= by.scale;
  multiply(own.compliance, 1 / by.scale);
}

Status ShapeMatchingType::cook(Cooking& cooking) {
  cook_shape_clusters(*cooking.samples, cooking.maps.shape_compliance, cooking.data);
  return {};
}

// A softbody cannot tear.
void ShapeMatchingType::on_split(const VertexSplit& /*split*/, CookedData& /*torn*/) {}

void resize(std::span<Block<ShapeCluster>> blocks, const Resizing& by) {
  using C = ShapeCluster;
  const float per_area = by.power(-2);
  for (Block<C>& block : blocks) {
    for (std::size_t member = 0; member < C::arity; ++member)
      multiply(block, C::rest + 3 * member, by.point(Vec3{1, 1, 1}));
    multiply(block, C::inverse_spread, {per_area, per_area, per_area});
    multiply(block, C::inverse_spread + 3, by.axis({per_area, per_area, per_area}));
    multiply(block.fields[C::per_spread], per_area);
  }
}

void ShapeMatchingType::resize(CookedData& data, const Resizing& by) { supple::resize(data.shapes.blocks, by); }

void ShapeMatchingType::add_lines(const CookedData& data, std::vector<ConstraintLine>& lines) {
  for (std::size_t member = 1; member < ShapeCluster::arity; ++member)
    add_lines_of(data, data.shapes, 0, member, lines);
}

// Its seams are its own.
Status ShapeMatchingType::check(const CookedData& data, BatchCheck& /*batches*/) {
  SUPPLE_NEED("its clusters",
              BatchCheck(data).passes(data.shapes, data.properties.constraints.shape_matching.has_value()));
  return {};
}

void ShapeMatchingType::State::on_start(Actor& actor, const Pose& pose) {
  if (actor.data().type != ActorType::softbody) return;
  const std::vector<Float4> turns(actor.data().size(), as_float4(pose.rotation));
  softbody = std::make_unique<Softbody>(Softbody{turns, turns, actor.data().start_pose.empty()});
}

void ShapeMatchingType::State::on_rewind(Actor& /*actor*/) {
  if (softbody) softbody->orientations = softbody->start_orientations;
}

void ShapeMatchingType::State::on_sleep() {
  if (softbody) softbody->start_orientations = softbody->orientations;
}

void ShapeMatchingType::State::on_turn(Quat turn) {
  if (!softbody) return;
  for (auto* array : {&softbody->orientations, &softbody->start_orientations}) {
    for (Float4& item : *array) item = as_float4(turn * as_quat(item));
  }
}

void ShapeMatchingType::State::hash_into(const Actor& /*actor*/, Hasher& hasher) const {
  if (!softbody) return;
  for (const Float4& orientation : softbody->orientations) hasher.add(orientation);
  for (const Block<ShapeCluster>& block : softbody->dented) {
    for (const Row& row : block.fields) std::ranges::for_each(row, [&](float value) { hasher.add(value); });
  }
}

Status ShapeMatchingType::State::check_state(Actor& actor) const {
  if (!softbody) return {};
  SUPPLE_NEED("a softbody's frames",
              have_size(actor.data().size(), softbody->orientations, softbody->start_orientations));
  constexpr auto offsets = &Block<ShapeCluster>::offsets;
  SUPPLE_NEED("a softbody's dents",
              softbody->dented.empty() ||
                  std::ranges::equal(softbody->dented, actor.data().shapes.blocks, {}, offsets, offsets));
  return {};
}

}  // namespace supple
