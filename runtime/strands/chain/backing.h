// Whether a body that is pushed can get out of the way.
#pragma once

#include "body_group.h"

namespace supple {

/// Whether a row of contacts leads from it, about along a unit vector, to something that is fixed, tied or far
/// heavier. Upwards, anything that lies on it counts. During a step of its group.
bool is_backed(BodyGroup& group, const Body& body, Vec3 way);

}  // namespace supple
