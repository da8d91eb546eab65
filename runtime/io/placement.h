// The keys that place an actor or a body in a scene.
#pragma once

#include "yaml_value.h"

namespace supple {

inline Pose read_pose(YamlMap& map) {
  DVec3 position;
  Vec3 degrees;
  map.read(position_field, position);
  map.read({"rotation", -1e6, 1e6, "degrees about X, then Y, then Z"}, degrees);
  return {position, Quat::from_degrees(degrees)};
}

}  // namespace supple
