#include "chain_nodes.h"

#include <algorithm>

#include "attachment.h"
#include "coupling.h"
#include "pose.h"
#include "stitch_batch.h"

namespace supple {
namespace {

constexpr double held_mass = 1e30;

std::uint64_t guest_key(const Actor& actor, std::uint32_t slot) { return std::uint64_t{actor.id.index} << 32 | slot; }

ChainNodes::Node node_at(Float4 particle, DVec3 shift) {
  return {widen(particle.xyz()) + shift, {}, particle.w > 0 ? double{1 / particle.w} : held_mass};
}

void move_particle(Float4& particle, DVec3 move) {
  if (particle.w > 0) particle.set_xyz(narrow(widen(particle.xyz()) + move));
}

// Jᵀ v
DVec3 felt_by(const Tie::Term& term, DVec3 v) { return v * term.weight + cross(term.arm, v); }

DMat3 felt_by(const Tie::Term& term, const DMat3& m) {
  if (term.arm == DVec3{}) return m * term.weight;
  return {{felt_by(term, m.columns[0]), felt_by(term, m.columns[1]), felt_by(term, m.columns[2])}};
}

}  // namespace

void ChainNodes::add_pairs(const Actor& actor) {
  const std::uint32_t first = actor.strand->first_node;
  const std::uint32_t frames = of_frame(actor, 0);
  const bool oriented = actor.data().is_oriented();
  for (const auto [a, b, same] : actor.data().triangles) {
    pairs_.push_back({first + a, first + b});
    if (!oriented) continue;
    pairs_.insert(pairs_.end(), {{first + a, frames + a},
                                 {first + a, frames + b},
                                 {first + b, frames + a},
                                 {first + b, frames + b},
                                 {frames + a, frames + b}});
  }
}

void ChainNodes::number(std::span<Actor* const> strands, std::span<StitchBatch* const> stitch_batches,
                        std::span<Attachment* const> pins) {
  strands_ = strands;
  first_guest_ = 0;
  pairs_.clear();
  for (Actor* actor : strands) {
    actor->strand->first_node = first_guest_;
    first_guest_ += actor->data().size() * (actor->data().is_oriented() ? 2 : 1);
    add_pairs(*actor);
  }
  lasting_pairs_ = pairs_.size();
  pattern_is_set_ = false;
  guests_.clear();
  for (const StitchBatch* stitch_batch : stitch_batches) {
    if (!stitch_batch->is_chained()) continue;
    stitch_batch->for_each_particle([&](Actor& actor, std::uint32_t slot) {
      if (!actor.is_chained() && !actor.state.paused) guests_.push_back({guest_key(actor, slot), &actor, slot});
    });
  }
  for (const Attachment* pin : pins) {
    for (const std::uint32_t slot : pin->slots) guests_.push_back({guest_key(*pin->actor, slot), pin->actor, slot});
  }
  std::ranges::sort(guests_, {}, &Guest::key);
  guests_.erase(
      std::unique(guests_.begin(), guests_.end(), [](const Guest& a, const Guest& b) { return a.key == b.key; }),
      guests_.end());
}

std::uint32_t ChainNodes::add_node(Guest& guest) {
  nodes.push_back(node_at(guest.actor->positions[guest.slot], guest.actor->origin - origin));
  return guest.node = static_cast<std::uint32_t>(nodes.size() - 1);
}

void ChainNodes::load(const BodySlots& slots) {
  nodes.resize(first_guest_);
  for (const Actor* actor : strands_) {
    const DVec3 shift = actor->origin - origin;
    Node* const own = &nodes[actor->strand->first_node];
    const std::uint32_t count = actor->data().size();
    for (std::uint32_t slot = 0; slot < count; ++slot) own[slot] = node_at(actor->positions[slot], shift);
    for (std::uint32_t slot = 0; actor->data().is_oriented() && slot < count; ++slot)
      own[count + slot] = {{}, {}, own[slot].mass / double{actor->data().inverse_gyrations[slot]}};
  }
  for (Guest& guest : guests_) add_node(guest);
  touched_.clear();
  slots_ = &slots;
  bodies_.clear();
  inertias_.clear();
  body_nodes_.clear();
  pairs_.resize(lasting_pairs_);
}

void ChainNodes::store(const StepContext& context, BodySlots& slots) {
  DVec3 sum;
  for (const Node& node : nodes) sum += node.move;
  if (!is_finite(narrow(sum))) return;
  for (Actor* actor : strands_) {
    const Node* const own = &nodes[actor->strand->first_node];
    const std::uint32_t count = actor->data().size();
    for (std::uint32_t slot = 0; slot < count; ++slot) move_particle(actor->positions[slot], own[slot].move);
    std::vector<Float4>& orientations = actor->strand->orientations;
    for (std::uint32_t slot = 0; slot < orientations.size(); ++slot) {
      if (actor->positions[slot].w > 0)
        orientations[slot] = as_float4(turned_by(as_quat(orientations[slot]), narrow(own[count + slot].move)));
    }
  }
  for (const auto* list : {&guests_, &touched_}) {
    for (const Guest& guest : *list) move_particle(guest.actor->positions[guest.slot], nodes[guest.node].move);
  }
  for (Body* body : bodies_) {
    const Node* const own = &nodes[body_nodes_[body->slot]];
    shove(context, slots, *body, {narrow(own[0].move), narrow(own[1].move)});
  }
}

std::uint32_t ChainNodes::of_particle(const Actor& actor, std::uint32_t slot) const {
  if (actor.state.paused) return no_index;
  if (actor.is_chained()) return actor.strand->first_node + slot;
  return std::ranges::lower_bound(guests_, guest_key(actor, slot), {}, &Guest::key)->node;
}

std::uint32_t ChainNodes::of_touched(Actor& actor, std::uint32_t slot) {
  if (actor.is_chained()) return actor.strand->first_node + slot;
  const std::uint64_t key = guest_key(actor, slot);
  const auto guest = std::ranges::lower_bound(guests_, key, {}, &Guest::key);
  if (guest != guests_.end() && guest->key == key) return guest->node;
  const auto known = std::ranges::lower_bound(touched_, key, {}, &Guest::key);
  return known != touched_.end() && known->key == key ? known->node
                                                      : add_node(*touched_.insert(known, {key, &actor, slot}));
}

std::uint32_t ChainNodes::of_body(Body& body) {
  body_nodes_.resize(slots_->body_count, no_index);
  std::uint32_t& node = body_nodes_[body.slot];
  if (node != no_index) return node;
  node = static_cast<std::uint32_t>(nodes.size());
  nodes.push_back({slots_->frame(body).position - origin, {}, 1 / double{body.inverse_mass}});
  nodes.push_back({});
  bodies_.push_back(&body);
  inertias_.push_back(body.inertia(slots_->rotation(body.slot)));
  return node;
}

void ChainNodes::add_point(Tie& tie, Body* body, DVec3 point, double weight) {
  if (body == nullptr) return;
  const std::uint32_t node = of_body(*body);
  const DVec3 arm = point - nodes[node].place;
  tie.add(node, weight);
  tie.add(node + 1, 0, arm * weight);
}

void ChainNodes::join(const Tie& tie) {
  for (std::size_t i = 0; i < tie.count; ++i) {
    for (std::size_t j = 0; j < i; ++j) pairs_.push_back({tie.terms[j].node, tie.terms[i].node});
  }
}

void ChainNodes::begin_system() {
  system.set_pattern(nodes.size(), pairs_, std::exchange(pattern_is_set_, true) ? lasting_pairs_ : 0);
  system.clear_couplings();
  for (std::uint32_t node = 0; node < nodes.size(); ++node)
    system.reset(node, nodes[node].mass, nodes[node].move * -nodes[node].mass);
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    const std::uint32_t turn = body_nodes_[bodies_[i]->slot] + 1;
    system.add(turn, inertias_[i], -(inertias_[i] * nodes[turn].move));
    if (bodies_[i]->properties.lock_position == Vec3{}) continue;
    const DMat3 locks = DMat3::diagonal(bodies_[i]->masses() - DVec3{1, 1, 1} * nodes[turn - 1].mass);
    system.add(turn - 1, locks, -(locks * nodes[turn - 1].move));
  }
}

