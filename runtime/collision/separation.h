// How far apart two convex shapes are, or how deep in each other.
#pragma once

#include "convex.h"

namespace supple {

struct Separation {
  /// Between the surfaces; negative when they overlap.
  double distance = 0;
  /// The way that the first shape must move to get clear of the second.
  DVec3 normal = {0, 1, 0};
  /// The point of the first shape's core that is nearest, or deepest.
  DVec3 point;
};

/// By a closed form where there is one. Only the second shape may be a half space.
Separation separation(const Convex& a, const Convex& b);

/// For any two cores: by GJK when they are apart, and by EPA when they are not.
Separation search_separation(const Convex& a, const Convex& b);

/// The best of the fifteen axes that can part two boxes. When they are apart it may fall short of the true distance,
/// and `point` is only a corner of `a`. Faces are preferred, so that resting boxes keep one normal.
Separation separating_axis(const Convex& a, const Convex& b);

}  // namespace supple
