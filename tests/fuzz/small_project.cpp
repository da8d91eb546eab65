#include "small_project.h"

#include <fstream>
#include <map>
#include <sstream>

#include "supple/mesh.h"

namespace supple::fuzz {
namespace {

namespace fs = std::filesystem;

std::map<fs::path, std::string> read_folder(const fs::path& folder) {
  std::map<fs::path, std::string> files;
  for (const fs::directory_entry& entry : fs::directory_iterator(SUPPLE_ROOT / folder)) {
    if (!entry.is_regular_file()) continue;
    std::ostringstream content;
    content << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    files[folder / entry.path().filename()] = content.str();
  }
  return files;
}

std::map<fs::path, std::string> shrink_project() {
  std::map<fs::path, std::string> files = read_folder("blueprints");
  files.merge(read_folder("assets"));
  for (auto& [path, content] : files) {
    const fs::path name = path.stem();
    if (path.extension() == ".obj")
      content = small_obj(name == "balloon" || name == "barrel" || name == "rabbit" || name == "ring" || name == "cup");
  }
  return files;
}

}  // namespace

Workspace small_project(const fs::path& name, std::string_view input) {
  static const std::map<fs::path, std::string> files = shrink_project();
  return {.read = [name, input](const fs::path& file) -> Result<std::string> {
    if (file == name) return std::string(input);
    if (const auto found = files.find(file); found != files.end()) return found->second;
    return Error{ErrorCode::bad_file, "there is no such file"};
  }};
}

std::vector<std::string> project_files(std::string_view folder, std::string_view extension) {
  std::vector<std::string> contents;
  for (const auto& [path, content] : read_folder(folder)) {
    if (path.extension() == extension) contents.push_back(content);
  }
  return contents;
}

// The open one reaches the places where the project's blueprints look for their groups.
std::string small_obj(bool closed) {
  const Mesh mesh = closed ? make_ball(0.1F, 2) : make_sheet(5, 3, 2, 2);
  std::ostringstream text;
  for (const Vec3 p : mesh.positions) {
    const Vec3 at = closed ? p : Vec3{p.x - 1, p.z, 0};
    text << "v " << at.x << ' ' << at.y << ' ' << at.z << "\nvt " << p.x << ' ' << p.z << '\n';
  }
  for (std::size_t i = 0; i < mesh.corners.size(); ++i) {
    const std::uint32_t number = mesh.corners[i].position + 1;
    text << (i % 3 == 0 ? "f " : " ") << number << '/' << number << (i % 3 == 2 ? "\n" : "");
  }
  return text.str();
}

}  // namespace supple::fuzz
