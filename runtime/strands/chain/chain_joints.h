// The joints in a chain, with their limits, motors, springs and dampers.
#pragma once

#include "chain_segments.h"
#include "joint.h"

namespace supple {

/// These are the chain's alone: the bodies' own passes know of them only through each body's `load`.
class ChainJoints {
 public:
  void begin(const StepContext& context, std::span<Joint* const> joints);
  void load(const StepContext& context, int substep, ChainNodes& nodes);
  void add_to(ChainNodes& nodes) const;
  void review(const ChainNodes& nodes, Verdict& verdict);
  /// Ends a substep.
  void store(const StepContext& context, const ChainNodes& nodes);
  /// Ends the step: gives each joint what it carried, and breaks it if that was too much.
  void finish(const StepContext& context) const;

 private:
  /// Resists a move of x along a row with `stiffness × x + force`.
  struct Spring {
    double at(double x) const { return stiffness * x + force; }

    double stiffness = 0;
    double force = 0;
  };

  struct Row {
    Spring limit() const;
    Spring motor() const;

    DVec3 direction;
    double value = 0;  ///< As predicted.
    double low = 0;
    double high = 0;
    double stiffness = 0;  ///< Of its limits.
    double trifle = 0;     ///< A force that would move nothing noticeably.
    Spring drive;          ///< While the motor is strong enough.
    Spring damper;
    double strength = 0;
    int stop = 0;                    ///< Which limit it rests on: −1 for the low one, 1 for the high one, or 0.
    int stall = 0;                   ///< The sign of a motor's force that is at its most, or 0.
    std::array<double, 3> forces{};  ///< Of the limit, the motor and the damper.
  };

  struct Link {
    Joint* joint;
    JointLimits limits;
    std::array<Tie, 2> ties;  ///< How `a` moves over `b` at the anchor, and how it turns.
    std::array<Row, Joint::row_count> rows;
    double position;
    double load;  ///< The size of the force that it is expected to carry.
    std::array<DVec3, 2> impulses;
  };

  /// What `load` knows of a row besides.
  struct Motion {
    double start;
    double moved;
    double response;  ///< One over the inertia that a motor has to stop.
  };

  static std::array<Motion, Joint::row_count> measure(const StepContext& context, int substep, Link& link,
                                                      ChainNodes& nodes);
  static void set_springs(const StepContext& context, const Link& link, std::size_t index, const Motion& motion,
                          Row& row);
  static void set_motor(const StepContext& context, const JointSettings& settings, std::size_t index,
                        const Motion& motion, double inertia, Row& row);

  std::vector<Link> links_;
};

}  // namespace supple
