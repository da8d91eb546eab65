#include "paths.h"

#include <algorithm>

#include "supple/cooking.h"
#include "supple/geometry/spline.h"
#include "transfer.h"
#include "values.h"
#include "yaml_words.h"

namespace supple::editor {
namespace {

// Zero if it does not cook.
std::uint32_t particles_on_path(const Document& document, const Spot& blueprint) {
  const ActorType type = type_of(document, blueprint);
  Blueprint bare = {.type = type, .properties = usual_properties(type), .path = path_of(document, blueprint)};
  float& radius = bare.properties.material.radius;
  radius = static_cast<float>(number_in(document.find(blueprint / "radius")).value_or(radius));
  const Result<Cooked> cooked = cook(bare);
  return cooked ? cooked->particle_count() : 0;
}

}  // namespace

Path path_of(const Document& document, const Spot& blueprint) {
  Path path;
  for (std::size_t i = 0; i < count_in(document.find(blueprint / "path")); ++i) {
    const auto value = [&](const char* key) { return value_at(document, blueprint / "path" / i / key); };
    PathPoint& point = path.points.emplace_back();
    point.position = narrow(vector_in(value("position")).value_or(DVec3{}));
    if (const auto handle = vector_in(value("tangent_in"))) point.tangent_in = narrow(*handle);
    if (const auto handle = vector_in(value("tangent_out"))) point.tangent_out = narrow(*handle);
    if (const auto radius = number_in(value("radius"))) point.radius = static_cast<float>(*radius);
    point.name = word_in(value("name"));
  }
  path.closed = flag_in(document.find(blueprint / "closed")).value_or(false);
  if (const auto count = number_in(document.find(blueprint / "segments")))
    path.segments = static_cast<std::uint32_t>(std::clamp<double>(*count, 1, Path::max_segments));
  if (const auto spacing = number_in(document.find(blueprint / "spacing"))) path.spacing = static_cast<float>(*spacing);
  return path;
}

std::array<Vec3, 2> tangents_of(const Path& path, std::size_t point) {
  const Spline spline(path);
  const std::size_t spans = spline.span_count();
  std::array<Vec3, 2> handles;
  if (point > 0 || path.closed) {
    const auto& before = spline.controls((point + spans - 1) % spans);
    handles[0] = narrow(before[2] - before[3]);
  }
  if (point < spans) handles[1] = narrow(spline.controls(point)[1] - spline.controls(point)[0]);
  return handles;
}

void reshape_path(Document& document, const Spot& blueprint, const std::function<void()>& change) {
  if (vertex_lists(document.text(blueprint.file), blueprint.route).empty()) return change();
  const std::uint32_t before = particles_on_path(document, blueprint);
  change();
  const std::uint32_t after = particles_on_path(document, blueprint);
  if (before == after || before < 2 || after < 2) return;
  YamlText text = document.text(blueprint.file);
  Transfer::along_strand(before, after).apply(text, blueprint.route);
  document.put(blueprint.file, text);
}

void insert_point(Document& document, const Spot& blueprint, std::size_t index, Vec3 position, std::uint64_t gesture) {
  const auto change = [&] { document.insert(blueprint / "path", index, yaml_vector(snapped(widen(position), 1e-4))); };
  document.edit(
      "Add point", [&] { reshape_path(document, blueprint, change); }, gesture);
}

void set_point(Document& document, const Spot& blueprint, std::size_t index, const char* key, Vec3 value,
               std::uint64_t gesture) {
  const auto change = [&] {
    set_value(document, blueprint / "path" / index / key, yaml_vector(snapped(widen(value), 1e-4)));
  };
  document.edit(
      "Move point", [&] { reshape_path(document, blueprint, change); }, gesture);
}

Status remove_point(Document& document, const Spot& blueprint, std::size_t index) {
  const Path path = path_of(document, blueprint);
  if (index >= path.points.size()) return {};
  if (path.points.size() <= (path.closed ? 3U : 2U))
    return Error{ErrorCode::invalid_value, path.closed ? "A loop needs three points." : "A path needs two points.", {}};
  document.edit("Delete point", [&] {
    if (!path.points[index].name.empty())
      static_cast<void>(rename_group(document, blueprint, path.points[index].name, ""));
    reshape_path(document, blueprint, [&] { document.remove(blueprint / "path" / index); });
  });
  return {};
}

std::string group_at_point(Document& document, const Spot& blueprint, std::size_t index) {
  const Path path = path_of(document, blueprint);
  if (index == 0 || index >= path.points.size()) return "start";
  if (index + 1 == path.points.size() && !path.closed) return "end";
  if (!path.points[index].name.empty()) return path.points[index].name;
  std::string name = free_name("point" + std::to_string(index + 1), groups_of(document, blueprint));
  reshape_path(document, blueprint, [&] { set_value(document, blueprint / "path" / index / "name", name); });
  return name;
}

}  // namespace supple::editor
