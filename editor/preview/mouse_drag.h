// The mouse's hold on an actor or a body. What it lets go of keeps its speed, so it can throw.
#pragma once

#include "supple/solver.h"

namespace supple::editor {

class MouseDrag {
 public:
  DVec3 target;

  // These say whether there was something there that can move.
  bool close_on(Solver& solver, ActorId actor, DVec3 at);
  bool close_on(Solver& solver, ColliderId body, DVec3 at);
  bool is_closed() const { return pins_ || body_; }
  /// Before each step.
  void pull(Solver& solver);
  void open(Solver& solver);

 private:
  AttachmentId pins_;
  ColliderId body_;
  Vec3 grip_;  // In the body's space.
  DVec3 at_;
};

}  // namespace supple::editor
