// Particles pinned to a frame that the game moves.
#pragma once

#include <string>
#include <vector>

#include "actor.h"
#include "body_slots.h"
#include "pin.h"
#include "step_context.h"
#include "supple/geometry/buckets.h"

namespace supple {

/// An *exact* attachment takes its particles' mass away and moves them itself. Any other solves pin constraints, and
/// one to a dynamic body pulls that in turn.
struct Attachment {
  Attachment(Actor& owner, std::vector<std::uint32_t> pinned, const AttachmentDefinition& definition, Body* carrier);

  /// Starts or stops acting on the actor. The attachment must not move in memory in between.
  void grip();
  void release();
  /// Lets go for good, as when the pull is too much or its body is removed.
  void snap();

  /// Where one of `slots` belongs with the frame at `frame`, about the actor's origin.
  Vec3 place(std::size_t index, const Pose& frame) const;
  /// Of a rod: how far it is turned from where it belongs, as a rotation vector.
  Vec3 twist_of(std::size_t index, const Pose& frame) const;
  /// Where the frame is at the end of a substep.
  Pose frame_after(const StepContext& context, int substep) const;
  /// Takes each of `offsets` to its `place`.
  Transform placing(const Pose& frame) const { return Transform::of(place_centre(frame), frame.rotation); }
  /// Round its particles.
  WorldBox bounds() const;
  std::span<const Vec3> offsets() const { return offsets_; }
  bool is_sliding() const { return slides && !jammed && !state.broken; }
  /// `heirs` gives the slots that each old one has become.
  void renumber(const Buckets<>& heirs);

  /// Its particles belong `scale` times as far from a point.
  void resize(float scale, DVec3 about);
  /// Its frame is put somewhere else, and its particles still belong where they did.
  void rebase(const Pose& frame);
  /// Takes hold of other particles of its actor, from where they are now. Its actor must not list it.
  void reselect(std::vector<std::uint32_t> pinned);

  /// Sets the target, and wakes the actor if that is news.
  void aim_at(const Pose& frame);
  /// The furthest that a particle has to go to reach the target.
  float travel() const;
  /// Of its first particle's place, in the step that is being taken.
  Vec3 velocity(const StepContext& context) const;

  /// Takes the place of a step while its actor is paused: the frame moves on alone.
  void coast(const StepContext& context);
  void begin_step(const StepContext& context);
  void project(const StepContext& context, int substep, Iteration iteration);
  /// Takes the place of `project` where there is a body.
  void pull_body(const StepContext& context, BodySlots& bodies, Iteration iteration);
  /// For a chain, which solves the pins itself: what they gave the frame in a substep, kg·m.
  void add_pull(DVec3 pull) { pull_ += pull; }
  void forget_pull() { pull_ = {}; }
  void finish_step(const StepContext& context);

  Actor* actor;
  std::uint32_t handle_index = 0;
  std::vector<std::uint32_t> slots;
  std::string group;  ///< The one that it was given, if any, for when its actor is replaced.
  bool exact;
  float compliance;
  bool slides;
  bool jammed = false;                ///< An eyelet that the end of its rope has reached.
  float flow = 0;                     ///< The rope that it passed towards the end in this step, m.
  ColliderId collider;                ///< The one that it follows, if any.
  Body* body;                         ///< That collider, if it is dynamic.
  std::vector<std::uint32_t> exempt;  ///< The slots that do not collide with it.
  AttachmentState state;
  Pose pose;          ///< At the end of the last step.
  Pose target;        ///< The last that the game gave.
  bool late = false;  ///< That was for an earlier frame.
  /// Where the frame was when its actor was paused, until the actor has been carried after it.
  std::optional<Pose> left_at;

 private:
  friend struct Saved;
  Attachment() = default;

  bool stands_still() const { return pose == target && still_at_ == std::pair(actor->origin, actor->revision); }
  void pack_pins();
  Vec3 place_centre(const Pose& frame) const;
  void clamp_rod(const StepContext& context, const Pose& frame);
  Vec3 multiplier(std::size_t index) const;
  Pin::Uniforms uniforms_at(const StepContext& context, const Pose& frame) const;
  void project(const StepContext& context, const Pose& frame, const Pin::Uniforms& placing, Iteration iteration);

  /// The actor's origin and revision when it last held its particles still. While they hold, there is nothing to do.
  std::optional<std::pair<DVec3, std::uint32_t>> still_at_;
  bool gripping_ = false;
  std::optional<float> breaking_force_;
  /// In the frame. Offsets are from the centre, so that a distant frame costs no precision.
  DVec3 centre_;
  std::vector<Vec3> offsets_;
  std::vector<Quat> turns_;  ///< Of a rod.
  Pose next_;
  std::vector<Block<Pin>> blocks_;
  std::vector<float> multipliers_;
  DVec3 pull_;
};

}  // namespace supple
