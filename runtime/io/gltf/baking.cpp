// glTF cannot animate a mesh's triangles. So a deforming object is cut into takes, within which they stay the same.
// Each take is a node with a morph target for each shape, and shows only for its own samples.
#include "supple/baking.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "gltf_writer.h"
#include "supple/files/problems.h"
#include "supple/io.h"

namespace supple {

using Tree = GltfWriter::Json;
using Use = GltfWriter::Use;

// A geometry as glTF has it.
struct BakedMesh {
  std::vector<float> positions;
  std::vector<float> normals;
  std::vector<float> uvs;     // Empty if all are zero.
  std::vector<float> colors;  // Empty if all are `tint`.
  Vec3 tint = {1, 1, 1};
  std::vector<std::uint32_t> indices;

  bool has_layout_of(const BakedMesh& other) const {
    return positions.size() == other.positions.size() && indices == other.indices && uvs == other.uvs &&
           colors == other.colors && tint == other.tint;
  }
};

struct BakedPrimitive {
  std::vector<std::pair<const char*, std::size_t>> attributes;
  std::size_t indices = 0;
  Vec3 tint;
  std::vector<std::array<std::size_t, 2>> targets;  // Positions and normals.
};

struct Take {
  BakedPrimitive primitive;
  DVec3 origin;
  std::size_t first_sample = 0;
  std::vector<std::size_t> shapes;  // For each sample: zero for the mesh itself, or one more than its target.

  std::size_t end_sample() const { return first_sample + shapes.size(); }
};

struct RigidObject {
  std::string name;
  Bake::Look look;
  std::size_t solid = 0;
  std::vector<float> times;
  std::vector<float> translations;
  std::vector<float> rotations;
};

struct DeformingObject {
  std::string name;
  Bake::Look look;
  std::vector<Take> takes;
  // Of the last take.
  BakedMesh first;
  std::vector<float> latest;
};

namespace {

Error bake_refusal(std::string message) { return {ErrorCode::invalid_value, std::move(message), {}}; }

void put_floats(std::vector<float>& values, Vec3 v) { values.insert(values.end(), {v.x, v.y, v.z}); }

bool floats_are_finite(std::span<const float> values) {
  return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
}

Vec3 linear_color(Vec3 srgb) {
  const auto part = [](float value) {
    value = std::clamp(value, 0.0F, 1.0F);
    return value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
  };
  return {part(srgb.x), part(srgb.y), part(srgb.z)};
}

Status check_look(const Bake::Look& look) {
  return floats_are_finite(std::array{look.color.x, look.color.y, look.color.z, look.opacity})
             ? Status()
             : bake_refusal("a baked object's colour and opacity must be finite");
}

Result<BakedMesh> convert_geometry(const Bake::Geometry& geometry, const Pose& pose, DVec3 origin) {
  const auto& [vertices, indices, tints] = geometry;
  if (indices.size() % 3 != 0 || std::ranges::any_of(indices, [&](auto i) { return i >= geometry.vertices.size(); }))
    return bake_refusal("a baked mesh needs three indices for each triangle, and each must name a vertex");
  if (!tints.empty() && tints.size() != vertices.size())
    return bake_refusal("a baked mesh needs a tint for each vertex, or none");
  BakedMesh baked = {.indices = {indices.begin(), indices.end()}};
  const bool mapped = std::ranges::any_of(vertices, [](const Surface::Vertex& one) { return one.uv != Vec2{}; });
  for (const Surface::Vertex& vertex : vertices) {
    put_floats(baked.positions, narrow(pose.position - origin) + pose.rotation * vertex.position);
    put_floats(baked.normals, normalized(pose.rotation * vertex.normal, {0, 1, 0}));
    if (mapped) baked.uvs.insert(baked.uvs.end(), {vertex.uv.x, 1 - vertex.uv.y});
  }
  // Blending leaves equal colours a little apart.
  if (std::ranges::all_of(tints, [&](Vec3 tint) { return length(tint - geometry.tints[0]) < 1e-4F; })) {
    if (!tints.empty()) baked.tint = linear_color(tints[0]);
  } else {
    for (const Vec3 tint : tints) put_floats(baked.colors, linear_color(tint));
  }
  if (!floats_are_finite(baked.positions) || !floats_are_finite(baked.normals) || !floats_are_finite(baked.uvs) ||
      !floats_are_finite(baked.colors))
    return bake_refusal("a baked mesh and its pose must be finite");
  return baked;
}

BakedPrimitive write_primitive(GltfWriter& writer, const BakedMesh& baked) {
  BakedPrimitive primitive = {{{"POSITION", writer.add(baked.positions, 3, Use::vertices)},
                               {"NORMAL", writer.add(baked.normals, 3, Use::vertices)}},
                              writer.add(baked.indices, baked.positions.size() / 3),
                              baked.tint};
  if (!baked.uvs.empty()) primitive.attributes.emplace_back("TEXCOORD_0", writer.add(baked.uvs, 2, Use::vertices));
  if (!baked.colors.empty()) primitive.attributes.emplace_back("COLOR_0", writer.add(baked.colors, 3, Use::vertices));
  return primitive;
}

std::size_t write_offsets(GltfWriter& writer, std::vector<float> values, std::span<const float> base) {
  for (std::size_t i = 0; i < values.size(); ++i) values[i] -= base[i];
  return writer.add(values, 3, Use::vertices);
}

// Writes the nodes, meshes, materials and the one animation.
class Stager {
 public:
  Stager(const GltfWriter& meshes, std::span<const float> times) : writer_(&meshes), times_(times) {}

