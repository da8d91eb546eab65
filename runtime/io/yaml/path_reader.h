// The keys that give a rope, a rod or bones its shape.
#pragma once

#include "yaml_value.h"

namespace supple {

void read_path(YamlMap& map, Path& path);
void read_bones(YamlMap& map, std::vector<Bone>& bones);
void read_tube(YamlMap& map, TubeSettings& tube);

}  // namespace supple
