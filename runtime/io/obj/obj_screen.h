// Checks OBJ and MTL text before tinyobjloader reads it. That library takes a bad number for zero, gives no place for
// a fault, knows no continued lines, and keeps only the latest of an object's name and a group's.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "supple/files/problems.h"

namespace supple {

/// What the faces from one `o`, `g` or `usemtl` to the next are called. It points into the file's text.
struct ObjNames {
  std::string_view object;
  std::string_view groups;  ///< With spaces between.
  std::string_view material;
};

struct ScreenedObj {
  /// Only `v`, `vt`, `vn`, `f` and `s`, one to a line, and a `g` with an index into `names` wherever those change.
  std::string text;
  std::vector<ObjNames> names;
  std::vector<std::string_view> material_files;
  /// The library's own count wraps round at 256.
  std::vector<std::uint32_t> face_sizes;
  /// How many come before the first `s`, and so are neither smooth nor flat.
  std::size_t unshaded_faces = 0;
  std::size_t colored_vertices = 0;
};

/// Nothing if it has faults, which are reported. Otherwise every face's vertices exist, and so do its UVs and normals
/// unless the file has none.
std::optional<ScreenedObj> screen_obj(std::string_view text, const std::filesystem::path& file, Problems& problems);

/// The text without its comments and layout.
std::string obj_statements(std::string_view text);

/// Those materials that have a sound diffuse colour, and no texture.
struct ScreenedMtl {
  /// Only `newmtl` and `Kd`. The names are left out, since the library's releases cut them short in different places.
  std::string text;
  std::vector<std::string_view> names;
};

ScreenedMtl screen_mtl(std::string_view text);

}  // namespace supple
