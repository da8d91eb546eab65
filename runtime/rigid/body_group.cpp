#include "body_group.h"

#include <algorithm>

#include "air.h"
#include "look_ahead.h"
#include "supple/fields.h"

namespace supple {
namespace {

using enum ConstraintType;

constexpr std::size_t bodies_in_a_search = 64;
constexpr std::uint32_t bodies_in_a_run = 256;
// A blow can send a body into something that it had no contact with. That is looked for this often in a substep.
constexpr int most_surprises = 2;

Vec3 zone_acceleration(const ForceZone& zone, DVec3 place) {
  const Vec3 away = narrow(place - zone.position);
  const float share =
      std::clamp((zone.radius - length(away)) / std::max(zone.radius * zone.falloff, 1e-9F), 0.0F, 1.0F);
  if (zone.effect != ZoneEffect::acceleration || !(share > 0)) return {};
  const Vec3 way = zone.type == ZoneType::directional ? zone.direction
                   : zone.type == ZoneType::radial    ? away
                                                      : cross(zone.direction, away);
  return normalized(way) * (zone.strength * share);
}

// A turn so great that it overflows leaves a quaternion of zero, which is finite.
bool is_unit(Quat q) { return std::abs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 0.01F; }

template <class T>
void keep_within(Vector3<T>& v, double limit) {
  const Vector3<T> most = Vector3<T>{1, 1, 1} * static_cast<T>(limit);
  if (dot(v, v) > most.x * most.x) v = lower(upper(v, -most), most);
}

}  // namespace

void BodyGroup::begin(const StepContext& context, std::span<Body* const> bodies, std::span<Joint* const> joints,
                      bool coupled, bool chained) {
  bodies_ = bodies;
  coupled_ = coupled;
  slots.clear();
  reports_ = false;
  winds_.clear();
  for (Body* body : bodies) {
    look_ahead(bodies, slots.body_count);
    Screw forces = body->mirror ? body->mirror->forces(context, *body)
                                : Screw{context.settings.gravity * body->properties.gravity_scale, {}};
    forces = forces + Screw{body->force.linear * body->inverse_mass, body->force.angular};
    context.zones.for_each_near(WorldBox::around(body->frame.position, 0), [&](const ForceZone& zone) {
      forces.linear += zone_acceleration(zone, body->frame.position);
    });
    slots.add(*body, body->mirror ? body->mirror->start(context, *body) : body->velocity, forces, context.substep);
    if (body->properties.drag > 0) winds_.emplace_back(body, wind_at(context, body->frame.position));
    body->touches.clear();
    if (!context.settings[body_contact].enabled) body->manifolds.clear();
    reports_ = reports_ || body->report_contacts;
  }
  contacts_.clear(slots.body_count, chained);
  joints_.fill(context, joints, slots);
}

template <class Job>
void BodyGroup::for_each_body(void (*kernel)(const Job&, SlotRange), const Job& job, SlotRange range,
                              WorkerGroup* workers) {
  share_out(workers, (range.end + bodies_in_a_run - 1) / bodies_in_a_run, [&](std::uint32_t run) {
    kernel(job, {run * bodies_in_a_run, std::min((run + 1) * bodies_in_a_run, range.end)});
  });
}

// The earlier of two bodies owns their contacts, so a stray's earlier neighbours search too.
void BodyGroup::choose_owners(const StepContext& context) {
  wanted_ = strays_;
  const bool all = std::ranges::find(strays_, 0) == strays_.end();
  for (std::uint32_t slot = 0; slot < slots.body_count; ++slot) {
    if (strays_[slot] == 0) continue;
    const Screw velocity = slots.velocity(slot);
    const Screw expected = slots.moved(slot) + velocity * context.substep;
    const float speed = length(velocity.linear) + length(velocity.angular) * slots.swing(slot);
    slots.watches[slot].expected_move = with_w(expected.linear, slack_of(slots.thicknesses[slot], speed, context.step));
    slots.watches[slot].expected_turn.set_xyz(expected.angular);
    if (all) continue;
    const Body& body = *bodies_[slot];
    for (std::size_t i = 0; i < body.neighbours.size() && body.neighbours[i]->id.index < body.id.index; ++i)
      wanted_[body.neighbours[i]->slot] = 1;
  }
  owners_.clear();
  for (std::uint32_t slot = 0; slot < slots.body_count; ++slot) {
    if (wanted_[slot] != 0) owners_.push_back(bodies_[slot]);
  }
}

void BodyGroup::find_contacts(const StepContext& context, int substep, WorkerGroup* workers) {
  choose_owners(context);
  const NarrowPhase::Inputs inputs = {context, slots, contacts_, substep, strays_};
  const bool shared = workers != nullptr && workers->size() > 1;
  const auto search = [&](std::size_t run, NarrowPhase& phase) {
    phase.balls.clear();
    phase.patches.clear();
    const std::size_t end = std::min((run + 1) * bodies_in_a_search, owners_.size());
    for (std::size_t i = run * bodies_in_a_search; i < end; ++i) {
      look_for_contacts(std::span(owners_).first(shared ? end : owners_.size()), i);  // Other threads change theirs.
      look_for_neighbours(owners_, i);
      const std::uint32_t slot = owners_[i]->slot;
      const float fixed_speed = phase.search(inputs, *owners_[i]);
      if (strays_[slot] != 0) slots.watches[slot].expected_turn.w = fixed_speed * context.substep;
    }
  };
  // Alone, it puts each run's contacts away while they are in the cache.
  const std::size_t runs = (owners_.size() + bodies_in_a_search - 1) / bodies_in_a_search;
  searches_.resize(std::max(searches_.size(), shared ? runs : 1));
  const auto seat = [&](NarrowPhase& phase) {
    for (BallContact& contact : phase.balls) contacts_.seat(contact, slots);
    for (PatchContact& contact : phase.patches) contacts_.seat(contact, slots);
  };
  const auto put = [&](const NarrowPhase& phase) {
    for (const BallContact& contact : phase.balls) contacts_.put(contact, slots);
    for (const PatchContact& contact : phase.patches) contacts_.put(contact, slots);
  };
  if (shared) {
    share_out(workers, runs, [&](std::uint32_t run) { search(run, searches_[run]); });
    std::ranges::for_each(std::span(searches_).first(runs), seat);
    return share_out(workers, runs, [&](std::uint32_t run) { put(searches_[run]); });
  }
  for (std::size_t run = 0; run < runs; ++run) {
    search(run, searches_[0]);
    seat(searches_[0]);
    put(searches_[0]);
  }
}

bool BodyGroup::follow_strays(const StepContext& context, int substep, std::uint8_t when, WorkerGroup* workers) {
  std::uint8_t any = 0;
  for (std::size_t slot = 0; slot < strays_.size(); ++slot) any |= strays_[slot] = marks_[slot] & when;
  if (any == 0 || !context.settings[body_contact].enabled) return false;
  find_contacts(context, substep, workers);
  return true;
}

void BodyGroup::solve(const StepContext& context, BodyPhase stage, WorkerGroup* workers) {
  const auto iterations = [&](ConstraintType type) {
    return stage == BodyPhase::solve ? context.settings[type].iterations : 1;
  };
  for (int left = std::max(iterations(joint), iterations(body_contact)); left > 0; --left) {
    if (left <= iterations(joint)) joints_.run(context, stage, slots, workers);
    if (left <= iterations(body_contact)) contacts_.run(context, stage, slots, workers);
    slots.apply_locks();
  }
}

void BodyGroup::advance(const StepContext& context, int substep, WorkerGroup* workers) {
  const BodyKernels& kernels = context.kernels.bodies;
  for_each_body(kernels.accelerate, {slots.arrays(context.substep)}, {0, slots.body_count}, workers);
  for (const auto& [body, wind] : winds_) {
    const Quat rotation = body->shape_pose(slots.frame(*body)).rotation;
    const float share = drag_share(context, *body, rotation, wind - slots.watches[body->slot].start_velocity.xyz());
    slots.add_velocity(body->slot, {(wind - slots.velocity(body->slot).linear) * share, {}});
  }
  slots.apply_locks();
  if (substep == 0) {
    strays_.assign(slots.body_count, 1);
    marks_.resize(slots.body_count);
    if (context.settings[body_contact].enabled) find_contacts(context, substep, workers);
  } else {
    follow_strays(context, substep, WatchBodies::in_the_next, workers);
  }
  for (std::uint32_t slot = 0; coupled_ && slot < slots.body_count; ++slot)
    slots.add_velocity(slot, bodies_[slot]->load);
  solve(context, BodyPhase::warm_start, workers);
  solve(context, BodyPhase::solve, workers);
  for (int surprises = 0;; ++surprises) {
    for_each_body(kernels.watch, {slots.arrays(context.substep), marks_.data()}, {0, slots.body_count}, workers);
    if (surprises == most_surprises || !follow_strays(context, substep, WatchBodies::in_this_substep, workers)) break;
    solve(context, BodyPhase::solve, workers);
  }
  for (std::uint32_t slot = 0; coupled_ && slot < slots.body_count; ++slot)
    slots.add_velocity(slot, std::exchange(bodies_[slot]->load, {}) * -1);
  for_each_body(kernels.move, {slots.arrays(context.substep)}, slots.moving(), workers);
}

void BodyGroup::settle(const StepContext& context, WorkerGroup* workers) {
  solve(context, BodyPhase::relax, workers);
  contacts_.run(context, BodyPhase::bounce, slots, workers);
  slots.apply_locks();
  if (reports_) report();
}

std::optional<float> BodyGroup::hold_apart(const StepContext& context, Body& a, Body& b, float thickness) {
  const auto [owner, partner] = a.id.index < b.id.index ? std::pair(&a, &b) : std::pair(&b, &a);
  std::optional<float> load;
  for (Manifold& manifold : owner->manifolds) {
    if (manifold.partner != partner || !manifold.lane) continue;
    if (thickness > manifold.spacer) contacts_.set_spacer(manifold, thickness);
    manifold.spacer_seen = true;
    const float impulse = dot(contacts_.impulse_of(manifold).first, points_of(manifold).normal);
    load = load.value_or(0) + (impulse + manifold.burden * context.substep) * context.substep;
  }
  return load;
}

void BodyGroup::report() {
  for (Body* owner : bodies_) {
    for (const Manifold& manifold : owner->manifolds) {
      Body* const partner = partner_in(manifold);
      if (!owner->report_contacts && (partner == nullptr || !partner->report_contacts)) continue;
      const auto [impulse, arm] = contacts_.impulse_of(manifold);
      const double weight = length(widen(impulse));
      if (!(weight > 0)) continue;
      const DVec3 point = slots.frame(*owner).position + widen(arm);
      if (owner->report_contacts) note_touch(owner->touches, manifold.other, widen(impulse), point, weight);
      if (partner != nullptr && partner->report_contacts)
        note_touch(partner->touches, {{}, owner->id}, -widen(impulse), point, weight);
    }
  }
}

void BodyGroup::finish(const StepContext& context, Body& body, ColliderWorld& colliders) {
  const Pose start = body.collider->pose;
  const Pose frame = slots.frame(body);
  const Screw velocity = slots.velocity(body.slot);
  const Screw moved = slots.moved(body.slot);
  body.overrun = 0;
  if (!is_finite(frame.position) || !is_finite(velocity.linear) || !is_finite(velocity.angular) ||
      !is_unit(frame.rotation)) {
    body.set_pose(start);
    body.velocity = {};
    body.manifolds.clear();
    body.touches.clear();
    body.calm_time = 0;
    ++body.recoveries;
    return colliders.set_body_pose(body.id, start, start);
  }
  for (Manifold& manifold : body.manifolds) {
    contacts_.read(manifold);
    manifold.lane = {};
    if (!std::exchange(manifold.spacer_seen, false)) manifold.spacer = 0;
  }
  body.velocity = body.mirror ? body.mirror->finish(context, body, frame.rotation, velocity, moved) : velocity;
  body.frame = frame;
  keep_within(body.frame.position, world_limit);
  keep_within(body.velocity.linear, size_limit);
  keep_within(body.velocity.angular, size_limit);
  const Pose end = body.pose();
  colliders.set_body_pose(body.id, start, end);
  if (!coupled_) std::tie(body.next, body.load) = std::pair(end, Screw{});

  const SolverSettings& settings = context.settings;
  const bool slow = length(moved.linear) + length(moved.angular) * body.reach < settings.sleep_speed * context.step;
  const bool gusty = body.properties.drag > 0 && settings.wind.gust > 0;
  const bool calm = settings.sleep && slow && !gusty && (!body.mirror || body.mirror->is_still());
  // A mirror settles with its host at the end of a frame, so it must stay awake until then.
  const bool must_wait = body.mirror && !context.frame.ends && body.calm_time + context.step >= settings.sleep_time;
  body.calm_time = calm ? body.calm_time + (must_wait ? 0 : context.step) : 0;
}

void BodyGroup::abandon() const {
  for (Body* body : bodies_) {
    for (Manifold& manifold : body->manifolds) std::tie(manifold.lane, manifold.spacer_seen) = std::pair(Lane{}, false);
  }
}

void BodyGroup::finish(const StepContext& context, ColliderWorld& colliders, WorkerGroup* workers) {
  share_out(workers, (bodies_.size() + bodies_in_a_run - 1) / bodies_in_a_run, [&](std::size_t run) {
    const std::size_t end = std::min((run + 1) * bodies_in_a_run, bodies_.size());
    for (std::size_t i = run * bodies_in_a_run; i < end; ++i) {
      look_for_contacts(std::span(bodies_).first(end), i);
      finish(context, *bodies_[i], colliders);
    }
  });
  joints_.finish(context, slots);
}

}  // namespace supple
