#include "narrow_phase.h"

#include <algorithm>

#include "joint.h"
#include "pose.h"

namespace supple {
namespace {

// A pair keeps its points while it has moved by less than this share of its size, and turned by less than twice as
// many radians.
constexpr float still_share = 0.002F;
constexpr float still_turn = 0.001F;
// A contact with a triangle mesh takes over from an old one whose normal was within this cosine.
constexpr float same_normal = 0.9F;

bool are_joined(const Body& body, ColliderId other) {
  return std::ranges::any_of(body.joints, [&](const Joint* joint) {
    return (joint->ends[0] == other || joint->ends[1] == other) && !joint->settings.collide && !joint->state.broken;
  });
}

bool is_ball(const Body& owner, const Body* other) {
  return owner.ball_radius > 0 && (other == nullptr || other->ball_radius > 0);
}

float swing_of(const Body* body, const Screw& velocity) {
  return body != nullptr && body->ball_radius == 0 ? length(velocity.angular) * body->reach : 0;
}

bool holds_still(const Footprint& footprint, const Pose& relative, const Approach& approach) {
  const double most = approach.size * double{still_share};
  const DVec3 move = relative.position - footprint.found_at.position;
  const Quat turn = relative.rotation * footprint.found_at.rotation.inverse();
  return dot(move, move) < most * most &&
         turn.x * turn.x + turn.y * turn.y + turn.z * turn.z < still_turn * still_turn &&
         approach.margin + length(approach.travel) < 1.2 * double{footprint.margin};
}

}  // namespace

NarrowPhase::Side NarrowPhase::side_of(const Inputs& inputs, const Body& body) {
  const Pose frame = inputs.slots.frame(body);
  return {{{}, body.id},          body.collider,  &body,
          body.shape_pose(frame), frame.position, inputs.slots.velocity(body.slot)};
}

// It looks ahead for as long as the contacts will last if both keep going.
Approach NarrowPhase::approach_of(const Inputs& inputs, const Side& a, const Side& b, float fixed_swing) {
  const StepContext& context = inputs.context;
  const auto slack = [&](const Side& side) {
    return side.body != nullptr ? inputs.slots.watches[side.body->slot].expected_move.w : 0;
  };
  // Whatever bears a body is about to undo what this substep's forces have added.
  const auto coasting = [&](const Side& side) {
    return side.velocity.linear - inputs.slots.traits[side.body->slot].acceleration.xyz() * context.substep;
  };
  const Vec3 velocity = coasting(a) - (b.body != nullptr ? coasting(b) : b.velocity.at(narrow(a.centre - b.centre)));
  const float margin = slack(a) + slack(b);
  const float left = context.step * (1 - context.share_at(inputs.substep));
  const float window = std::min(context.substep + margin / (length(velocity) + 1e-9F), left);
  const float swing = swing_of(a.body, a.velocity) + swing_of(b.body, b.velocity) + fixed_swing;
  return {widen(velocity * window), margin + swing * context.substep,
          std::min(a.body->thickness, b.body != nullptr ? b.body->thickness : 3e38F)};
}

// Old manifolds are in the order in which pairs are met, so those that are passed over have ended.
std::span<Manifold> NarrowPhase::take_old(const Inputs& inputs, Body& owner, const Thing& other, bool is_fixed) {
  const auto key = [](bool fixed, const Thing& t) {
    return std::tuple(fixed, t.collider.index, t.collider.generation, t.member);
  };
  const std::span<Manifold> old = owner.manifolds;
  for (; next_old_ < old.size() && key(old[next_old_].partner == nullptr, old[next_old_].other) < key(is_fixed, other);
       ++next_old_) {
    if (old[next_old_].lane) inputs.blocks.drop(old[next_old_]);
  }
  const std::size_t first = next_old_;
  while (next_old_ < old.size() && old[next_old_].other == other) ++next_old_;
  return old.subspan(first, next_old_ - first);
}

float NarrowPhase::search(const Inputs& inputs, Body& owner) {
  found_.clear();
  footprints_.clear();
  next_old_ = 0;
  const Side a = side_of(inputs, owner);
  const auto later =
      std::ranges::upper_bound(owner.neighbours, owner.id.index, {}, [](const Body* b) { return b->id.index; });
  for (const Body* other : std::span(later, owner.neighbours.end())) meet_body(inputs, owner, a, *other);
  float speed = 0;
  if (inputs.strays[owner.slot] == 0) {
    take_old(inputs, owner, {}, true);
    for (const Manifold& manifold : std::span(owner.manifolds).subspan(next_old_)) keep(owner, manifold);
  } else {
    if (!owner.mirror) speed = meet_colliders(inputs, owner, a);
    take_old(inputs, owner, {{}, {no_index}}, true);
  }
  owner.manifolds = found_;
  owner.footprints = footprints_;
  return speed;
}

void NarrowPhase::meet_body(const Inputs& inputs, Body& owner, const Side& a, const Body& other) {
  if (inputs.strays[owner.slot] == 0 && inputs.strays[other.slot] == 0) {
    for (const Manifold& manifold : take_old(inputs, owner, {{}, other.id}, false)) keep(owner, manifold);
    return;
  }
  const BodySlots& slots = inputs.slots;
  const Vec3 apart = narrow(a.centre - other.frame.position) - slots.motions[other.slot].move.xyz();
  const Vec3 closing = (a.velocity.linear - slots.motions[other.slot].velocity.xyz()) * inputs.context.substep;
  const float near = owner.reach + other.reach + slots.watches[owner.slot].expected_move.w +
                     slots.watches[other.slot].expected_move.w + std::abs(closing.x) + std::abs(closing.y) +
                     std::abs(closing.z);
  if (dot(apart, apart) > near * near || are_joined(owner, other.id)) return;
  // Balls that pass each other slowly need no sweep.
  if (owner.ball_radius > 0 && other.ball_radius > 0 && dot(closing, closing) < 0.0025F * near * near)
    return meet_ball(inputs, owner, other, apart);
  const Side b = side_of(inputs, other);
  const std::span<Manifold> old = take_old(inputs, owner, b.thing, false);
  Approach approach = approach_of(inputs, a, b, 0);
  if (!old.empty()) approach.margin += double{old[0].spacer};
  meet({inputs, owner, a, b, old, approach});
}

Manifold& NarrowPhase::keep(const Body& owner, const Manifold& manifold) {
  Manifold& kept = found_.emplace_back(manifold);
  if (manifold.is_ball()) return kept;
  kept.footprint = static_cast<std::uint32_t>(footprints_.size());
  footprints_.push_back(owner.footprints[manifold.footprint]);
  return kept;
}

Contact NarrowPhase::last_contact(Body& owner, const ColliderDefinition& other, Vec3 normal) const {
  const Manifold& manifold = found_.back();
  return {&owner,
          static_cast<std::uint32_t>(found_.size() - 1),
          manifold.lane,
          {owner.slot, manifold.partner != nullptr ? manifold.partner->slot : no_index},
          combined(owner.collider->material, other.material),
          normal};
}

void NarrowPhase::meet_ball(const Inputs& inputs, Body& owner, const Body& other, Vec3 apart) {
  const std::span<Manifold> old = take_old(inputs, owner, {{}, other.id}, false);
  if (!old.empty() && old[0].lane) inputs.blocks.read(old[0]);
  Manifold& manifold = !old.empty() && old[0].is_ball() ? found_.emplace_back(old[0])
                                                        : found_.emplace_back(Manifold{{{}, other.id}, 0, 0, &other});
  const float distance = length(apart);
  const Vec3 normal = distance > 1e-12F ? apart / distance : Vec3{0, 1, 0};
  manifold.count = 1;
  manifold.normal = normal;
  balls.push_back({last_contact(owner, *other.collider, normal), distance - owner.ball_radius - other.ball_radius});
}

float NarrowPhase::meet_colliders(const Inputs& inputs, Body& owner, const Side& a) {
  const StepContext& context = inputs.context;
  const float slack = inputs.slots.watches[owner.slot].expected_move.w;
  const float reach = owner.reach + 2 * slack + length(a.velocity.linear) * context.substep;
  colliders_.clear();
  context.colliders.for_each_fixed_in(WorldBox::around(a.centre, reach), [&](const FoundCollider& found) {
    const ColliderDefinition& other = *found.definition;
    const bool far_plane =
        found.start == nullptr && other.shape.data().is_plane() && other.pose.to_local(a.centre).y > reach + 1e-3F;
    if (!far_plane && !other.trigger && other.filter.meets(a.collider->filter) && !found.is_related_to(owner.family) &&
        !are_joined(owner, found.thing.collider)) {
      colliders_.push_back(found);
    }
  });
  std::ranges::sort(colliders_, {}, [](const FoundCollider& found) { return key_of(found.thing); });
  float fastest = 0;
  for (const FoundCollider& found : colliders_) {
    const Pose pose = found.pose_at(context.share_at(inputs.substep));
    Side b = {found.thing, found.definition, nullptr, pose, pose.position, {}};
    if (found.start != nullptr) {
      const Pose next = found.pose_at(context.share_at(inputs.substep + 1));
      b.velocity = Screw{narrow(next.position - pose.position), turn_between(pose.rotation, next.rotation)} *
                   (1 / context.substep);
    }
    const float swing = length(b.velocity.angular) * owner.reach;
    fastest = std::max(fastest, length(b.velocity.at(narrow(a.centre - b.centre))) + swing);
    meet({inputs, owner, a, b, take_old(inputs, owner, b.thing, true), approach_of(inputs, a, b, swing)});
  }
  return fastest;
}

void NarrowPhase::meet(const Pair& pair) {
  for (Manifold& manifold : pair.old) {
    if (manifold.lane) pair.inputs.blocks.read(manifold);
  }
  const Pose relative = relative_to(pair.a.pose, pair.b.pose);
  if (!pair.old.empty() && !pair.old[0].is_ball() && !is_ball(pair.owner, pair.b.body) &&
      holds_still(pair.owner.footprints[pair.old[0].footprint], relative, pair.approach)) {
    for (const Manifold& manifold : pair.old) add_contact(pair, keep(pair.owner, manifold), {});
    return;
  }
  meet_parts(pair, relative);
  for (const Manifold& manifold : pair.old) {
    if (manifold.count != 0 && manifold.lane) pair.inputs.blocks.drop(manifold);
  }
}

void NarrowPhase::meet_parts(const Pair& pair, const Pose& relative) {
  const ShapeData& own = pair.a.collider->shape.data();
  const std::vector<Part>& others = pair.b.collider->shape.data().parts;
  for (std::size_t j = 0; j < others.size(); ++j) {
    const Part& other = others[j];
    const Pose in_part = relative_to(relative, other.pose);
    Approach approach = pair.approach;
    approach.travel = (pair.b.pose.rotation * other.pose.rotation).inverse() * approach.travel;
    const auto may_touch = [&](const Box& box) {
      const Box swept = grown(merged(box, moved(box, narrow(approach.travel))), static_cast<float>(approach.margin));
      return other.kind == PartKind::plane || overlap(swept, other.bounds);
    };
    if (own.parts.size() > 1 && !may_touch(placed(own.bounds, in_part))) continue;
    for (std::size_t i = 0; i < own.parts.size(); ++i) {
      const Pose pose = in_part * own.parts[i].pose;
      const Box region = placed(own.parts[i].bounds, pose);
      if (!may_touch(region)) continue;
      const Convex shape = Convex::of(own.parts[i], Placement::of(pose));
      found_patches_.clear();
      if (other.is_convex()) {
        found_patches_.push_back(patch_between(shape, Convex::of(other, {}), approach));
      } else {
        add_mesh_patches(shape, region, other, approach, found_patches_);
      }
      for (const Patch& patch : found_patches_) {
        if (patch.count != 0) add_patch(pair, relative, i, j, patch);
      }
    }
  }
}

// It starts as the old one that is most like it, which is then marked as taken.
Manifold& NarrowPhase::add_manifold(const Pair& pair, std::size_t part, std::size_t other_part, Vec3 normal) {
  std::pair<float, Manifold*> best = {same_normal, nullptr};
  for (Manifold& old : pair.old) {
    const bool alike = old.count != 0 && old.part == part && old.other_part == other_part &&
                       old.is_ball() == is_ball(pair.owner, pair.b.body);
    if (alike && dot(old.normal, normal) > best.first) best = {dot(old.normal, normal), &old};
  }
  Manifold& manifold = best.second != nullptr ? found_.emplace_back(*best.second) : found_.emplace_back();
  if (best.second != nullptr) best.second->count = 0;
  manifold.other = pair.b.thing;
  manifold.part = static_cast<std::uint16_t>(part);
  manifold.other_part = static_cast<std::uint16_t>(other_part);
  manifold.partner = pair.b.body;
  manifold.normal = normal;
  return manifold;
}

void NarrowPhase::add_patch(const Pair& pair, const Pose& relative, std::size_t part, std::size_t other_part,
                            const Patch& patch) {
  const Pose& frame = pair.b.collider->shape.data().parts[other_part].pose;
  const Vec3 normal = narrow(frame.rotation * patch.normal);
  if (is_ball(pair.owner, pair.b.body)) {
    return add_ball(pair, add_manifold(pair, part, other_part, pair.b.pose.rotation * normal),
                    static_cast<float>(patch.least_gap()));
  }
  Manifold& manifold = add_manifold(pair, part, other_part, normal);
  const Manifold old = manifold;
  manifold.count = static_cast<std::uint32_t>(patch.count);
  manifold.footprint = static_cast<std::uint32_t>(footprints_.size());
  Footprint& footprint = footprints_.emplace_back();
  const DVec3 world_normal = widen(pair.b.pose.rotation * normal);
  for (std::size_t i = 0; i < patch.count; ++i) {
    const Vec3 place = relative.to_local(frame.position + frame.rotation * patch.points[i].position);
    footprint.points[i] = {place,
                           patch.points[i].gap - dot(world_normal, pair.a.pose.to_world(place) - pair.b.pose.position)};
  }
  // Each old point hands its load to the nearest new one.
  manifold.impulses.normal = {};
  const auto points = std::span(footprint.points).first(patch.count);
  for (std::size_t i = 0; i < old.count; ++i) {
    const Vec3 place = pair.owner.footprints[old.footprint].points[i].place;
    const auto nearest = std::ranges::min_element(
        points, {}, [&](const Footprint::Point& p) { return dot(p.place - place, p.place - place); });
    manifold.impulses.normal[static_cast<std::size_t>(nearest - points.begin())] += old.impulses.normal[i];
  }
  footprint.found_at = relative;
  footprint.margin = patch.lead == DVec3{} ? static_cast<float>(pair.approach.margin) : 0;
  add_contact(pair, manifold, pair.b.pose.rotation * narrow(frame.rotation * patch.lead));
}

void NarrowPhase::add_ball(const Pair& pair, Manifold& manifold, float gap) {
  manifold.count = 1;
  const Vec3 arm = narrow(pair.a.centre - pair.b.centre) - manifold.normal * pair.owner.ball_radius;
  balls.push_back({last_contact(pair.owner, *pair.b.collider, manifold.normal), gap});
  balls.back().fixed_velocity = {pair.b.velocity.at(arm), pair.b.velocity.angular};
}

void NarrowPhase::add_contact(const Pair& pair, const Manifold& manifold, Vec3 lead) {
  const Vec3 normal = pair.b.pose.rotation * manifold.normal;
  PatchContact& contact = patches.emplace_back(PatchContact{last_contact(pair.owner, *pair.b.collider, normal)});
  contact.count = manifold.count;
  const auto& points = footprints_[manifold.footprint].points;
  const auto& loads = manifold.impulses.normal;
  const bool loaded = loads[0] + loads[1] + loads[2] + loads[3] > 1e-20F;
  float least = 3e38F;
  for (std::size_t i = 0; i < manifold.count; ++i) {
    const DVec3 point = pair.a.pose.to_world(points[i].place);
    contact.offsets[i] = narrow(point - pair.a.centre);
    contact.gaps[i] = static_cast<float>(points[i].height + dot(widen(normal), point - pair.b.pose.position));
    least = std::min(least, contact.gaps[i]);
  }
  // Friction acts where the load is, or for a new contact where it is about to be.
  float total = 0;
  for (std::size_t i = 0; i < manifold.count; ++i) {
    const float weight = loaded ? loads[i] : 1 / (contact.gaps[i] - least + 1e-3F);
    contact.arm_a += contact.offsets[i] * weight;
    total += weight;
  }
  contact.arm_a = contact.arm_a / total;
  for (Vec3& offset : contact.offsets) offset -= contact.arm_a;
  const Vec3 arm = narrow(pair.a.centre - pair.b.centre) + contact.arm_a + lead;
  if (pair.b.body != nullptr) {
    contact.arm_b = arm;
  } else {
    contact.fixed_velocity = {pair.b.velocity.at(arm), pair.b.velocity.angular};
  }
}

}  // namespace supple
