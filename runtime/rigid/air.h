// The wind at a place, and the drag that it gives a body.
#pragma once

#include "body.h"
#include "step_context.h"

namespace supple {

/// In this step, about an origin, for something that feels that share of them.
std::array<Gusts::Wave, 3> gust_waves(const StepContext& context, DVec3 origin, float share);
/// With gusts and zones.
Vec3 wind_at(const StepContext& context, DVec3 place);
/// The share of its speed through the air that a body loses in a substep, as it stands at `rotation` in that `flow`.
float drag_share(const StepContext& context, const Body& body, Quat rotation, Vec3 flow);

}  // namespace supple
