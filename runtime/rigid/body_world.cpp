#include "body_world.h"

#include <algorithm>

#include "look_ahead.h"
#include "narrow_phase.h"
#include "pose.h"

namespace supple {
namespace {

std::uint32_t index_of(const Body* body) { return body->id.index; }

WorldBox bounds_at(const Body& body, const Pose& frame, float turn) {
  const WorldBox ball = WorldBox::around(frame.position, body.reach);
  if (body.ball_radius > 0) return ball;
  const WorldBox box =
      grown(WorldBox::of(body.collider->shape.data().bounds, body.shape_pose(frame)), turn * body.reach);
  return {upper(box.min, ball.min), lower(box.max, ball.max)};
}

WorldBox swept(const WorldBox& box, Vec3 move) { return merged(box, {box.min + widen(move), box.max + widen(move)}); }

// A ball cannot reach the corners of its box.
bool can_reach(const Body& a, const Body& b) {
  const double radii = a.ball_radius + b.ball_radius;
  const DVec3 apart =
      upper(upper(a.place.min - b.place.max, b.place.min - a.place.max) + DVec3{radii, radii, radii}, {});
  return dot(apart, apart) <= radii * radii;
}

bool may_meet(const Body& a, const Body& b) {
  return &a != &b && can_reach(a, b) && a.collider->filter.meets(b.collider->filter) && !(a.mirror && b.mirror) &&
         (a.family == no_index || a.family != b.family);
}

}  // namespace

ColliderId BodyWorld::add(const BodyDefinition& definition, const MassProperties& mass, AggregateId aggregate) {
  const auto owned = std::make_shared<Body>(definition, mass);
  Body& body = *owned;
  body.place = bounds_at(body, body.frame, 0);
  const FoundCollider found = colliders_.add_body(definition.collider, owned, body.place, aggregate);
  body.id = found.thing.collider;
  body.collider = found.definition;
  body.family = found.family;
  ++count_;
  relocate(body);
  return body.id;
}

void BodyWorld::remove(Body& body) {
  while (!body.joints.empty()) remove_joint(joints.id_at(body.joints.back()->index));
  for (Body* neighbour : body.neighbours) {
    std::erase(neighbour->neighbours, &body);
    wake(*neighbour);
  }
  if (body.listed) {
    awake_[body.listed_at] = awake_.back();
    awake_[body.listed_at]->listed_at = body.listed_at;
    awake_.pop_back();
    sorted_ = false;
  }
  --count_;
  colliders_.remove(body.id);
}

Body* BodyWorld::find(ColliderId id) const {
  const std::optional<FoundCollider> found = colliders_.find_single(id);
  return found ? found->body : nullptr;
}

void BodyWorld::wake(Body& body) {
  body.asleep = false;
  body.calm_time = 0;
  if (std::exchange(body.listed, true)) return;
  body.listed_at = awake_.size();
  awake_.push_back(&body);
  sorted_ = false;
}

void BodyWorld::wake_in(const WorldBox& box, Filter filter) {
  colliders_.for_each_body_in(box, [&](Body& body) {
    if (body.collider->filter.meets(filter) && !body.mirror) wake(body);
  });
}

void BodyWorld::teleport(Body& body, const Pose& pose) {
  body.set_pose(pose);
  if (body.mirror) body.mirror->note_teleport();
  body.manifolds.clear();
  colliders_.set_body_pose(body.id, pose, pose);
  relocate(body);
}

void BodyWorld::carry(Body& body, const Pose& pose) {
  const Pose before = body.frame;
  const Screw load = body.load;
  body.set_pose(pose);
  body.load = load;
  const Quat turn = body.frame.rotation * before.rotation.inverse();
  if (body.mirror) {
    body.mirror->note_carried(
        {narrow(body.frame.position - before.position), turn_between(before.rotation, body.frame.rotation)});
  } else {
    body.velocity = {turn * body.velocity.linear, turn * body.velocity.angular};
  }
  colliders_.set_body_pose(body.id, pose, pose);
  relocate(body);
}

void BodyWorld::relocate(Body& body) {
  for (Body* neighbour : body.neighbours) wake(*neighbour);
  wake(body);
  set_place(body, bounds_at(body, body.frame, 0));
}

void BodyWorld::set_place(Body& body, const WorldBox& place) {
  body.place = place;
  colliders_.set_body_place(body.id, place);
  found_.clear();
  colliders_.for_each_body_in(place, [&](Body& other) {
    if (may_meet(body, other)) found_.push_back(&other);
  });
  std::ranges::sort(found_, {}, index_of);
  const auto position_in = [&](Body& other) {
    return std::ranges::lower_bound(other.neighbours, body.id.index, {}, index_of);
  };
  auto old = body.neighbours.begin();
  for (Body* other : found_) {
    for (; old != body.neighbours.end() && index_of(*old) < index_of(other); ++old)
      (*old)->neighbours.erase(position_in(**old));
    if (old != body.neighbours.end() && *old == other) {
      ++old;
    } else {
      other->neighbours.insert(position_in(*other), &body);
    }
  }
  for (; old != body.neighbours.end(); ++old) (*old)->neighbours.erase(position_in(**old));
  body.neighbours = found_;
}

JointId BodyWorld::add_joint(const JointDefinition& definition) {
  const auto pose_of = [&](ColliderId id) { return id ? colliders_.find_single(id)->definition->pose : Pose{}; };
  const JointId id = joints.add(
      Joint(definition, {find(definition.a), find(definition.b)}, {pose_of(definition.a), pose_of(definition.b)}));
  Joint& joint = *joints.find(id);
  joint.index = id.index;
  for (std::size_t side = 0; side < 2; ++side) {
    if (joint.bodies[side] != nullptr) joint.bodies[side]->joints.push_back(&joint);
    if (joint.bodies[side] == nullptr && joint.ends[side]) anchored_.push_back(&joint);
  }
  wake(joint);
  return id;
}

void BodyWorld::remove_joint(JointId id) {
  Joint& joint = *joints.find(id);
  wake(joint);
  for (std::size_t side = 0; side < 2; ++side) {
    if (joint.ends[side]) std::erase(joint.bodies[side] != nullptr ? joint.bodies[side]->joints : anchored_, &joint);
  }
  joints.remove(id);
}

void BodyWorld::wake(const Joint& joint) {
  for (Body* body : joint.bodies) {
    if (body != nullptr) wake(*body);
  }
}

void BodyWorld::drop_orphaned_joints() {
  for (std::size_t i = anchored_.size(); i-- > 0;) {
    const Joint& joint = *anchored_[i];
    if (!colliders_.find_single(joint.fixed_end())) remove_joint(joints.id_at(joint.index));
  }
}

void BodyWorld::add_force(Body& body, const Screw& force) {
  if (force == Screw{}) return;
  wake(body);
  if (body.forced_at == no_index) {
    body.forced_at = static_cast<std::uint32_t>(forced_.size());
    forced_.push_back({body.id});
  }
  forced_[body.forced_at].in_frame = forced_[body.forced_at].in_frame + force;
}

// A step takes the mean of the forces over the frames since the last, so a steady one is right at any frame rate.
void BodyWorld::end_frame(double seconds, bool will_step) {
  frame_time_ += seconds;
  std::uint32_t kept = 0;
  for (Forced entry : forced_) {
    Body* const body = find(entry.body);
    if (body == nullptr) continue;
    entry.over_time = entry.over_time + std::exchange(entry.in_frame, {}) * static_cast<float>(seconds);
    if (will_step) body->force = std::exchange(entry.over_time, {}) * static_cast<float>(1 / frame_time_);
    body->forced_at = will_step && body->force == Screw{} ? no_index : kept;
    if (body->forced_at != no_index) forced_[kept++] = entry;
  }
  forced_.resize(kept);
  if (will_step) frame_time_ = 0;
}

const std::vector<Body*>& BodyWorld::plan(const StepContext& context) {
  for (Joint* joint : anchored_) {
    const Pose& pose = colliders_.find_single(joint->fixed_end())->definition->pose;
    if (std::exchange(joint->fixed_pose, pose) != pose && !joint->state.broken) wake(*joint);
  }
  if (!std::exchange(sorted_, true)) std::ranges::sort(awake_, {}, index_of);
  const float step = context.step;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < awake_.size(); ++i) {
    look_ahead(awake_, i);
    Body& body = *awake_[i];
    body.listed = !body.asleep;
    if (body.asleep) continue;
    awake_[body.listed_at = kept++] = &body;
    const Vec3 acceleration =
        context.settings.gravity * body.properties.gravity_scale + body.force.linear * body.inverse_mass;
    const Vec3 move =
        (body.velocity.linear + acceleration * (step / 2) + (body.mirror ? body.mirror->drift.linear : Vec3{})) * step;
    const float slack = slack_of(body.thickness, 0, step) + body.overrun;
    const float turn = length(body.velocity.angular) * step;
    const WorldBox needed = swept(grown(bounds_at(body, body.frame, turn), slack), move);
    // With room to spare, a body that is slow or steady keeps its box for several steps.
    const float spare = std::min(0.2F * body.thickness, 0.05F) + 0.1F * length(move);
    if (!contains(body.place, needed) || !contains(grown(needed, 3 * (spare + length(move))), body.place))
      set_place(body, swept(grown(needed, spare), move));
  }
  awake_.resize(kept);
  return awake_;
}

std::optional<WorldBox> BodyWorld::overrun_of(Body& body, std::uint32_t slot, const BodySlots& slots) {
  const Screw moved = slots.moved(slot);
  const float travel = length(moved.linear) + std::min(length(moved.angular), 2.0F) * slots.swing(slot);
  // An overlap as shallow as this is pushed out the right way in the next step.
  const float harmless = slots.thicknesses[slot] / 2;
  if (!(travel > harmless) || !std::isfinite(travel)) return std::nullopt;
  const WorldBox end = bounds_at(body, slots.frame(body), 0);
  if (contains(grown(body.place, harmless), end)) return std::nullopt;
  body.overrun = std::max(body.overrun, std::min(travel, 1e4F));
  return merged(body.place, end);
}

}  // namespace supple
