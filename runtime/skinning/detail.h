// Levels of detail: when a skinned actor steps, and what is drawn in between.
#pragma once

#include "actor.h"

namespace supple {

struct SkinTurn {
  int span = 0;         ///< If not zero, it must now take a step of its own that covers this many substeps.
  bool jumped = false;  ///< It has been put somewhere else.
};

/// Whether `begin_skin_turn` will leave its particles alone, for its island to step.
bool keeps_its_turn(const Actor& actor);
/// For a skinned actor, at the start of each of the solver's steps, which covers `span` of its substeps.
SkinTurn begin_skin_turn(const StepContext& context, Actor& actor, int span);
/// After a step of its own.
void end_skin_turn(Actor& actor);
/// Skinning stretches cloth, which would snap back. This takes that out with no speed, and what is drawn fades to it.
void ease_off_skin(const StepContext& context, Actor& actor);
void pause_skinned(Actor& actor, bool paused);

/// The time at which things are drawn.
struct DrawnTime {
  float share = 1;  ///< Of the last step, from its start. It is past 1 by the time that is not simulated yet.
  float step = 0;   ///< The length of that step, s.
  float rate = 0;   ///< The solver's.
  int substeps = 1;
};

/// Where particles are drawn on the last pose given.
class SkinDrawing {
 public:
  SkinDrawing(const Actor& actor, const DrawnTime& time);
  /// From the root of that pose.
  Vec3 point(std::size_t slot, Float4 position, Float4 start) const {
    const bool plain = skin_.level == Skin::Level::plain || skin_.left_behind;
    Vec3 point = skin_.wanted.points[slot].xyz();
    if (!plain) point += late.direction((position - skin_.to.points[slot]).xyz() - late_shift_);
    if (!plain && share_ != 1) point += early.direction((start - skin_.from.points[slot]).xyz() - early_shift_);
    if (fade_ > 0) point += skin_.wanted.root.rotation * skin_.leftovers[slot] * fade_;
    return point;
  }

  /// What that does to the start and the position, if it is simulated.
  Transform early;
  Transform late;

 private:
  const Skin& skin_;
  float share_;
  float fade_;
  Vec3 early_shift_;
  Vec3 late_shift_;
};

/// By particle.
void draw_on_skin(const Actor& actor, const DrawnTime& time, ParticlePositions& out);

}  // namespace supple
