// The settings of bodies, joints, zones and emitters at another size. Forces go as the weights that they bear.
#pragma once

#include "resizing.h"
#include "validation.h"

namespace supple {

BodyProperties resized(BodyProperties properties, const Resizing& by);
/// A mirror is for the joint's axis to take.
JointSettings resized(JointSettings settings, JointType type, float scale);
ForceZone resized(ForceZone zone, const Resizing& by);
/// All but its volume.
Emitter resized(Emitter emitter, const Resizing& by);

}  // namespace supple
