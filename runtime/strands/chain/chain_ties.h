// The pins and stitches in a chain.
#pragma once

#include "chain_segments.h"

namespace supple {

struct Island;

class ChainTies {
 public:
  void load(const StepContext& context, const Island& island, std::span<Attachment* const> guests, int substep,
            ChainNodes& nodes);

  void add_to(ChainNodes& nodes) const;
  void review(const ChainNodes& nodes, Verdict& verdict);
  /// Tells attachments what they have carried.
  void store() const;

 private:
  struct Spring {
    Tie tie;
    DMat3 stiffness;
    double load = 0;  ///< The size of the force that it is expected to carry.
    Attachment* attachment = nullptr;
    DVec3 force;
  };

  void add(const Spring& spring, ChainNodes& nodes);
  void load_pins(const StepContext& context, Attachment& attachment, int substep, ChainNodes& nodes);
  void load_stitches(const StepContext& context, const StitchBatch& stitch_batch, int substep, ChainNodes& nodes);

  // A stitch that is still being drawn shut. It only pulls.
  struct Thread {
    Tie tie;
    DVec3 direction;
    double length;
    double excess;
    double stiffness;
    bool taut;
    double tension = 0;
  };

  std::vector<Spring> springs_;
  std::vector<Thread> threads_;
};

}  // namespace supple