  void add(const RigidObject& object, const BakedPrimitive& solid) {
    if (object.times.empty()) return;
    const std::size_t node = add_node(object.name, std::nullopt);
    const auto [mesh, is_new] = solids_.try_emplace({object.solid, material_for(object.look, solid.tint, object.name)});
    if (is_new) mesh->second = add_mesh(object.name, solid, mesh->first.second);
    root_["nodes"][node]["mesh"] = mesh->second;
    const auto track = [&](const char* path, const std::vector<float>& values, std::size_t width) {
      for (std::size_t i = 0; i < width; ++i) root_["nodes"][node][path].push_back(values[i]);
      if (!std::equal(values.begin() + static_cast<std::ptrdiff_t>(width), values.end(), values.begin()))
        animate(node, path, object.times, writer_.add(values, width, Use::animation), "LINEAR");
    };
    track("translation", object.translations, 3);
    track("rotation", object.rotations, 4);
  }

  void add(const DeformingObject& object) {
    const bool several = object.takes.size() > 1;
    const auto parent = several ? std::optional(add_node(object.name, std::nullopt)) : std::nullopt;
    for (const Take& take : object.takes) {
      const std::string name = several ? fmt::format("{}_{:04}", object.name, take.first_sample) : object.name;
      const std::size_t node = add_node(name, parent);
      const std::size_t mesh =
          add_mesh(name, take.primitive, material_for(object.look, take.primitive.tint, object.name));
      root_["nodes"][node]["mesh"] = mesh;
      root_["nodes"][node]["translation"] = {take.origin.x, take.origin.y, take.origin.z};
      morph(node, take);
      hide_outside(node, take);
    }
  }

  std::string file(bool binary) { return writer_.file(std::move(root_), binary); }

 private:
  std::size_t add_node(const std::string& name, std::optional<std::size_t> parent) {
    const std::size_t node = root_["nodes"].size();
    root_["nodes"].push_back({{"name", name}});
    (parent ? root_["nodes"][*parent]["children"] : root_["scenes"][0]["nodes"]).push_back(node);
    return node;
  }

  std::size_t material_for(const Bake::Look& look, Vec3 tint, const std::string& name) {
    const Vec3 color = linear_color(look.color);
    const std::array factor = {color.x * tint.x, color.y * tint.y, color.z * tint.z,
                               std::clamp(look.opacity, 0.0F, 1.0F)};
    const auto [entry, is_new] = materials_.try_emplace(factor, materials_.size());
    if (!is_new) return entry->second;
    const bool clear = factor[3] < 1;
    root_["materials"].push_back(
        {{"name", name},
         {"doubleSided", true},
         {"alphaMode", clear ? "BLEND" : "OPAQUE"},
         {"pbrMetallicRoughness",
          {{"baseColorFactor", factor}, {"metallicFactor", 0}, {"roughnessFactor", clear ? 0.1 : 0.7}}}});
    return entry->second;
  }

  std::size_t add_mesh(const std::string& name, const BakedPrimitive& primitive, std::size_t material) {
    Tree entry = {{"indices", primitive.indices}, {"material", material}};
    for (const auto& [attribute, accessor] : primitive.attributes) entry["attributes"][attribute] = accessor;
    for (const auto& [positions, normals] : primitive.targets)
      entry["targets"].push_back({{"POSITION", positions}, {"NORMAL", normals}});
    root_["meshes"].push_back({{"name", name}, {"primitives", Tree::array({std::move(entry)})}});
    return root_["meshes"].size() - 1;
  }

