// Operations on poses that the runtime keeps to itself.
#pragma once

#include "supple/math.h"

namespace supple {

Quat normalized(Quat q);

/// `pose` after the rigid motion that takes `from` to `to`.
Pose carried(const Pose& pose, const Pose& from, const Pose& to);

/// The pose `share` of the way from one to the other, by the shorter turn. Exactly `to` at 1.
Pose blend(const Pose& from, const Pose& to, float share);

}  // namespace supple