void ChainNodes::add(const Tie& tie, const DMat3& stiffness, DVec3 force) {
  for (std::size_t i = 0; i < tie.count; ++i) {
    const Tie::Term& term = tie.terms[i];
    const DMat3 response = felt_by(term, stiffness).transposed();
    system.add(term.node, felt_by(term, response), -felt_by(term, force));
    for (const Tie::Term& other : tie.used().first(i)) {
      const DMat3 block = felt_by(other, response);
      if (other.node != term.node) {
        system.couple(other.node, term.node, block);
      } else {
        system.add(term.node, block + block.transposed(), {});
      }
    }
  }
}

void ChainNodes::steady(const Tie& tie, double force) {
  for (const Tie::Term& term : tie.used()) {
    if (term.arm == DVec3{}) continue;
    const DMat3 stiffness = stiffness_about(normalized(term.arm), 0, force * length(term.arm));
    system.add(term.node, stiffness, -(stiffness * nodes[term.node].move));
  }
}

DVec3 ChainNodes::value_of(const Tie& tie, bool stepped) const {
  DVec3 value = tie.first;
  for (const auto& [node, weight, arm] : tie.used()) {
    const DVec3 move = stepped ? nodes[node].move + system.solution(node) : nodes[node].move;
    value += move * weight + cross(move, arm);
  }
  return value;
}

double ChainNodes::greatest_body_turn() const {
  double greatest = 0;
  for (const Body* body : bodies_) greatest = std::max(greatest, length(system.solution(body_nodes_[body->slot] + 1)));
  return greatest;
}

void ChainNodes::advance(double share) {
  for (std::uint32_t node = 0; node < nodes.size(); ++node) nodes[node].move += system.solution(node) * share;
}

void ChainNodes::hold_back(float substep) {
  float fastest = 0;
  for (const Actor* actor : strands_) {
    for (std::size_t slot = 0; slot < actor->positions.size(); ++slot)
      fastest = std::max(fastest, length(actor->velocities[slot].xyz()));
  }
  for (const Actor* actor : strands_) {
    for (std::uint32_t slot = 0; slot < actor->positions.size(); ++slot) {
      DVec3& move = nodes[actor->strand->first_node + slot].move;
      const DVec3 whole = widen((actor->positions[slot] - actor->previous[slot]).xyz()) + move;
      move -= whole * std::max(1 - double{fastest * substep} / (length(whole) + 1e-30), 0.0);
    }
  }
}

}  // namespace supple