  void animate(std::size_t node, const char* path, std::span<const float> times, std::size_t values, const char* how) {
    const auto [input, is_new] = inputs_.try_emplace({times.begin(), times.end()});
    if (is_new) input->second = writer_.add(times, 1, Use::animation);
    Tree& animation = root_["animations"][0];
    animation["name"] = "simulation";
    const std::size_t sampler = animation["samplers"].size();
    animation["samplers"].push_back({{"input", input->second}, {"output", values}, {"interpolation", how}});
    animation["channels"].push_back({{"sampler", sampler}, {"target", {{"node", node}, {"path", path}}}});
  }

  void morph(std::size_t node, const Take& take) {
    const std::size_t targets = take.primitive.targets.size();
    if (targets == 0) return;
    const auto [output, is_new] = weights_.try_emplace(take.shapes);
    if (is_new) {
      std::vector<float> weights(take.shapes.size() * targets);
      for (std::size_t sample = 0; sample < take.shapes.size(); ++sample) {
        if (take.shapes[sample] != 0) weights[sample * targets + take.shapes[sample] - 1] = 1;
      }
      output->second = writer_.add(weights, 1, Use::animation);
    }
    animate(node, "weights", times_.subspan(take.first_sample, take.shapes.size()), output->second, "LINEAR");
  }

  // Takes change halfway between samples, so a reader that rounds its times still shows the right one at each.
  void hide_outside(std::size_t node, const Take& take) {
    std::vector<float> times = {times_[0]};
    std::vector<float> scales(3, take.first_sample == 0 ? 1.0F : 0.0F);
    if (take.first_sample != 0) root_["nodes"][node]["scale"] = scales;
    for (const std::size_t sample : {take.first_sample, take.end_sample()}) {
      if (sample == 0 || sample == times_.size()) continue;
      const float halfway = (times_[sample - 1] + times_[sample]) / 2;
      times.push_back(halfway > times_[sample - 1] ? halfway : times_[sample]);
      scales.insert(scales.end(), 3, sample == take.first_sample ? 1.0F : 0.0F);
    }
    if (times.size() > 1) animate(node, "scale", times, writer_.add(scales, 3, Use::animation), "STEP");
  }

  GltfWriter writer_;
  std::span<const float> times_;
  Tree root_ = {{"asset", {{"version", "2.0"}, {"generator", "Supple"}}},
                {"scene", 0},
                {"scenes", Tree::array({Tree::object()})}};
  std::map<std::array<float, 4>, std::size_t> materials_;
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> solids_;  // Meshes, by solid and material.
  std::map<std::vector<float>, std::size_t> inputs_;
  std::map<std::vector<std::size_t>, std::size_t> weights_;
};

std::string folded_extension(const std::filesystem::path& file) {
  std::string extension = path_text(file.extension());
  for (char& c : extension) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return extension;
}

}  // namespace

struct Bake::State {
  Status make_room(std::size_t more) const {
    if (writer.byte_count() + pending_bytes + more <= most_bytes) return {};
    return Error{ErrorCode::unsupported,
                 fmt::format("the bake would pass its limit of {} MB; take fewer samples", most_bytes >> 20),
                 {}};
  }
  Status make_room(const Geometry& geometry) const {
    return make_room(geometry.vertices.size() * 11 * sizeof(float) + geometry.indices.size_bytes());
  }

