// Solves for each body's answer to the particles that can give way to it.
#include <algorithm>

#include "actor.h"
#include "coupling.h"
#include "linear_system.h"

namespace supple {
namespace {

constexpr int blow_rounds = 4;

}  // namespace

Vec3 Coupling::carried_by(const Body& body, DVec3 point) {
  return narrow(body.next.to_world(body.seen.to_local(point)) - point);
}

Vec3 Coupling::arm_of(const Actor& actor, const Push& push) {
  return narrow(actor.origin + widen(push.point) - push.body->seen.to_world(narrow(push.body->mass_frame.position)));
}

void Coupling::merge(Blow& blow, const Push& push) {
  const float share = length(push.move) / (length(push.move) + length(blow.given) + 1e-30F);
  blow.arm += (arm_of(*blow.actor, push) - blow.arm) * share;
  blow.normal = normalized(blow.normal + (push.normal - blow.normal) * share);
  blow.leverage += (push.leverage - blow.leverage) * share;
  blow.move = blow.given += push.move;
  blow.lacks_friction = true;
}

// Neighbouring triangles would each undo the other's friction, and creep. A corner that holds is exactly still.
void Coupling::rub(const StepContext& context, Blow& blow) {
  const Push& push = *blow.push;
  const Body& body = *push.body;
  const DVec3 point = body.seen.to_world(narrow(body.mass_frame.position)) + widen(blow.arm);
  const Vec3 own = (blow.actor->positions[push.slot] - blow.actor->previous[push.slot]).xyz();
  const float load = dot(blow.given, blow.normal);
  const Vec3 wanted = square_to(blow.given - own + carried_by(body, point), blow.normal);
  blow.stuck = false;
  if (!context.settings[ConstraintType::friction].enabled || !(load > 0)) return;
  blow.stuck = length(wanted) < load * push.static_friction;
  const float held = blow.stuck ? 1 : std::min(load * push.friction / (length(wanted) + 1e-30F), 1.0F);
  blow.move = blow.normal * load + wanted * held;
}

void Coupling::enter(const Blow& blow) {
  Tally& tally = tallies_[blow.push->body->slot];
  const double mass = 1 / blow.actor->positions[blow.push->slot].w;
  // A row along `way`, which asks for this much.
  const auto add_row = [&](DVec3 way, double stiffness, double wanted) {
    const DVec3 lever = cross(widen(blow.arm), way);
    const std::array row = {way.x, way.y, way.z, lever.x, lever.y, lever.z};
    for (std::size_t i = 0; i < 6; ++i) {
      tally.solution[i] -= row[i] * wanted;
      for (std::size_t j = 0; j <= i; ++j) tally.matrix[i][j] += row[i] * stiffness * row[j];
    }
  };
  const DVec3 move = widen(blow.move);
  if (!blow.stuck) return add_row(move, mass / (dot(move, move) * double{blow.leverage}), mass);
  const DVec3 normal = widen(blow.normal);
  const DVec3 tangent = perpendicular(normal);
  add_row(normal, mass / double{blow.leverage}, mass * dot(move, normal));
  for (const DVec3 way : {tangent, cross(normal, tangent)}) add_row(way, mass, mass * dot(move, way));
}

bool Coupling::solve_blows(const BodySlots& slots, bool may_change) {
  for (const Body* body : touched_) {
    Tally& tally = tallies_[body->slot];
    tally.matrix = {};
    tally.solution = {};
    body->add_mass_to(tally.matrix, slots.rotation(body->slot));
    tally.hysteresis.add_to(tally.matrix, tally.solution);
  }
  for (const Blow& blow : blows_) {
    if (blow.move != Vec3{}) enter(blow);
  }
  for (const Body* body : touched_) {
    Tally& tally = tallies_[body->slot];
    const auto x = tally.solution = solve_symmetric(tally.matrix, tally.solution);
    tally.move = {narrow({x[0], x[1], x[2]}), narrow({x[3], x[4], x[5]})};
  }
  bool settled = true;
  for (Blow& blow : blows_) {
    blow.kept = {};
    if (blow.move == Vec3{}) continue;
    const Push& push = *blow.push;
    const auto& x = tallies_[push.body->slot].solution;
    const DVec3 move = widen(blow.move);
    const DVec3 given_way = DVec3{x[0], x[1], x[2]} + cross(DVec3{x[3], x[4], x[5]}, widen(blow.arm));
    const DVec3 normal = widen(blow.normal);
    const double leverage = blow.leverage;
    blow.kept = narrow(blow.stuck ? move + given_way + normal * (dot(given_way, normal) * (1 / leverage - 1))
                                  : move * (1 + dot(move, given_way) / (dot(move, move) * leverage)));
    if (!may_change) continue;
    const Vec3 way = blow.stuck ? blow.normal : blow.move;
    const float load = dot(blow.kept, way);
    const Vec3 friction = square_to(blow.kept, blow.normal);
    if (load < -1e-4F * dot(blow.move, way)) {
      blow.move = {};
      settled = false;
    } else if (blow.stuck && length(friction) > load * push.static_friction + 1e-4F * length(blow.move)) {
      blow.move = (blow.normal + normalized(friction) * push.friction) * dot(blow.move, blow.normal);
      blow.stuck = settled = false;
    }
  }
  return settled;
}

bool Coupling::find_losses(const StepContext& context, const BodySlots& slots) {
  for (const Blow& blow : blows_) {
    const Actor& actor = *blow.actor;
    if (!actor.bearer_velocity) continue;
    const Vec3 drift =
        (actor.frame ? actor.frame->drift.velocity : Vec3{}) + (actor.skin ? actor.skin->drift.velocity : Vec3{});
    tallies_[blow.push->body->slot].hysteresis.add(blow.kept / actor.positions[blow.push->slot].w,
                                                   *actor.bearer_velocity + drift);
  }
  bool any = false;
  for (const Body* body : touched_) {
    Tally& tally = tallies_[body->slot];
    any = tally.hysteresis.set(*body, slots, tally.move, context.substep) || any;
  }
  return any;
}

void Coupling::settle_blows(const StepContext& context, const BodySlots& slots) {
  for (Blow& blow : blows_) {
    if (blow.lacks_friction) rub(context, blow);
  }
  bool settled = solve_blows(slots, true);
  settled = !find_losses(context, slots) && settled;
  for (int round = 2; !settled; ++round) settled = solve_blows(slots, round < blow_rounds);
}

}  // namespace supple
