// The keys that place an actor or a body in a scene.
#pragma once

#include "supple/collider.h"
#include "yaml_value.h"

namespace supple {

inline Pose read_pose(YamlMap& map) {
  DVec3 position;
  Vec3 degrees;
  map.read(position_field, position);
  map.read(rotation_field, degrees);
  return {position, Quat::from_degrees(degrees)};
}

/// `layers` and `mask` are lists of layer numbers.
inline Filter read_filter(YamlMap& map) {
  Filter filter;
  for (const auto& [key, bits] : {std::pair{"layers", &filter.layers}, std::pair{"mask", &filter.mask}}) {
    std::optional<std::vector<std::uint32_t>> layers;
    map.read({key, 0, 31, "a layer"}, layers);
    if (!layers) continue;
    *bits = 0;
    for (const std::uint32_t layer : *layers) *bits |= 1U << layer;
  }
  return filter;
}

}  // namespace supple