  GltfWriter writer;
  std::size_t pending_bytes = 0;  // At most what saving will add for poses and weights.
  std::vector<float> times;
  std::vector<BakedPrimitive> solids;
  std::vector<RigidObject> rigids;
  std::vector<DeformingObject> deformers;
};

Bake::Bake() : state_(std::make_unique<State>()) {}
Bake::Bake(Bake&& other) noexcept = default;
Bake& Bake::operator=(Bake&& other) noexcept = default;
Bake::~Bake() = default;

Result<std::size_t> Bake::add_solid(const Geometry& geometry) {
  if (geometry.indices.empty()) return bake_refusal("a baked solid needs a triangle");
  if (const Status room = state_->make_room(geometry); !room) return room.error();
  const Result<BakedMesh> baked = convert_geometry(geometry, {}, {});
  if (!baked) return baked.error();
  state_->solids.push_back(write_primitive(state_->writer, *baked));
  return state_->solids.size() - 1;
}

Result<std::size_t> Bake::add_rigid(std::string name, const Look& look, std::size_t solid) {
  if (solid >= state_->solids.size()) return bake_refusal("the bake has no such solid");
  if (const Status checked = check_look(look); !checked) return checked.error();
  state_->rigids.push_back({std::move(name), look, solid});
  return state_->rigids.size() - 1;
}

Result<std::size_t> Bake::add_deforming(std::string name, const Look& look) {
  if (const Status checked = check_look(look); !checked) return checked.error();
  state_->deformers.push_back({std::move(name), look});
  return state_->deformers.size() - 1;
}

Status Bake::begin_sample(double time) {
  std::vector<float>& times = state_->times;
  const bool in_range = time >= 0 && time < 1e30;
  if (!in_range || (!times.empty() && static_cast<float>(time) <= times.back()))
    return bake_refusal("a bake's times must rise, from zero up");
  times.push_back(static_cast<float>(time));
  return {};
}

Status Bake::move(std::size_t rigid, const Pose& pose) {
  if (rigid >= state_->rigids.size()) return bake_refusal("the bake has no such rigid object");
  RigidObject& object = state_->rigids[rigid];
  if (state_->times.empty() || (!object.times.empty() && object.times.back() == state_->times.back()))
    return bake_refusal("begin a sample before each move of an object");
  const Vec3 position = narrow(pose.position);
  const Quat& q = pose.rotation;
  const float size = std::sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
  std::array turn = {q.x / size, q.y / size, q.z / size, q.w / size};
  if (!floats_are_finite(turn) || !floats_are_finite(std::array{position.x, position.y, position.z, size}))
    return bake_refusal("a baked pose must be finite, and its rotation not zero");
  constexpr std::size_t pose_bytes = 8 * sizeof(float);
  if (Status room = state_->make_room(pose_bytes); !room) return room;
  state_->pending_bytes += pose_bytes;
  // Some readers blend quaternions part by part, and would go the long way round.
  if (!object.times.empty() && std::inner_product(turn.begin(), turn.end(), object.rotations.end() - 4, 0.0F) < 0)
    std::ranges::transform(turn, turn.begin(), std::negate());
  object.times.push_back(state_->times.back());
  put_floats(object.translations, position);
  object.rotations.insert(object.rotations.end(), turn.begin(), turn.end());
  return {};
}

Status Bake::deform(std::size_t deforming, const Geometry& geometry, const Pose& pose) {
  if (deforming >= state_->deformers.size()) return bake_refusal("the bake has no such deforming object");
  DeformingObject& object = state_->deformers[deforming];
  const std::size_t samples = state_->times.size();
  if (samples == 0 || (!object.takes.empty() && object.takes.back().end_sample() == samples))
    return bake_refusal("begin a sample before each new shape of an object");
  if (geometry.indices.empty()) return {};
  if (Status room = state_->make_room(geometry); !room) return room;
  const DVec3 origin = object.takes.empty() ? pose.position : object.takes[0].origin;
  Result<BakedMesh> baked = convert_geometry(geometry, pose, origin);
  if (!baked) return baked.error();
  if (object.takes.empty() || object.takes.back().end_sample() != samples - 1 ||
      object.takes.back().shapes.size() == longest_take || !baked->has_layout_of(object.first)) {
    object.takes.push_back({write_primitive(state_->writer, *baked), origin, samples - 1, {0}});
    object.latest = baked->positions;
    object.first = *std::move(baked);
    return {};
  }
  Take& take = object.takes.back();
  if (baked->positions != object.latest) {
    take.primitive.targets.push_back({write_offsets(state_->writer, baked->positions, object.first.positions),
                                      write_offsets(state_->writer, baked->normals, object.first.normals)});
    object.latest = std::move(baked->positions);
    state_->pending_bytes += take.shapes.size() * sizeof(float);
  }
  take.shapes.push_back(take.primitive.targets.size());
  state_->pending_bytes += take.primitive.targets.size() * sizeof(float);
  return {};
}

bool Bake::can_save_as(const std::filesystem::path& file) {
  const std::string extension = folded_extension(file);
  return extension == ".glb" || extension == ".gltf";
}

Status Bake::save(const std::filesystem::path& file) const {
  if (!can_save_as(file)) return bake_refusal("a bake is written as glTF; end its name in .glb or .gltf");
  Stager stager(state_->writer, state_->times);
  for (const DeformingObject& object : state_->deformers) stager.add(object);
  for (const RigidObject& object : state_->rigids) stager.add(object, state_->solids[object.solid]);
  return save_file(file, stager.file(folded_extension(file) == ".glb"));
}

}  // namespace supple
