#include "body_reader.h"

#include "placement.h"

namespace supple {

ColliderDefinition read_body(YamlMap& map, Library& /*library*/) {
  constexpr std::array<std::string_view, 1> shapes = {"plane"};
  if (const std::optional<YamlValue> shape = map.require("shape", "plane")) shape->choice("shape", shapes);
  ColliderDefinition collider;
  collider.pose = read_pose(map);
  map.read_fields(collider.material);
  return collider;
}

}  // namespace supple
