#include "machines.h"

#include <algorithm>

#include "attachment.h"
#include "island.h"

namespace supple {
namespace {

// Under this ratio of masses, one pass keeps joints within about 1% of their length.
constexpr float joint_overload = 25;

// A body is crushed between its joint and what it touches past this ratio.
constexpr float leaf_overload = 4;
// And it is shaken between a joint and particles whose inertia is this share of its own.
constexpr float pin_overload = 0.2F;

bool is_outweighed(const Body& body) {
  const auto is_heavy = [&](const Joint* joint) {
    const Body* const other = joint->bodies[joint->bodies[0] == &body ? 1 : 0];
    return other != nullptr && !joint->state.broken && other->inverse_mass * leaf_overload < body.inverse_mass;
  };
  if (std::ranges::any_of(body.joints, is_heavy)) return true;
  const float most_turn = std::max({body.inverse_moments.x, body.inverse_moments.y, body.inverse_moments.z});
  float ratio = 0;
  for (const Attachment* attachment : body.attachments) {
    const Actor& actor = *attachment->actor;
    for (const std::uint32_t slot : attachment->slots) {
      const Vec3 arm = narrow(actor.world_position(slot) - body.frame.position);
      ratio += actor.properties.material.density * actor.data().masses[slot] *
               (body.inverse_mass + dot(arm, arm) * most_turn);
    }
  }
  return ratio > pin_overload;
}

bool is_link(const Body& body) {
  return std::ranges::count_if(body.joints, [](const Joint* joint) { return !joint->state.broken; }) > 1;
}

bool may_touch(const Actor& strand, std::uint32_t tile, const Body& body) {
  const float margin =
      strand.largest_radius + strand.data().longest_edge / 2 + (strand.bounds.min.x - strand.swept_bounds.min.x);
  const Box near = grown(Box{narrow(body.place.min - strand.origin), narrow(body.place.max - strand.origin)}, margin);
  const SlotRange range = strand.data().tile(tile);
  return std::any_of(strand.positions.begin() + range.first, strand.positions.begin() + range.end,
                     [&](Float4 particle) { return squared_distance(near, particle.xyz()) == 0; });
}

}  // namespace

bool has_weak_link(std::span<Body* const> bodies) {
  float heaviest = 3e38F;  // Both are inverse masses.
  float lightest_link = 0;
  for (const Body* body : bodies) {
    if (body->joints.empty()) continue;
    if (is_outweighed(*body)) return true;
    heaviest = std::min(heaviest, body->inverse_mass);
    if (is_link(*body)) lightest_link = std::max(lightest_link, body->inverse_mass);
  }
  return lightest_link / joint_overload > heaviest;
}

void Machines::mark_machine(Body& first) {
  bool wanted = false;
  members_.clear();
  const auto take = [&](Body& body) {
    if (marks_[body.slot] >= Mark::left) return;
    wanted = std::exchange(marks_[body.slot], Mark::left) == Mark::wanted || wanted;
    members_.push_back(&body);
  };
  take(first);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows.
  for (std::size_t i = 0; i < members_.size(); ++i) {
    for (const Joint* joint : members_[i]->joints) {
      for (Body* end : joint->bodies) {
        if (end != nullptr && !joint->state.broken) take(*end);
      }
    }
  }
  if (!wanted && !has_weak_link(members_)) return;
  for (const Body* body : members_) marks_[body->slot] = Mark::taken;
}

void Machines::find(const StepContext& context, const Island& island, std::span<Actor* const> strands) {
  joints.clear();
  other_joints.clear();
  pins.clear();
  other_pins = island.pins;
  if (island.joints.empty() || !context.settings[ConstraintType::joint].enabled) return;
  marks_.assign(island.bodies.size(), Mark::none);
  for (std::uint32_t slot = 0; slot < island.bodies.size(); ++slot) island.bodies[slot]->slot = slot;

  const auto want = [&](const Body* body) {
    // One of another island may have strayed near.
    if (body != nullptr && body->island == island.bodies[0]->island && body->stamp == island.bodies[0]->stamp)
      marks_[body->slot] = Mark::wanted;
  };
  for (const Actor* strand : strands) {
    for (const Attachment* attachment : strand->attachments) want(attachment->body);
    for (std::uint32_t tile = 0; tile < strand->contacts.size(); ++tile) {
      for (const NearPart& near : strand->contacts[tile].near) {
        const Body* const body = near.collider.body;
        if (body != nullptr && !body->joints.empty() && may_touch(*strand, tile, *body)) want(body);
      }
    }
  }
  for (Joint* joint : island.joints) {
    Body& body = *joint->bodies[joint->bodies[0] == nullptr ? 1 : 0];
    if (marks_[body.slot] < Mark::left) mark_machine(body);
    (marks_[body.slot] == Mark::taken ? joints : other_joints).push_back(joint);
  }
  const auto is_taken = [&](const Attachment* pin) {
    const Actor& actor = *pin->actor;
    return marks_[pin->body->slot] == Mark::taken && !actor.is_chained() && !actor.state.paused &&
           !actor.data().is_oriented();
  };
  std::ranges::copy_if(island.pins, std::back_inserter(pins), is_taken);
  std::erase_if(other_pins, is_taken);
}

}  // namespace supple
