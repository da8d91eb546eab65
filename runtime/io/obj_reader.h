// Wavefront OBJ.
#pragma once

#include <optional>
#include <string_view>

#include "problems.h"
#include "supple/mesh.h"

namespace supple {

inline constexpr std::uintmax_t most_obj_megabytes = 1024;

/// Reads vertices, UVs, normals and faces, and skips every other statement.
std::optional<Mesh> parse_obj(std::string_view text, const std::filesystem::path& file, Problems& problems);

}  // namespace supple
