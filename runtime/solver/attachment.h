// Particles pinned to a frame that the game moves.
#pragma once

#include <vector>

#include "actor.h"
#include "pin.h"
#include "step_context.h"

namespace supple {

/// An *exact* attachment takes its particles' mass away and moves them itself. Any other solves pin constraints.
struct Attachment {
  Attachment(Actor& owner, std::vector<std::uint32_t> pinned, const AttachmentDefinition& definition);

  /// Starts or stops acting on the actor. The attachment must not move in memory in between.
  void grip();
  void release();

  /// Where one of `slots` belongs with the frame at `frame`, about the actor's origin.
  Vec3 place(std::size_t index, const Pose& frame) const;

  /// Sets the target, and wakes the actor if that is news.
  void aim_at(const Pose& frame);
  /// The furthest that a particle has to go to reach the target.
  float travel() const;

  void begin_step(const StepContext& context);
  void project(const StepContext& context, int substep, Iteration iteration);
  void finish_step(const StepContext& context);

  Actor* actor;
  std::vector<std::uint32_t> slots;
  bool exact;
  ColliderId collider;  ///< The one that it follows, if any.
  AttachmentState state;
  Pose pose;    ///< At the end of the last step.
  Pose target;  ///< The last that the game gave.

 private:
  Vec3 place_centre(const Pose& frame) const;

  float compliance_;
  std::optional<float> breaking_force_;
  /// In the frame. Offsets are from the centre, so that a distant frame costs no precision.
  DVec3 centre_;
  std::vector<Vec3> offsets_;
  Pose next_;
  std::vector<Block<Pin>> blocks_;
  std::vector<float> multipliers_;
  DVec3 pull_;
};

}  // namespace supple
