// The solid things that actors touch.
#pragma once

#include "supple/blueprint.h"
#include "supple/math.h"

namespace supple {

/// A plane through `pose.position` that faces along the pose's Y axis. Everything behind it is solid.
struct ColliderDefinition {
  Pose pose;
  ContactMaterial material;
};

}  // namespace supple
