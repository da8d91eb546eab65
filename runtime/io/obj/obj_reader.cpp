#include "obj_reader.h"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <span>
#include <sstream>
#include <tuple>
#include <utility>

#include "obj_screen.h"
#include "spelling.h"
#include "supple/files/text_encoding.h"

namespace supple {
namespace {

constexpr std::size_t most_material_files = 64;
constexpr Vec3 no_color = {1, 1, 1};

using MaterialColors = std::map<std::string, Vec3, std::less<>>;

Vec3 triple_at(std::span<const float> numbers, std::size_t index) {
  return {numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]};
}

// The whole of it, and if that has spaces each word too, since a name may have spaces or be a list.
std::vector<std::string_view> readings_of(std::string_view list) {
  std::vector<std::string_view> readings = {list};
  if (list.find_first_of(" \t") == std::string_view::npos) return readings;
  for (std::size_t at = 0, end = 0; at < list.size(); at = end + 1) {
    end = std::min(list.find_first_of(" \t", at), list.size());
    if (end > at) readings.push_back(list.substr(at, end - at));
  }
  return readings;
}

// Some scanners write colours from 0 to 255.
float unit_of(std::span<const float> colors) {
  return std::ranges::any_of(colors, [](float value) { return value >= 2; }) ? 255 : 1;
}

Vec3 in_unit_range(Vec3 color, float unit) {
  return {std::min(color.x / unit, 1.0F), std::min(color.y / unit, 1.0F), std::min(color.z / unit, 1.0F)};
}

// A mesh opens without its material files, which are often left behind.
MaterialColors read_material_colors(std::span<const std::string_view> lists, const ReadMaterials& read_materials) {
  MaterialColors colors;
  std::set<std::string_view> tried;
  for (const std::string_view list : lists) {
    for (const std::string_view name : readings_of(list)) {
      if (name.empty() || tried.size() == most_material_files || !tried.insert(name).second) continue;
      const std::optional<std::string> text = read_materials(name);
      if (!text) continue;
      const ScreenedMtl screened = screen_mtl(*text);
      std::istringstream stream(screened.text);
      std::map<std::string, int> numbers;
      std::vector<tinyobj::material_t> materials;
      tinyobj::LoadMtl(&numbers, &materials, &stream, nullptr, nullptr);
      for (std::size_t i = 0; i < std::min(materials.size(), screened.names.size()); ++i)
        colors.emplace(screened.names[i],
                       in_unit_range(triple_at(materials[i].diffuse, 0), unit_of(materials[i].diffuse)));
      if (name == list) break;
    }
  }
  return colors;
}

// For each of the names, whether `part` is among them. Faces in a row share a name's text, which is looked at once.
std::vector<bool> find_part(std::span<const ObjNames> all, std::string_view part, std::vector<std::string_view>& seen) {
  std::vector<bool> chosen;
  std::array<std::pair<const char*, bool>, 3> last{};
  std::set<std::string_view> known;
  for (const auto& [object, groups, material] : all) {
    const std::array texts = {object, groups, material};
    for (std::size_t i = 0; i < texts.size(); ++i) {
      if (texts[i].data() == last[i].first) continue;
      const std::vector<std::string_view> names = i == 1 ? readings_of(texts[i]) : std::vector{texts[i]};
      last[i] = {texts[i].data(), std::ranges::count(names, part) != 0};
      for (const std::string_view name : names) {
        if (!name.empty() && known.insert(name).second) seen.push_back(name);
      }
    }
    chosen.push_back(last[0].second || last[1].second || last[2].second);
  }
  return chosen;
}

// Keeps the items that a corner uses, in their order.
template <class Item>
void drop_unused(std::vector<Item>& items, std::span<Mesh::Corner> corners, std::uint32_t Mesh::Corner::*index) {
  std::vector<std::uint32_t> places(items.size(), no_index);
  for (const Mesh::Corner& corner : corners) {
    if (corner.*index != no_index) places[corner.*index] = 0;
  }
  std::uint32_t kept = 0;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (places[i] != no_index) items[places[i] = kept++] = items[i];
  }
  items.resize(kept);
  for (Mesh::Corner& corner : corners) {
    if (corner.*index != no_index) corner.*index = places[corner.*index];
  }
}

// Turns smoothing groups into normals, for the corners that the file gave none.
class Smoother {
 public:
  explicit Smoother(Mesh& mesh) : mesh_(mesh) {}

  // For the mesh's last face. Group 0 is flat.
  void add_face(unsigned group) {
    const std::size_t first = mesh_.corners.size() - mesh_.face_sizes.back();
    const std::span<Mesh::Corner> corners = std::span(mesh_.corners).subspan(first);
    if (std::ranges::count(corners, no_index, &Mesh::Corner::normal) == 0) return;
    const auto offset = [&](std::size_t i) {
      return widen(mesh_.positions[corners[i].position]) - widen(mesh_.positions[corners[0].position]);
    };
    DVec3 area;
    for (std::size_t i = 2; i < corners.size(); ++i) area += cross(offset(i - 1), offset(i));
    const Vec3 normal = narrow(normalized(area));
    if (group == 0) mesh_.normals.push_back(normal);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      if (corners[i].normal != no_index) continue;
      const Vec3 p = mesh_.positions[corners[i].position];
      if (group == 0) corners[i].normal = static_cast<std::uint32_t>(mesh_.normals.size() - 1);
      if (group != 0) shares_.push_back({{p.x, p.y, p.z, group}, first + i, normal});
    }
  }

  // Corners of one group at one position share a normal, across a seam too.
  void finish() {
    std::ranges::stable_sort(shares_, {}, &Share::key);
    for (std::size_t i = 0; i < shares_.size(); ++i) {
      if (i == 0 || shares_[i].key != shares_[i - 1].key) mesh_.normals.emplace_back();
      mesh_.normals.back() += shares_[i].normal;
      mesh_.corners[shares_[i].corner].normal = static_cast<std::uint32_t>(mesh_.normals.size() - 1);
      if (i + 1 == shares_.size() || shares_[i].key != shares_[i + 1].key)
        mesh_.normals.back() = normalized(mesh_.normals.back());
    }
  }

 private:
  struct Share {
    std::tuple<float, float, float, unsigned> key;
    std::size_t corner;
    Vec3 normal;
  };

  Mesh& mesh_;
  std::vector<Share> shares_;
};

