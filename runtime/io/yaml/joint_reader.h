// Reads one of a scene's joints.
#pragma once

#include "body_list.h"

namespace supple {

Scene::Joint read_joint(YamlMap& map, const BodyList& bodies);

}  // namespace supple
