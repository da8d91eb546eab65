#include "gltf_vertices.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gltf_numbers.h"
#include "pose.h"

namespace supple {
namespace {

std::optional<GltfValue> extension_in(const std::optional<GltfValue>& owner, std::string_view name) {
  const std::optional<GltfValue> extensions = owner ? owner->find("extensions") : std::nullopt;
  return extensions ? extensions->find(name) : std::nullopt;
}

// The texture of the base colour, or failing that any other.
std::optional<GltfValue> main_texture(const GltfFile& file, const GltfValue& primitive) {
  const std::optional<GltfValue> reference = primitive.find("material");
  if (!reference || reference->whole() >= file.count("materials")) return std::nullopt;
  const GltfValue material = file.follow("materials", *reference);
  const std::optional<GltfValue> pbr = material.find("pbrMetallicRoughness");
  for (const std::string_view key :
       {"baseColorTexture", "normalTexture", "emissiveTexture", "metallicRoughnessTexture", "occlusionTexture"}) {
    if (auto texture = material.find(key)) return texture;
    if (auto texture = pbr ? pbr->find(key) : std::nullopt) return texture;
  }
  return std::nullopt;
}

// Scales, turns anticlockwise as the picture is seen, and moves. Quantised UVs get their range back this way.
void transform_uvs(const GltfValue& transform, std::vector<double>& uvs) {
  const auto pair = [&](std::string_view key, float fallback) {
    const std::optional<GltfValue> given = transform.find(key);
    return given ? given->numbers(2) : std::vector{fallback, fallback};
  };
  const std::vector<float> offset = pair("offset", 0);
  const std::vector<float> scale = pair("scale", 1);
  const std::optional<GltfValue> rotation = transform.find("rotation");
  const Quat turn = Quat::about({0, 0, -1}, rotation ? rotation->number() / radians_per_degree : 0);
  for (std::size_t i = 0; i < uvs.size(); i += 2) {
    const DVec3 turned = turn * DVec3{uvs[i] * scale[0], uvs[i + 1] * scale[1], 0};
    uvs[i] = turned.x + offset[0];
    uvs[i + 1] = turned.y + offset[1];
  }
}

}  // namespace

std::vector<double> read_attribute(GltfFile& file, const GltfValue& attributes, std::string_view name,
                                   std::size_t width, std::size_t count) {
  const std::optional<GltfValue> reference = attributes.find(name);
  std::vector<double> values = reference ? file.read(*reference, width) : std::vector<double>();
  if (reference && values.size() != width * count)
    reference->fail(fmt::format("needs {} elements, as the other attributes have", count));
  return values;
}

GltfVertices read_vertices(GltfFile& file, const GltfValue& primitive, std::span<const float> weights) {
  const GltfValue attributes = primitive["attributes"];
  const std::optional<GltfValue> texture = main_texture(file, primitive);
  const std::optional<GltfValue> transform = extension_in(texture, "KHR_texture_transform");
  std::size_t set = texture ? texture->whole("texCoord", 0) : 0;
  if (transform) set = transform->whole("texCoord", set);
  const std::string uv_name = fmt::format("TEXCOORD_{}", attributes.find(fmt::format("TEXCOORD_{}", set)) ? set : 0);

  GltfVertices vertices = {file.read(attributes["POSITION"], 3)};
  const std::size_t count = vertices.count();
  vertices.normals = read_attribute(file, attributes, "NORMAL", 3, count);
  vertices.uvs = read_attribute(file, attributes, uv_name, 2, count);
  const std::vector<GltfValue> targets = primitive.items("targets");
  for (std::size_t i = 0; i < std::min(targets.size(), weights.size()); ++i) {
    const auto morph = [&](std::string_view name, std::size_t width, std::vector<double>& values) {
      if (values.empty() || weights[i] == 0) return;
      const std::vector<double> changes = read_attribute(file, targets[i], name, width, count);
      for (std::size_t j = 0; j < changes.size(); ++j) values[j] += weights[i] * changes[j];
    };
    morph("POSITION", 3, vertices.positions);
    morph("NORMAL", 3, vertices.normals);
    morph(uv_name, 2, vertices.uvs);
  }
  if (transform) transform_uvs(*transform, vertices.uvs);
  for (const auto* values : {&vertices.positions, &vertices.normals, &vertices.uvs}) {
    if (!std::ranges::all_of(*values, [](double value) { return std::abs(value) < 1e18; }))
      primitive.fail("is morphed or scaled past any number");
  }
  return vertices;
}

std::vector<float> read_morph_weights(const GltfValue& node, const GltfValue& mesh) {
  std::vector<float> weights;
  for (const GltfValue& weight : (node.find("weights") ? node : mesh).items("weights"))
    weights.push_back(weight.number());
  return weights;
}

std::vector<Transform> read_instances(GltfFile& file, const GltfValue& node) {
  const std::optional<GltfValue> instancing = extension_in(node, "EXT_mesh_gpu_instancing");
  const std::optional<GltfValue> attributes = instancing ? instancing->find("attributes") : std::nullopt;
  std::size_t count = 1;
  for (const std::string_view name : {"TRANSLATION", "ROTATION", "SCALE"}) {
    if (attributes && attributes->find(name)) count = file.follow("accessors", (*attributes)[name])["count"].whole();
  }
  if (!attributes) return {Transform{}};
  const std::vector<double> translations = read_attribute(file, *attributes, "TRANSLATION", 3, count);
  const std::vector<double> rotations = read_attribute(file, *attributes, "ROTATION", 4, count);
  const std::vector<double> scales = read_attribute(file, *attributes, "SCALE", 3, count);
  std::vector<Transform> instances;
  for (std::size_t i = 0; i < count; ++i) {
    const Quat rotation = rotations.empty() ? Quat{} : rotation_at(rotations, 4 * i);
    if (!std::isfinite(rotation.w)) attributes->fail(fmt::format("gives instance {} a rotation that is zero", i));
    instances.push_back(Transform::of(translations.empty() ? Vec3{} : vector_at(translations, 3 * i), rotation,
                                      scales.empty() ? Vec3{1, 1, 1} : vector_at(scales, 3 * i)));
  }
  return instances;
}

}  // namespace supple
