// Tells mesh files apart, by their names and their first bytes.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "supple/result.h"

namespace supple {

enum class MeshFormat { none, obj, gltf };

/// By its extension.
MeshFormat mesh_format_of(const std::filesystem::path& file);

struct PartPath {
  std::filesystem::path file;
  std::string part;  ///< Empty for the whole.
};

/// Splits FILE#NAME, unless a file on the disk is called just that.
PartPath split_part(const std::filesystem::path& path, bool on_disk);

/// Fails for a modelling program's file that Supple does not read. The message completes "cannot read FILE: ".
Status check_not_foreign(const std::filesystem::path& file, std::string_view first_bytes);

}  // namespace supple
