#include "supple/files/file_kinds.h"

#include <fmt/format.h>

#include <array>

#include "supple/files/problems.h"
#include "supple/files/text_file.h"
#include "validation.h"

namespace supple {
namespace {

struct ForeignFormat {
  std::string_view name;
  std::array<std::string_view, 4> extensions;
  std::array<std::string_view, 2> signatures;
};

constexpr auto foreign_formats = std::to_array<ForeignFormat>({
    {"an FBX file", {".fbx"}, {"Kaydara FBX", "; FBX"}},
    {"a Blender file", {".blend", ".blend1"}, {"BLENDER"}},
    {"a USD file", {".usd", ".usda", ".usdc", ".usdz"}, {"PXR-USDC", "#usda "}},
    {"a COLLADA file", {".dae"}},
    {"an Alembic file", {".abc"}, {"Ogawa"}},
    {"a Maya file", {".ma", ".mb"}, {"//Maya ASCII"}},
    {"a 3ds Max file", {".max", ".3ds"}},
    {"an STL file", {".stl"}},
    {"a PLY file", {".ply"}},
});

std::string extension_of(const std::filesystem::path& file) { return lower_case(path_text(file.extension())); }

}  // namespace

MeshFormat mesh_format_of(const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  if (extension == ".gltf" || extension == ".glb" || extension == ".vrm") return MeshFormat::gltf;
  return extension == ".obj" ? MeshFormat::obj : MeshFormat::none;
}

PartPath split_part(const std::filesystem::path& path, bool on_disk) {
  const std::string name = path_text(path.filename());
  std::error_code failure;
  for (std::size_t mark = name.find('#'); mark != std::string::npos; mark = name.find('#', mark + 1)) {
    const std::string stem = name.substr(0, mark);
    const std::filesystem::path named = utf8_path(stem);
    const bool has_parts = mesh_format_of(named) != MeshFormat::none || !check_not_foreign(named, {});
    if (has_parts && !(on_disk && std::filesystem::exists(path, failure)))
      return {resolve_path(path, stem, on_disk), name.substr(mark + 1)};
  }
  return {path, ""};
}

Status check_not_foreign(const std::filesystem::path& file, std::string_view first_bytes) {
  const std::string extension = extension_of(file);
  for (const auto& [name, extensions, signatures] : foreign_formats) {
    bool matches = false;
    for (const std::string_view known : extensions) matches = matches || (!known.empty() && known == extension);
    for (const std::string_view known : signatures)
      matches = matches || (!known.empty() && first_bytes.starts_with(known));
    if (matches) return invalid(fmt::format("it is {}, which Supple does not read; export it as glTF (.glb)", name));
  }
  return {};
}

}  // namespace supple
