// Picks the joints that the chain must solve, because one pass over them would not do.
#pragma once

#include <span>
#include <vector>

#include "actor.h"
#include "joint.h"
#include "step_context.h"

namespace supple {

struct Island;

/// Whether one of these is a link between joints, and is far lighter than another that has a joint.
bool has_weak_link(std::span<Body* const> bodies);

/// A machine is a set of bodies that joints connect. The chain takes one whole if a strand holds or may touch it, or
/// if it has a weak link.
class Machines {
 public:
  void find(const StepContext& context, const Island& island, std::span<Actor* const> strands);

  std::vector<Joint*> joints;
  std::vector<Joint*> other_joints;

 private:
  enum class Mark : std::uint8_t { none, wanted, left, taken };

  void mark_machine(Body& first);

  std::vector<Mark> marks_;  // By slot.
  std::vector<Body*> members_;
};

}  // namespace supple
