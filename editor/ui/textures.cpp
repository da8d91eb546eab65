#include "textures.h"

#include <fstream>

#include "supple/files/file_kinds.h"
#include "supple/files/text_file.h"

namespace supple::editor {
namespace {

// What follows the first use of a keyword at the start of a line, near the top of a file.
std::string named_after(const std::filesystem::path& file, const std::string& keyword) {
  std::error_code failure;
  if (!std::filesystem::is_regular_file(file, failure)) return {};
  std::string head(1 << 16, '\n');
  std::ifstream(file, std::ios::binary).read(&head[1], static_cast<std::streamsize>(head.size() - 2));
  std::erase(head, '\t');
  const std::size_t at = head.find("\n" + keyword + " ");
  if (at == std::string::npos) return {};
  const std::size_t first = at + keyword.size() + 2;
  return head.substr(first, head.find_first_of("\r\n", first) - first);
}

}  // namespace

view::Picture checker_picture() {
  constexpr int side = 256;
  view::Picture picture = {side, side};
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column)
      picture.rgb.insert(picture.rgb.end(), 3, (row / 16 + column / 16) % 2 == 0 ? 255 : 150);
  }
  return picture;
}

std::filesystem::path texture_file_of(const std::filesystem::path& named) {
  const std::filesystem::path mesh = split_part(named, true).file;
  if (const std::string library = named_after(mesh, "mtllib"); !library.empty()) {
    const std::filesystem::path materials = resolve_path(mesh, library);
    if (const std::string map = named_after(materials, "map_Kd"); !map.empty()) return resolve_path(materials, map);
  }
  return std::filesystem::path(mesh).replace_extension(".png");
}

}  // namespace supple::editor
