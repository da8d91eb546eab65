// Makes the particles and links of a rope, a rod or bones.
#pragma once

#include "cooked_data.h"
#include "supple/result.h"

namespace supple {

/// Each fills the rest positions and the links of `data`, whose properties must be set, and gives the groups that its
/// points make.
Result<std::vector<Group>> cook_path(const Path& path, CookedData& data);
Result<std::vector<Group>> cook_bones(std::span<const Bone> bones, CookedData& data);

Status check_tube(const TubeSettings& tube);

}  // namespace supple
