// Wavefront OBJ, through tinyobjloader.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "supple/files/problems.h"
#include "supple/mesh.h"

namespace supple {

inline constexpr std::uintmax_t most_obj_megabytes = 1024;
inline constexpr std::uintmax_t most_mtl_megabytes = 16;

/// Gives the text of a material file by the name that the mesh has for it, or nothing if it cannot be read.
using ReadMaterials = std::function<std::optional<std::string>(std::string_view name)>;

/// `part`, unless empty, names the object, group or material to take.
std::optional<Mesh> read_obj(std::string_view text, std::string_view part, const ReadMaterials& read_materials,
                             const std::filesystem::path& file, Problems& problems);

}  // namespace supple
