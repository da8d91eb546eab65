#include "skinning.h"

#include <cstring>

#include "detail.h"
#include "strand_frames.h"

namespace supple {
namespace {

Vec3 skin_shift(const SkinPose& pose, const Actor& actor) { return narrow(pose.root.position - actor.origin); }

bool same_pose(const SkinPose& a, const SkinPose& b) {
  const std::size_t size = a.points.size() * sizeof(Float4);
  return a.root == b.root && std::memcmp(a.points.data(), b.points.data(), size) == 0 &&
         std::memcmp(a.normals.data(), b.normals.data(), size) == 0;
}

void hold_what_follows(Actor& actor, bool used) {
  Skin& skin = *actor.skin;
  const SkinSettings* settings = used ? &*actor.constraints().skin : nullptr;
  const std::array terms = {used, used && settings->max_distance == 0, used && settings->compliance == 0};
  if (std::exchange(skin.held_for, terms) == terms) return;
  for (const std::uint32_t slot : skin.held) actor.hold(slot, false);
  skin.held.clear();
  const SkinLayout& layout = actor.data().skin;
  for (std::uint32_t slot = 0; used && slot < actor.data().size(); ++slot) {
    if (!(terms[1] || layout.distance_factors[slot] == 0) || !(terms[2] || layout.compliance_factors[slot] == 0))
      continue;
    skin.held.push_back(slot);
    actor.hold(slot, true);
  }
}

}  // namespace

void Skin::add_to(Hasher& hasher) const {
  hasher.add(to.root);
  for (const Float4& point : to.points) hasher.add(point);
  hasher.add(with_w(drift.velocity, fade_left));
  hasher.add(static_cast<std::uint64_t>(waited) * 4 + static_cast<std::uint64_t>(level));
}

void start_skin(Actor& actor, const Pose& pose) {
  const SkinLayout& layout = actor.data().skin;
  SkinPose first = {pose};
  for (std::uint32_t slot = 0; slot < actor.data().size(); ++slot) {
    first.points.push_back(with_w(pose.rotation * actor.data().rest[slot], 0));
    first.normals.push_back(with_w(pose.rotation * (layout.rotation.inverse() * layout.vertices[slot].normal), 0));
  }
  actor.skin = std::make_unique<Skin>(Skin{first, first, first, pose});
}

void accept_pose(Actor& actor, const Pose& root) {
  Skin& skin = *actor.skin;
  skin.root_before = std::exchange(skin.wanted.root, root);
  if (std::exchange(skin.posed, true)) {
    skin.pending = !same_pose(skin.wanted, skin.to);
    if (skin.pending) actor.wake();
    return;
  }
  // A start pose keeps its shape about the skin.
  const Quat turn = root.rotation * actor.data().skin.rotation * skin.to.root.rotation.inverse();
  std::vector<Vec3> offsets;
  for (std::size_t slot = 0; slot < actor.data().start_pose.size(); ++slot)
    offsets.push_back(turn * (actor.positions[slot].xyz() - skin.to.points[slot].xyz() - skin_shift(skin.to, actor)));
  skin.root_before = root;
  skin.from = skin.to = skin.wanted;
  snap_to_skin(actor, 0);
  for (std::size_t slot = 0; slot < offsets.size(); ++slot) {
    actor.starts[slot] = actor.positions[slot] = actor.positions[slot] + with_w(offsets[slot], 0);
    actor.bounds = merged(actor.bounds, actor.positions[slot].xyz());
  }
}

void carry_skin(Skin& skin, const Pose& from, const Pose& to) {
  const Quat turn = carried({}, from, to).rotation;
  for (SkinPose* pose : {&skin.from, &skin.to, &skin.wanted}) {
    pose->root = carried(pose->root, from, to);
    for (auto* array : {&pose->points, &pose->normals}) {
      for (Float4& item : *array) item.set_xyz(turn * item.xyz());
    }
  }
  skin.root_before = carried(skin.root_before, from, to);
  skin.drift = {turn * skin.drift.velocity, turn * skin.drift.turn * turn.inverse(), skin.drift.seconds};
}

void snap_to_skin(Actor& actor, float seconds) {
  Skin& skin = *actor.skin;
  const Vec3 middle = skin.to.points[0].xyz();
  const Vec3 moved_by = narrow(skin.to.root.position - skin.from.root.position);
  actor.origin = skin.to.root.position + widen(middle);
  actor.bounds = empty_box;
  for (std::size_t slot = 0; slot < actor.positions.size(); ++slot) {
    actor.positions[slot].set_xyz(skin.to.points[slot].xyz() - middle);
    actor.bounds = merged(actor.bounds, actor.positions[slot].xyz());
    if (seconds > 0)
      actor.velocities[slot].set_xyz(((skin.to.points[slot] - skin.from.points[slot]).xyz() + moved_by) / seconds);
  }
  actor.starts = actor.positions;
  skin.from = skin.to;
  skin.left_behind = false;
  skin.strained = true;
  if (actor.softbody) actor.softbody->aligned = false;
  ++actor.revision;
  actor.wake();
}

void advance_skin(Actor& actor, float progress, float seconds) {
  Skin& skin = *actor.skin;
  skin.last_drift = std::exchange(skin.drift, {});
  skin.travel = 0;
  if (!skin.pending) {
    if (std::exchange(skin.moving, false)) skin.from = skin.to;
    return;
  }
  std::swap(skin.from, skin.to);
  skin.to = skin.wanted;
  skin.moving = true;
  skin.pending = progress < 1;
  if (skin.pending) {
    skin.to.root = blend(skin.from.root, skin.wanted.root, progress);
    const Float4 share = {progress, progress, progress, 0};
    for (std::size_t slot = 0; slot < skin.to.points.size(); ++slot) {
      skin.to.points[slot] = skin.from.points[slot] + (skin.to.points[slot] - skin.from.points[slot]) * share;
      skin.to.normals[slot] = skin.from.normals[slot] + (skin.to.normals[slot] - skin.from.normals[slot]) * share;
    }
  }
  const Vec3 moved_by = narrow(skin.to.root.position - skin.from.root.position);
  Box moves = empty_box;
  for (std::size_t slot = 0; slot < skin.to.points.size(); ++slot)
    moves = merged(moves, (skin.to.points[slot] - skin.from.points[slot]).xyz());
  skin.travel = longest_side(merged(moved(moves, moved_by), Vec3{}));
  if (const std::optional<SkinSettings>& settings = actor.constraints().skin) {
    skin.drift = {moved_by * ((1 - settings->linear_inertia) / seconds), {}, seconds};
    if (settings->angular_inertia < 1 && skin.from.root.rotation != skin.to.root.rotation)
      skin.drift.turn =
          blend(Quat{}, skin.to.root.rotation * skin.from.root.rotation.inverse(), 1 - settings->angular_inertia);
  }
}

void prepare_skin(const StepContext& context, Actor& actor, bool used) {
  hold_what_follows(actor, used);
  Skin& skin = *actor.skin;
  const std::size_t count = skin.to.points.size();
  skin.limbs.resize(actor.data().tile_count());
  skin.tracks.resize(12 * count);
  const SlotRange all = {0, actor.data().size()};
  context.kernels.soft.lay_tracks({skin.from.points.data(), skin.to.points.data(), skin.tracks.data(), count}, all);
  context.kernels.soft.lay_tracks({skin.from.normals.data(), skin.to.normals.data(), &skin.tracks[6 * count], count},
                                  all);
  if (std::exchange(skin.strained, false) && actor.constraints().distance) ease_off_skin(context, actor);
  const Vec3 shift = skin_shift(skin.to, actor);
  for (const std::uint32_t slot : skin.held)
    actor.velocities[slot].set_xyz((skin.to.points[slot].xyz() + shift - actor.positions[slot].xyz()) / context.step);
}

// The actor lives in a frame that takes the drift, with its air. It keeps its velocity in that frame when the frame's
// own changes, and damping acts on that alone.
void apply_drift(const StepContext& context, Actor& actor, SlotRange range) {
  const Skin& skin = *actor.skin;
  const Drift& now = skin.drift;
  const Drift& last = skin.last_drift;
  if (now.is_still() && last.is_still()) return;
  const Vec3 pivot = skin_shift(skin.from, actor);
  const float undamped = 1 / decay(actor.properties.material.damping * context.step / 2);
  for (std::uint32_t slot = range.first; slot < range.end; ++slot) {
    const Vec3 arm = actor.positions[slot].xyz() - pivot;
    const Vec3 flow = now.velocity + (now.turn * arm - arm) / now.seconds;
    if (!actor.air.empty()) actor.air[slot] = actor.air[slot] + with_w(flow, 0);
    if (actor.positions[slot].w == 0) continue;
    const Vec3 last_flow = last.velocity + (arm - last.turn.inverse() * arm) / last.seconds;
    const Vec3 own = actor.velocities[slot].xyz() - last_flow / undamped;
    actor.velocities[slot].set_xyz(last.turn * own + flow * undamped);
  }
}

void limit_to_skin(const StepContext& context, Actor& actor, SlotRange range, int substep) {
  const Skin& skin = *actor.skin;
  const SkinLayout& layout = actor.data().skin;
  const SkinSettings& settings = *actor.constraints().skin;
  const ConstraintSettings& solve = context.settings[ConstraintType::skin];
  const float share = context.share_at(substep + 1);
  const Vec3 start = skin_shift(skin.from, actor);
  const SkinLimits job = {actor.positions.data(),
                          skin.tracks.data(),
                          skin.to.points.size(),
                          share,
                          start + (skin_shift(skin.to, actor) - start) * share,
                          layout.distance_factors.data(),
                          settings.backstop ? layout.backstop_factors.data() : nullptr,
                          layout.compliance_factors.data(),
                          settings.max_distance,
                          settings.backstop.value_or(0),
                          settings.backstop_radius,
                          context.per_substep(settings.compliance) * static_cast<float>(solve.iterations),
                          solve.relaxation};
  for (int iteration = 0; iteration < solve.iterations; ++iteration) context.kernels.soft.limit_to_skin(job, range);
}

void finish_skin(Actor& actor) {
  const Skin& skin = *actor.skin;
  const Vec3 shift = skin_shift(skin.to, actor);
  for (const std::uint32_t slot : skin.held) actor.positions[slot].set_xyz(skin.to.points[slot].xyz() + shift);
}

}  // namespace supple
