// The files that an input can name. They are in memory, so that no input reaches the disk.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "supple/io.h"

namespace supple::fuzz {

/// The project's blueprints and assets, with a few triangles in place of each OBJ mesh, and `input` as the file `name`.
Workspace small_project(const std::filesystem::path& name, std::string_view input);

/// The contents of the files in one of the project's folders that have the extension, in the order of their names.
std::vector<std::string> project_files(std::string_view folder, std::string_view extension);
/// The mesh that stands for an OBJ file of the project.
std::string small_obj(bool closed);

}  // namespace supple::fuzz
