#include "coupling.h"

#include <numeric>

#include "island.h"
#include "linear_system.h"

namespace supple {
namespace {

// A particle is pinched when a body and something fixed push it from within 45 degrees of opposite sides.
constexpr float pinching = -0.7F;
// Of an overlap with a prop, the share that becomes the body's velocity in a substep.
constexpr float prop_escape = 0.2F;
constexpr int prop_rounds = 6;
constexpr int blow_rounds = 4;

}  // namespace

void shove(const StepContext& context, BodySlots& slots, Body& body, const Screw& move) {
  slots.shove(body, move, context.substep);
  body.next = body.shape_pose(slots.frame(body));
}

void Coupling::begin(const Island& island) {
  starts_.clear();
  for (const Body* body : island.bodies) starts_.emplace_back(body->next, body->load);
  tallies_.assign(island.bodies.size(), {});
}

void Coupling::rewind(const Island& island) const {
  for (std::size_t i = 0; i < starts_.size(); ++i)
    std::tie(island.bodies[i]->next, island.bodies[i]->load) = starts_[i];
}

void Coupling::show_bodies(const Island& island) {
  for (Body* body : island.bodies)
    body->seen = std::exchange(body->next, body->shape_pose(island.group.slots.frame(*body)));
}

void Coupling::add(Actor& actor, const Push& push) {
  Body& body = *push.body;
  Tally& tally = tallies_[body.slot];
  if (!std::exchange(tally.touched, true)) touched_.push_back(&body);
  const DVec3 point = actor.origin + widen(push.point);
  const DVec3 arm = point - body.seen.to_world(narrow(body.mass_frame.position));
  Float4& position = actor.positions[push.slot];
  const Float4 support = actor.supports[push.slot];
  const bool held = position.w == 0;
  const float undone = dot(push.left_at - position.xyz(), push.normal) * push.leverage;
  if (held || (support.w > 0 && undone > 0 && dot(support.xyz(), push.normal) < pinching)) {
    // Friction under the body's weight is far more than a particle's own, so the body does not drag what it pinches.
    const Vec3 drag = push.move - push.normal * dot(push.move, push.normal);
    const float dragged = dot((position - actor.previous[push.slot]).xyz(), drag) / (dot(drag, drag) + 1e-30F);
    if (!held) position.set_xyz(position.xyz() - drag * std::clamp(dragged, 0.0F, 1.0F));
    const Vec3 carried = narrow(body.next.to_world(body.seen.to_local(point)) - point);
    const float depth = dot(push.move, push.normal) * push.leverage + push.escape * prop_escape;
    props_.push_back({&actor, &body, narrow(arm), push.normal, carried - (position - actor.previous[push.slot]).xyz(),
                      held ? depth : std::min(depth, undone),
                      held ? push.friction : std::min(push.friction, support.w - 1)});
    return;
  }
  const DVec3 impulse = widen(push.move) / double{position.w};
  const DVec3 moment = cross(arm, impulse);
  const double energy = dot(impulse, widen(push.move)) * double{push.leverage};
  if (energy > 0)
    blows_.push_back({&actor, &push, {impulse.x, impulse.y, impulse.z, moment.x, moment.y, moment.z}, energy});
}

// Each blow is a contact along its own direction. As the body gives way by x, the share of it that is still needed is
// 1 + p · x / energy.
bool Coupling::solve_blows(const BodySlots& slots, bool may_drop) {
  for (const Body* body : touched_) {
    Tally& tally = tallies_[body->slot];
    tally.matrix = {};
    tally.solution = {};
    body->add_mass_to(tally.matrix, slots.rotation(body->slot));
  }
  for (const Blow& blow : blows_) {
    Tally& tally = tallies_[blow.push->body->slot];
    for (std::size_t i = 0; blow.energy > 0 && i < 6; ++i) {
      tally.solution[i] -= blow.impulse[i];
      const double scaled = blow.impulse[i] / blow.energy;
      for (std::size_t j = 0; j <= i; ++j) tally.matrix[i][j] += scaled * blow.impulse[j];
    }
  }
  for (const Body* body : touched_) {
    Tally& tally = tallies_[body->slot];
    const auto x = tally.solution = solve_symmetric(tally.matrix, tally.solution);
    tally.move = {narrow({x[0], x[1], x[2]}), narrow({x[3], x[4], x[5]})};
  }
  bool all_push = true;
  for (Blow& blow : blows_) {
    const auto& x = tallies_[blow.push->body->slot].solution;
    blow.share =
        blow.energy > 0
            ? static_cast<float>(1 + std::inner_product(x.begin(), x.end(), blow.impulse.begin(), 0.0) / blow.energy)
            : 0;
    if (!(blow.share < -1e-4F) || !may_drop) continue;
    blow.energy = 0;
    all_push = false;
  }
  return all_push;
}

// Each prop is a contact with something that does not move.
void Coupling::solve_props() {
  for (int round = 0; round < prop_rounds; ++round) {
    for (std::size_t i = 0; i < props_.size(); ++i) {
      Prop& prop = props_[round % 2 == 0 ? i : props_.size() - 1 - i];
      Tally& tally = tallies_[prop.body->slot];
      const auto response = [&](Vec3 push) {
        return prop.body->unlocked({push * prop.body->inverse_mass, tally.inverse_inertia * cross(prop.arm, push)});
      };
      const Screw retreat = response(-prop.normal);
      if (!(dot(retreat.at(prop.arm), prop.normal) < 0)) continue;  // It is locked that way.
      const float lack = prop.depth + dot(tally.move.at(prop.arm), prop.normal);
      const float load = std::max(prop.load - lack / dot(retreat.at(prop.arm), prop.normal), 0.0F);
      tally.move = tally.move + retreat * (load - std::exchange(prop.load, load));

      Vec3 slip = prop.slip + tally.move.at(prop.arm);
      slip -= prop.normal * dot(slip, prop.normal);
      const Vec3 along = normalized(slip, perpendicular(prop.normal));
      if (!(dot(response(along).at(prop.arm), along) > 0)) continue;
      Vec3 grip = prop.grip - slip / dot(response(along).at(prop.arm), along);
      grip = grip * std::min(load * prop.friction / (length(grip) + 1e-30F), 1.0F);
      tally.move = tally.move + response(grip - std::exchange(prop.grip, grip));
    }
  }
}

void Coupling::report(const StepContext& context, Actor& actor, Body& body, Vec3 on_actor, DVec3 point) {
  const DVec3 impulse = widen(on_actor) / double{context.substep};
  const double weight = length(widen(on_actor));
  if (!(weight > 0)) return;
  if (actor.report_contacts) note_touch(actor.touches, {{}, body.id}, impulse, point, weight);
  if (body.report_contacts) note_touch(body.touches, {actor.id}, -impulse, point, weight / double{context.substep});
}

bool Coupling::answer(const StepContext& context, Island& island, bool last) {
  BodySlots& slots = island.group.slots;
  for (const auto [actor, tile] : island.tiles) {
    for (const Push& push : actor->contacts[tile].pushes) add(*actor, push);
  }
  if (touched_.empty()) return false;
  for (int round = 1; !solve_blows(slots, round < blow_rounds);) ++round;
  for (const Body* body : touched_)
    tallies_[body->slot].inverse_inertia = body->inverse_inertia(slots.rotation(body->slot));
  solve_props();

  for (const Blow& blow : blows_) {
    Actor& actor = *blow.actor;
    const Push& push = *blow.push;
    if (!std::isfinite(blow.share)) continue;
    // A move that velocity must not see is added to where the particle came from.
    const Float4 excess = with_w(push.move * (1 - blow.share), 0);
    Float4& changed = last ? actor.previous[push.slot] : actor.positions[push.slot];
    changed = last ? changed + excess : changed - excess;
    if (actor.report_contacts || push.body->report_contacts)
      report(context, actor, *push.body, push.move * (blow.share / actor.positions[push.slot].w),
             actor.origin + widen(push.point));
  }
  for (const Prop& prop : props_) {
    if (prop.actor->report_contacts || prop.body->report_contacts)
      report(context, *prop.actor, *prop.body, prop.normal * prop.load - prop.grip,
             slots.frame(*prop.body).position + widen(prop.arm));
  }
  for (Body* body : touched_) {
    const Screw move = tallies_[body->slot].move;
    tallies_[body->slot].touched = false;
    const Pose shown = body->next;
    // A cloth that has blown up is put back at the end of the step, and must not take the body with it.
    if (is_finite(move.linear) && is_finite(move.angular)) shove(context, slots, *body, move);
    if (last) body->next = shown;
  }
  for (const auto [actor, tile] : island.tiles) actor->contacts[tile].pushes.clear();
  touched_.clear();
  props_.clear();
  blows_.clear();
  return true;
}

}  // namespace supple
