#include "body_reader.h"

#include <algorithm>

#include "placement.h"

namespace supple {
namespace {

constexpr std::array<std::string_view, 10> shape_names = {
    "plane", "sphere", "capsule", "box", "cylinder", "hull", "mesh", "height_field", "distance_field", "compound"};
// With aliases, a short file can ask for any number.
constexpr std::size_t most_parts_read = 200'000;

template <class T>
T required(YamlMap& map, const Field& field, std::string_view example) {
  T value{};
  map.require(field.name, example);
  map.read(field, value);
  return value;
}

float radius_in(YamlMap& map) { return required<float>(map, {"radius", 1e-6, size_limit, "m"}, "0.5"); }
float length_in(YamlMap& map) { return required<float>(map, {"length", 0, size_limit, "along Y, m"}, "1"); }

Result<Shape> read_height_field(YamlMap& map) {
  HeightField field;
  map.read({"spacing", 1e-4, size_limit, "between heights, m"}, field.spacing);
  const auto rows =
      required<std::vector<std::vector<float>>>(map, {"heights", -size_limit, size_limit, "m"}, "[[0, 0], [0, 1]]");
  for (const std::vector<float>& row : rows) {
    if (row.size() != rows[0].size())
      return invalid("the rows of heights differ in length; give each the same number", "heights");
    field.columns = static_cast<std::uint32_t>(row.size());
    field.heights.insert(field.heights.end(), row.begin(), row.end());
  }
  return Shape::height_field(field);
}

Mesh scaled(Mesh mesh, float scale, std::optional<float> fit) {
  float longest = 0;
  for (int axis = 0; fit && axis < 3; ++axis) {
    const auto [low, high] =
        std::ranges::minmax(mesh.corners, {}, [&](Mesh::Corner c) { return mesh.positions[c.position][axis]; });
    longest = std::max(longest, mesh.positions[high.position][axis] - mesh.positions[low.position][axis]);
  }
  for (Vec3& position : mesh.positions) position = position * (longest > 0 ? *fit / longest : scale);
  return mesh;
}

// `mass` or `density` makes a body dynamic.
void read_mass(YamlMap& map, Scene::Body& body, bool shape_is_sound) {
  BodyProperties properties;
  map.read_fields(properties);
  map.exclude("mass", "density");
  if (!map.find("mass") && !map.find("density")) {
    describe(properties, [&](const Field& field, const auto& /*member*/) {
      if (const auto given = map.find(field.name))
        given->report(std::string(field.name) + " is for a dynamic body; give it a mass or a density too");
    });
    return;
  }
  body.dynamic = properties;
  if (body.collider.trigger) map.find("trigger")->report("a trigger cannot have mass; leave one of them out");
  if (!shape_is_sound || body.collider.shape.has_volume()) return;
  map.value().report(mass_properties(body.collider.shape).error());
}

}  // namespace

std::optional<Result<Shape>> BodyReader::read_from_mesh(Kind kind, YamlMap& map) {
  float scale = 1;
  std::optional<float> fit;
  std::uint32_t resolution = 48;
  map.read(scale_field, scale);
  map.read(fit_field, fit);
  map.exclude("scale", "fit");
  if (kind == Kind::distance_field) map.read({"resolution", 4, 256, "cells along the longest side"}, resolution);
  const std::optional<YamlValue> path = map.require("mesh", "FILE.obj");
  const std::shared_ptr<const Mesh> source = path ? library_.mesh(*path) : nullptr;
  if (!source) return std::nullopt;
  const auto key = std::tuple(source.get(), kind, scale, fit, resolution);
  if (const auto known = built_.find(key); known != built_.end()) return known->second;
  const Mesh mesh = scaled(*source, scale, fit);
  return built_
      .emplace(key, kind == Kind::hull   ? Shape::hull(mesh.positions)
                    : kind == Kind::mesh ? Shape::mesh(mesh)
                                         : Shape::distance_field(mesh, resolution))
      .first->second;
}

std::optional<Result<Shape>> BodyReader::read_compound(YamlMap& map) {
  const std::optional<YamlValue> list = map.require("parts", "[{shape: sphere, radius: 0.5}]");
  if (!list) return std::nullopt;
  std::vector<PlacedShape> parts;
  for (const YamlValue& item : list->items("parts")) {
    if (++parts_read_ == most_parts_read)
      item.report("the scene's compounds have more than the limit of 200,000 parts");
    if (parts_read_ >= most_parts_read) return std::nullopt;
    YamlMap keys(item, "a part");
    parts.push_back({read_shape(keys), read_pose(keys)});
    keys.finish();
  }
  return Shape::compound(parts);
}

std::optional<Result<Shape>> BodyReader::read_keys(Kind kind, YamlMap& map) {
  if (kind == Kind::hull && map.find("points")) {
    return Shape::hull(required<std::vector<Vec3>>(map, {"points", -size_limit, size_limit, "m"}, "[[x, y, z], ...]"));
  }
  switch (kind) {
    case Kind::plane: return Shape();
    case Kind::sphere: return Shape::sphere(radius_in(map));
    case Kind::box: return Shape::box(required<Vec3>(map, {"size", 1e-6, size_limit, "m"}, "[1, 1, 1]"));
    case Kind::height_field: return read_height_field(map);
    case Kind::compound: return read_compound(map);
    case Kind::capsule:
    case Kind::cylinder: {
      const float radius = radius_in(map);
      return (kind == Kind::capsule ? Shape::capsule : Shape::cylinder)(radius, length_in(map));
    }
    default: return read_from_mesh(kind, map);
  }
}

Shape BodyReader::read_shape(YamlMap& map) {
  const std::size_t problems_before = library_.problems.count();
  const std::optional<YamlValue> name = map.require("shape", "box");
  const std::optional<std::size_t> kind = name ? name->choice("shape", shape_names) : std::nullopt;
  if (!kind) map.abandon();
  const std::optional<Result<Shape>> shape = kind ? read_keys(static_cast<Kind>(*kind), map) : std::nullopt;
  if (shape && *shape) return **shape;
  if (shape && library_.problems.count() == problems_before) map.value().report(shape->error());
  return {};
}

std::optional<Shape> BodyReader::read_volume(YamlMap& map) {
  const std::optional<Result<Shape>> shape = read_from_mesh(Kind::distance_field, map);
  if (shape && !*shape) map.value().report(shape->error());
  return shape && *shape ? std::optional(**shape) : std::nullopt;
}

Scene::Body BodyReader::read(YamlMap& map) {
  const std::size_t problems_before = library_.problems.count();
  Scene::Body body;
  body.collider.shape = read_shape(map);
  body.collider.pose = read_pose(map);
  body.collider.filter = read_filter(map);
  map.read_fields(body.collider.material);
  map.read({"trigger"}, body.collider.trigger);
  map.read(velocity_field, body.velocity);
  map.read(spin_field, body.spin);
  map.read(color_field, body.color);
  read_mass(map, body, library_.problems.count() == problems_before);
  return body;
}

}  // namespace supple
