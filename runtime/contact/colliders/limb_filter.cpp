#include "limb_filter.h"

#include "pose.h"

namespace supple {

namespace {

LimbTrack track_limb(const StepContext& context, const Actor& actor, const NearPart& near) {
  const Part& part = near.part();
  const FoundCollider& collider = near.collider;
  const auto substeps = static_cast<float>(context.settings.substeps);
  // A blend of turns is not even, and a plane has no size by which to measure one.
  LimbTrack limb = {
      .travel = collider.start != nullptr && part.kind == PartKind::plane ? 1e9F : 1.5F * collider.travel() / substeps};
  if (collider.body != nullptr || part.kind != PartKind::rounded_box || part.box.half.x != 0 || part.box.half.z != 0)
    return limb;
  const std::array poses = {collider.start != nullptr ? *collider.start : collider.definition->pose,
                            collider.definition->pose};
  for (std::size_t i = 0; i < 2; ++i) {
    const Pose pose = poses[i] * part.pose;
    limb.alongs[i] = pose.rotation * (part.box.half * 2);
    limb.starts[i] = narrow(pose.position - actor.origin) - limb.alongs[i] / 2;
  }
  // Its ends go along arcs, which stray from straight lines by less than this.
  const float turn = length(turn_between(poses[0].rotation, poses[1].rotation));
  const float arm = length(narrow(part.pose.position)) + part.box.half.y;
  limb.radius = part.box.radius + arm * turn * turn / 4;
  limb.twist = 1.5F * turn / substeps;
  return limb;
}

}  // namespace

void track_limbs(const StepContext& context, Actor& actor, std::uint32_t tile) {
  if (!actor.skin) return;
  actor.skin->limbs[tile].clear();
  for (const NearPart& near : actor.contacts[tile].near)
    actor.skin->limbs[tile].push_back(track_limb(context, actor, near));
}

// Meeting a collider leaves a particle's move no longer, as that collider sees it, but for escapes and stickiness.
LimbFilter::LimbFilter(const StepContext& context, const Actor& actor, std::uint32_t tile, int substep, float moved)
    : range_(actor.data().tile(tile)) {
  const std::vector<NearPart>& parts = actor.contacts[tile].near;
  const std::uint32_t runs = (range_.end - range_.first + block_lanes - 1) / block_lanes;
  const ConstraintSettings& solve = context.settings[ConstraintType::collision];
  if (!actor.skin || parts.size() < 2 || runs > most_runs || solve.iterations > 1) return;
  std::array<LimbCulling::Limb, LimbCulling::most_limbs> limbs;
  std::size_t count = 0;
  const float share = context.share_at(substep);
  const float escape = context.settings.depenetration_speed * context.substep;
  // What the limbs before may have added to a move: any one of them, and all.
  float one_push = 0;
  float all_pushes = 0;
  for (std::size_t i = 0; i < std::min(parts.size(), bits_.size()); ++i) {
    const auto& [starts, alongs, radius, travel, twist] = actor.skin->limbs[tile][i];
    const ContactMaterial& material = parts[i].collider.definition->material;
    if (material.stickiness + actor.properties.material.contact.stickiness > 0) return;
    bits_[i] = radius > 0 ? 1U << count : 0;
    if (parts[i].collider.body != nullptr) continue;
    const float push = 2 * travel + escape;
    if (radius == 0) {
      moved += push;
      continue;
    }
    const Vec3 along = alongs[0] + (alongs[1] - alongs[0]) * share;
    const float reach = radius + 1.1F * actor.largest_radius + moved + travel + 1e-4F;
    const auto squared = [wider = 1 + 2 * twist](float distance) { return distance * distance * wider * wider; };
    limbs[count++] = {starts[0] + (starts[1] - starts[0]) * share, along, along / (dot(along, along) + 1e-20F),
                      squared(reach + one_push), squared(reach + all_pushes)};
    one_push = std::max(one_push, push);
    all_pushes += push;
  }
  if (count < 2) return;
  runs_ = runs;
  context.kernels.soft.cull_limbs({actor.previous.data(), std::span(limbs).first(count), masks_.data()}, range_);
  for (std::uint32_t run = 0; run < runs; ++run) any_ |= masks_[run];
}

}  // namespace supple
