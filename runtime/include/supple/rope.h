// A rope between two points, in one call.
#pragma once

#include <optional>

#include "supple/solver.h"

namespace supple {

struct RopeShape {
  /// m. Unset, or less than the way between its ends, it is just that long. A longer one starts out sagging.
  std::optional<float> length;
  std::optional<float> spacing;  ///< As in `Path`.
  ActorProperties properties = usual_properties(ActorType::rope);
};

/// From the origin to `end`. Its ends are the groups "start" and "end".
Result<Cooked> cook_rope(Vec3 end, const RopeShape& shape = {});

struct RopeDefinition {
  struct End {
    DVec3 position;
    ColliderId collider;  ///< The one that it is tied to. With none, it is tied to a frame at `position`.
    bool loose = false;
  };

  End from;
  End to;
  RopeShape shape;
  Filter filter;
};

struct RopeHandles {
  ActorId actor;
  AttachmentId from;  ///< Empty for a loose end.
  AttachmentId to;
};

/// Removing the actor removes it all.
Result<RopeHandles> add_rope(Solver& solver, const RopeDefinition& rope);

}  // namespace supple
