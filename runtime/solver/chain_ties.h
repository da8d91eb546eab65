// The pins, stitches and joints in a chain.
#pragma once

#include "chain_nodes.h"

namespace supple {

struct Island;

/// A joint stays the bodies' own to solve. The chain only makes no move that would part it, so a rope feels the load
/// that hangs from its hook, and the mount that holds its pulley.
class ChainTies {
 public:
  void load(const StepContext& context, const Island& island, int substep, ChainNodes& nodes);
  /// Those that join it to bodies that come later in the chain, which it adds, or to what cannot move.
  void load_joints(const StepContext& context, Body& body, ChainNodes& nodes);
  void add_to(ChainNodes& nodes) const;
  void review(const ChainNodes& nodes);
  /// Tells attachments and joints what they have carried.
  void store(const StepContext& context) const;

 private:
  struct Spring {
    Tie tie;
    DMat3 stiffness;
    double load = 0;  ///< The size of the force that it is expected to carry.
    Attachment* attachment = nullptr;
    Vec3* impulse = nullptr;
    DVec3 force;
  };

  void add(const Spring& spring, ChainNodes& nodes);
  void load_pins(const StepContext& context, Attachment& attachment, int substep, ChainNodes& nodes);
  void load_stitches(const StepContext& context, const Sewing& sewing, int substep, ChainNodes& nodes);
  void load_joint(const StepContext& context, Joint& joint, ChainNodes& nodes);

  std::vector<Spring> springs_;
};

}  // namespace supple
