// The unknowns of an island's chain, and the linear system for one Newton step on them.
//
// Time is in substeps here, so a stiffness is in kilograms and a force in kilogram metres.
#pragma once

#include <span>
#include <vector>

#include "actor.h"
#include "block_system.h"
#include "body_slots.h"

namespace supple {

/// What is rigid is this many times stiffer than the inertia of what it joins, which leaves eight digits of a double.
inline constexpr double rigid_ratio = 1e8;

/// One over the compliance, but never more than what counts as rigid.
inline double stiffness_of(double compliance, double inertia) { return 1 / (compliance + 1 / (rigid_ratio * inertia)); }

/// A vector that is linear in the moves of up to four nodes.
struct Tie {
  /// Adds `weight × move + move × arm`.
  struct Term {
    std::uint32_t node;
    double weight;
    DVec3 arm;
  };

  void add(std::uint32_t node, double weight, DVec3 arm = {}) {
    if (node != no_index && (weight != 0 || arm != DVec3{})) terms[count++] = {node, weight, arm};
  }
  std::span<const Term> used() const { return {terms.data(), count}; }

  DVec3 first;  ///< With no moves.
  std::array<Term, 4> terms;
  std::size_t count = 0;
};

/// One stiffness along a unit vector, and another across it.
inline DMat3 stiffness_about(DVec3 axis, double along, double across) {
  const DVec3 v = axis * (along - across);
  return {{{{v.x * axis.x + across, v.x * axis.y, v.x * axis.z},
            {v.x * axis.y, v.y * axis.y + across, v.y * axis.z},
            {v.x * axis.z, v.y * axis.z, v.z * axis.z + across}}}};
}

/// A node is a particle's move, a rod's particle's turn, or a body's move or turn, from where it was predicted to be.
class ChainNodes {
 public:
  struct Node {
    DVec3 place;  ///< Of a particle, about `origin`.
    DVec3 move;
    double mass;
  };

  /// Once a step: numbers the strands' nodes, and those of the particles that are stitched to them or are in `pins`.
  void number(std::span<Actor* const> strands, std::span<StitchBatch* const> stitch_batches,
              std::span<Attachment* const> pins);
  /// Once a substep: takes the particles as they are, and forgets the bodies and what `join` has been given.
  void load(const BodySlots& slots);
  /// Moves the particles and the bodies. Nothing moves if a node is not finite.
  void store(const StepContext& context, BodySlots& slots);

  /// `no_index` for one of a paused actor.
  std::uint32_t of_particle(const Actor& actor, std::uint32_t slot) const;
  /// Adds the particle for this substep if it is new.
  std::uint32_t of_touched(Actor& actor, std::uint32_t slot);
  static std::uint32_t of_frame(const Actor& rod, std::uint32_t slot) {
    return rod.strand->first_node + rod.data().size() + slot;
  }
  /// Adds the body if it is new. The node of its turn is the next.
  std::uint32_t of_body(Body& body);
  bool has(const Body& body) const { return body.slot < body_nodes_.size() && body_nodes_[body.slot] != no_index; }
  /// Adds a point of a body, which may be null, to a tie.
  void add_point(Tie& tie, Body* body, DVec3 point, double weight);
  std::span<Body* const> bodies() const { return bodies_; }
  /// Says that a tie will couple its nodes.
  void join(const Tie& tie);

  /// Starts a Newton step, with the nodes' inertia.
  void begin_system();
  /// Adds an energy whose gradient in the tie is `force`, and whose Hessian is `stiffness`.
  void add(const Tie& tie, const DMat3& stiffness, DVec3 force);
  /// A force on an arm resists turning as a pendulum does, and would otherwise shake a light body.
  void steady(const Tie& tie, double force);
  DVec3 now(const Tie& tie) const { return value_of(tie, false); }
  /// After the whole of the step that has been solved for.
  DVec3 next(const Tie& tie) const { return value_of(tie, true); }
  /// The largest turn of a body in that step, rad.
  double greatest_body_turn() const;
  void advance(double share);
  /// For a substep that has found no answer: no particle may end it faster than the fastest began it.
  void hold_back(float substep);

  DVec3 origin;
  std::vector<Node> nodes;
  BlockSystem system;

 private:
  struct Guest {
    std::uint64_t key;
    Actor* actor;
    std::uint32_t slot;
    std::uint32_t node = 0;
  };

  DVec3 value_of(const Tie& tie, bool stepped) const;
  std::uint32_t add_node(Guest& guest);
  void add_pairs(const Actor& actor);

  std::span<Actor* const> strands_;
  std::vector<Guest> guests_;   // In the order of their keys. Their nodes follow the strands'.
  std::vector<Guest> touched_;  // Likewise, for one substep.
  std::uint32_t first_guest_ = 0;
  const BodySlots* slots_ = nullptr;
  std::vector<Body*> bodies_;
  std::vector<DMat3> inertias_;
  std::vector<std::uint32_t> body_nodes_;  // By slot.
  std::vector<BlockSystem::Pair> pairs_;
  std::size_t lasting_pairs_ = 0;  // Those of the segments, which come first, and hold for a step.
  bool pattern_is_set_ = false;    // In this step.
};

}  // namespace supple