class ObjMesher {
 public:
  ObjMesher(ScreenedObj screened, MaterialColors colors) : obj_(std::move(screened)), materials_(std::move(colors)) {
    std::istringstream stream(std::exchange(obj_.text, {}));
    std::vector<tinyobj::material_t> none;
    is_read_ = tinyobj::LoadObj(&arrays_, &shapes_, &none, nullptr, &complaint_, &stream, nullptr, false, true) &&
               shapes_.size() == obj_.names.size();
  }

  // Empty unless the library has refused what the screen let through.
  std::string complaint() const { return is_read_ ? "" : "it cannot be read as OBJ: " + in_quotes(complaint_); }

  // With no choice, it takes all.
  Mesh take(const std::vector<bool>& chosen) {
    for (std::size_t i = 0; i < arrays_.vertices.size() / 3; ++i)
      mesh_.positions.push_back(triple_at(arrays_.vertices, i));
    for (std::size_t i = 0; i < arrays_.normals.size() / 3; ++i) mesh_.normals.push_back(triple_at(arrays_.normals, i));
    for (std::size_t i = 0; i < arrays_.texcoords.size(); i += 2)
      mesh_.uvs.push_back({arrays_.texcoords[i], arrays_.texcoords[i + 1]});
    color_unit_ = unit_of(arrays_.colors);
    for (std::size_t shape = 0; shape < shapes_.size(); ++shape) add_shape(shape, chosen.empty() || chosen[shape]);
    smoother_.finish();
    if (std::ranges::count(mesh_.colors, no_color) == std::ssize(mesh_.colors)) mesh_.colors = std::vector<Vec3>();
    if (!chosen.empty()) {
      drop_unused(mesh_.positions, mesh_.corners, &Mesh::Corner::position);
      drop_unused(mesh_.uvs, mesh_.corners, &Mesh::Corner::uv);
      drop_unused(mesh_.normals, mesh_.corners, &Mesh::Corner::normal);
    }
    return std::move(mesh_);
  }

 private:
  void add_shape(std::size_t shape, bool wanted) {
    const tinyobj::mesh_t& faces = shapes_[shape].mesh;
    const auto material = materials_.find(obj_.names[shape].material);
    const Vec3 paint = material != materials_.end() ? material->second : no_color;
    std::span<const tinyobj::index_t> rest = faces.indices;
    for (const unsigned group : faces.smoothing_group_ids) {
      const std::size_t face = faces_seen_++;
      if (!wanted) continue;
      const std::uint32_t size = mesh_.face_sizes.emplace_back(obj_.face_sizes[face]);
      for (const tinyobj::index_t& corner : rest.first(size)) add_corner(corner, paint);
      rest = rest.subspan(size);
      if (face >= obj_.unshaded_faces) smoother_.add_face(group);
    }
  }

  void add_corner(const tinyobj::index_t& corner, Vec3 paint) {
    const auto index = [](int number, const std::vector<float>& array) {
      return number < 0 || array.empty() ? no_index : static_cast<std::uint32_t>(number);
    };
    mesh_.corners.push_back({index(corner.vertex_index, arrays_.vertices),
                             index(corner.texcoord_index, arrays_.texcoords),
                             index(corner.normal_index, arrays_.normals)});
    if (obj_.colored_vertices != 0) {
      const Vec3 own = triple_at(arrays_.colors, mesh_.corners.back().position);
      // The library makes a vertex white if it has no colour.
      if (own != no_color || obj_.colored_vertices == mesh_.positions.size()) paint = in_unit_range(own, color_unit_);
    }
    if (obj_.colored_vertices != 0 || !materials_.empty()) mesh_.colors.push_back(paint);
  }

  ScreenedObj obj_;
  MaterialColors materials_;
  tinyobj::attrib_t arrays_;
  std::vector<tinyobj::shape_t> shapes_;
  std::string complaint_;
  bool is_read_ = false;
  float color_unit_ = 1;
  Mesh mesh_;
  Smoother smoother_{mesh_};
  std::size_t faces_seen_ = 0;
};

}  // namespace

std::optional<Mesh> read_obj(std::string_view text, std::string_view part, const ReadMaterials& read_materials,
                             const std::filesystem::path& file, Problems& problems) {
  std::optional<ScreenedObj> screened = screen_obj(text, file, problems);
  if (!screened) return std::nullopt;
  std::vector<std::string_view> names;
  const std::vector<bool> chosen = part.empty() ? std::vector<bool>() : find_part(screened->names, part, names);
  if (!part.empty() && std::ranges::count(chosen, true) == 0) {
    const std::string advice = std::ranges::all_of(names, is_utf8) ? suggest(part, names) : std::string(save_as_utf8);
    problems.add(file, {}, fmt::format("the file has no object, group or material {}; {}", in_quotes(part), advice));
    return std::nullopt;
  }
  MaterialColors colors = read_material_colors(screened->material_files, read_materials);
  ObjMesher mesher(*std::move(screened), std::move(colors));
  if (mesher.complaint().empty()) return mesher.take(chosen);
  problems.add(file, {}, mesher.complaint());
  return std::nullopt;
}

}  // namespace supple
