// Pictures for the textured view.
#pragma once

#include "picture.h"

namespace supple::editor {

/// Shows how the UVs run, on a mesh that has no picture of its own.
view::Picture checker_picture();
/// The first colour map of an OBJ file's materials, or else a picture beside the mesh with the same name.
std::filesystem::path texture_file_of(const std::filesystem::path& named);

}  // namespace supple::editor
