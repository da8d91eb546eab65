// Picks the joints that the chain must solve, because one pass over them would not do.
#pragma once

#include <span>
#include <vector>

#include "actor.h"
#include "joint.h"
#include "step_context.h"

namespace supple {

struct Island;

/// Whether one of these has a joint, and is far lighter than what works it through that or through its pins.
bool has_weak_link(std::span<Body* const> bodies);

/// A machine is a set of bodies that joints connect. The chain takes one whole if a strand holds or may touch it, or
/// if it has a weak link.
class Machines {
 public:
  void find(const StepContext& context, const Island& island, std::span<Actor* const> strands);

  bool has_taken(const Body& body) const { return !joints.empty() && marks_[body.slot] == Mark::taken; }

  std::vector<Joint*> joints;
  std::vector<Joint*> other_joints;
  /// The attachments to its bodies of cloths, softbodies and ropes that are not in the chain; and all the others.
  std::vector<Attachment*> pins;
  std::vector<Attachment*> other_pins;

 private:
  enum class Mark : std::uint8_t { none, wanted, left, taken };

  void mark_machine(Body& first);

  std::vector<Mark> marks_;  // By slot.
  std::vector<Body*> members_;
};

}  // namespace supple
