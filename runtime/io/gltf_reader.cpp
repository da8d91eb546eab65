#include "gltf_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "influences.h"
#include "pose.h"
#include "spelling.h"

namespace supple {
namespace {

constexpr std::size_t most_gltf_corners = std::size_t{6} * Mesh::max_vertices;

template <class T>
Vec3 vector_at(const std::vector<T>& numbers, std::size_t first) {
  return {static_cast<float>(numbers[first]), static_cast<float>(numbers[first + 1]),
          static_cast<float>(numbers[first + 2])};
}

template <class T>
Transform matrix_at(const std::vector<T>& numbers, std::size_t first) {
  return {{vector_at(numbers, first), vector_at(numbers, first + 4), vector_at(numbers, first + 8)},
          vector_at(numbers, first + 12)};
}

bool nearly_equal(const Transform& a, const Transform& b) {
  const float size = length(a.axes[0]) * 1e-3F;
  return length(a.axes[0] - b.axes[0]) + length(a.axes[1] - b.axes[1]) + length(a.axes[2] - b.axes[2]) < size &&
         length(a.origin - b.origin) < std::max(size, 1e-3F);
}

class GltfReader {
 public:
  GltfReader(GltfFile& file, bool for_character)
      : file_(file), for_character_(for_character), numbers_(file.count("nodes"), no_index) {}

  Character read(std::string_view part) {
    read_nodes();
    std::vector<std::string> names;
    std::vector<std::size_t> chosen;
    for (const std::size_t index : shown_) {
      const GltfValue node = file_.item("nodes", index);
      if (!node.find("mesh")) continue;
      const std::string mesh_name = file_.follow("meshes", node["mesh"]).text("name", "");
      names.push_back(node.text("name", mesh_name));
      if (part.empty() || part == names.back() || part == mesh_name) chosen.push_back(index);
    }
    if (chosen.empty() && !part.empty())
      file_.root().fail(fmt::format("has no mesh {}; {}", in_quotes(part),
                                    suggest(part, std::vector<std::string_view>(names.begin(), names.end()))));
    jointed_ = for_character_ || std::ranges::any_of(chosen, [&](std::size_t i) {
                 return file_.item("nodes", i).find("skin").has_value();
               });
    // Skins' joints come first, so that they keep the numbers that they have in the file.
    for (const std::size_t index : chosen) {
      if (file_.item("nodes", index).find("skin")) bind_skin(index);
    }
    for (const std::size_t index : chosen) add_mesh(index);
    if (out_.mesh.face_sizes.empty()) file_.root().fail("has no triangles in its scene; export it with its meshes");
    for (std::size_t i = 0; for_character_ && i < file_.count("animations"); ++i)
      add_animation(file_.item("animations", i));
    return std::move(out_);
  }

 private:
  // How a node's vertices come into the scene, and what each of their joints is here.
  struct Binding {
    Transform to_scene;
    std::vector<std::uint32_t> joints;
  };

  void add_node(std::size_t index, std::uint32_t parent) {
    const GltfValue value = file_.item("nodes", index);
    if (numbers_[index] != no_index) value.fail("has two parents, or is its own descendant");
    numbers_[index] = static_cast<std::uint32_t>(order_.size());
    order_.push_back(index);
    Skeleton::Node& node = out_.skeleton.nodes.emplace_back(Skeleton::Node{parent});
    if (const auto given = value.find("matrix")) node.matrix = matrix_at(given->numbers(16), 0);
    if (const auto given = value.find("translation")) node.translation = vector_at(given->numbers(3), 0);
    if (const auto given = value.find("scale")) node.scale = vector_at(given->numbers(3), 0);
    if (const auto given = value.find("rotation")) {
      const std::vector<float> q = given->numbers(4);
      node.rotation = normalized(Quat{q[0], q[1], q[2], q[3]});
      if (!std::isfinite(node.rotation.w)) given->fail("is zero; no rotation is [0, 0, 0, 1]");
    }
    const Transform local = node.matrix.value_or(Transform::of(node.translation, node.rotation, node.scale));
    globals_.push_back(parent == no_index ? local : globals_[parent] * local);
  }

  // Level by level, so that parents come first.
  void read_nodes() {
    std::vector<bool> is_child(numbers_.size());
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      for (const GltfValue& child : file_.item("nodes", i).items("children"))
        is_child[file_.index_in("nodes", child)] = true;
    }
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      if (!is_child[i]) add_node(i, no_index);
    }
    std::vector<bool> shown(numbers_.size(), file_.count("scenes") == 0);
    if (file_.count("scenes") != 0) {
      const std::optional<GltfValue> chosen = file_.root().find("scene");
      for (const GltfValue& root : (chosen ? file_.follow("scenes", *chosen) : file_.item("scenes", 0)).items("nodes"))
        shown[file_.index_in("nodes", root)] = true;
    }
    for (std::uint32_t parent = 0; parent < order_.size(); ++parent) {
      for (const GltfValue& child : file_.item("nodes", order_[parent]).items("children")) {
        add_node(child.whole(), parent);
        shown[child.whole()] = shown[child.whole()] || shown[order_[parent]];
      }
    }
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      if (numbers_[i] == no_index) file_.item("nodes", i).fail("is in or under a loop of nodes");
      if (shown[i]) shown_.push_back(i);
    }
  }

  std::uint32_t joint_for(std::size_t index, const Transform& inverse_bind) {
    const GltfValue node = file_.item("nodes", index);
    if (!check_joints({&inverse_bind, 1}, 1))
      node.fail("is scaled to nothing, or is far too large, so nothing can be bound to it");
    std::vector<std::uint32_t>& known = joints_at_[index];
    for (const std::uint32_t joint : std::span(known).first(std::min<std::size_t>(known.size(), 16))) {
      if (nearly_equal(out_.skeleton.joints[joint].inverse_bind, inverse_bind)) return joint;
    }
    if (out_.mesh.joints.size() == Mesh::max_joints) node.fail("takes the file past the limit of 65,536 joints");
    known.push_back(static_cast<std::uint32_t>(out_.mesh.joints.size()));
    out_.skeleton.joints.push_back({numbers_[index], inverse_bind});
    out_.mesh.joints.push_back(node.text("name", fmt::format("node{}", index)));
    return known.back();
  }

  // Where the nodes stand in the bind pose, they all agree on how it lies in the scene. Otherwise the mesh's node says.
  const Binding& bind_skin(std::size_t index) {
    const GltfValue reference = file_.item("nodes", index)["skin"];
    const auto [entry, is_new] = skins_.try_emplace(file_.index_in("skins", reference));
    Binding& binding = entry->second;
    if (!is_new) return binding;
    const GltfValue skin = file_.follow("skins", reference);
    const std::vector<GltfValue> joints = skin.items("joints");
    if (joints.empty()) skin.fail("has no joints");
    std::vector<Transform> inverses(joints.size());
    if (const auto given = skin.find("inverseBindMatrices")) {
      const std::vector<double> numbers = file_.read(*given, 16);
      if (numbers.size() < 16 * joints.size()) given->fail("has fewer matrices than the skin has joints");
      for (std::size_t i = 0; i < joints.size(); ++i) inverses[i] = matrix_at(numbers, 16 * i);
    }
    const auto at_rest = [&](std::size_t i) {
      return globals_[numbers_[file_.index_in("nodes", joints[i])]] * inverses[i];
    };
    binding.to_scene = at_rest(0);
    for (std::size_t i = 1; i < joints.size(); ++i) {
      if (!nearly_equal(at_rest(i), at_rest(0))) binding.to_scene = globals_[numbers_[index]];
    }
    for (std::size_t i = 0; i < joints.size(); ++i)
      binding.joints.push_back(joint_for(joints[i].whole(), inverses[i] * binding.to_scene.inverse()));
    return binding;
  }

  std::vector<double> attribute(const GltfValue& attributes, std::string_view name, std::size_t width,
                                std::size_t count) {
    const std::optional<GltfValue> reference = attributes.find(name);
    std::vector<double> values = reference ? file_.read(*reference, width) : std::vector<double>();
    if (reference && values.size() != width * count)
      reference->fail(fmt::format("needs one element for each of the {} positions", count));
    return values;
  }

  // A vertex with no weights follows the first joint.
  void add_influences(const GltfValue& attributes, const Binding& binding, bool skinned, std::size_t count) {
    std::vector<std::array<std::vector<double>, 2>> sets;
    for (int set = 0; skinned && attributes.find(fmt::format("JOINTS_{}", set)); ++set) {
      static_cast<void>(attributes[fmt::format("WEIGHTS_{}", set)]);
      sets.push_back({attribute(attributes, fmt::format("JOINTS_{}", set), 4, count),
                      attribute(attributes, fmt::format("WEIGHTS_{}", set), 4, count)});
    }
    InfluenceMixer mixer;
    for (std::size_t vertex = 0; vertex < count; ++vertex) {
      double total = 0;
      for (const auto& [joints, weights] : sets) {
        for (std::size_t i = 4 * vertex; i < 4 * vertex + 4; ++i) {
          if (!(weights[i] > 1e-12)) continue;
          if (joints[i] < 0 || joints[i] >= static_cast<double>(binding.joints.size()))
            attributes.fail(fmt::format("gives vertex {} joint {}, but its skin has only {}", vertex, joints[i],
                                        binding.joints.size()));
          mixer.add(binding.joints[static_cast<std::size_t>(joints[i])], static_cast<float>(weights[i]));
          total += weights[i];
        }
      }
      if (total == 0) mixer.add(binding.joints[0], 1);
      out_.mesh.influences.push_back(mixer.take());
    }
  }

  // `first` is the corner that stands for the primitive's first vertex.
  void add_triangles(const GltfValue& primitive, Mesh::Corner first, std::size_t count, bool mirrored) {
    std::vector<double> indices(count);
    std::iota(indices.begin(), indices.end(), 0.0);
    if (const auto given = primitive.find("indices")) indices = file_.read(*given, 1);
    const std::size_t mode = primitive.whole("mode", 4);
    if (mode == 4 && indices.size() % 3 != 0)
      primitive.fail(fmt::format("has {} corners, which do not make whole triangles", indices.size()));
    Mesh& mesh = out_.mesh;
    if (mesh.corners.size() + indices.size() * (mode == 4 ? 1 : 3) > most_gltf_corners)
      primitive.fail("takes the mesh past the limit of 33,554,432 triangles");
    for (std::size_t i = 0; i + 2 < indices.size(); i += mode == 4 ? 3 : 1) {
      std::array corners = {indices[mode == 6 ? 0 : i], indices[i + 1], indices[i + 2]};
      if (mirrored != (mode == 5 && i % 2 == 1)) std::swap(corners[1], corners[2]);
      for (const double index : corners) {
        if (index < 0 || index >= static_cast<double>(count))
          primitive.fail(fmt::format("uses vertex {}, but has only {}", index, count));
        const auto at = [&](std::uint32_t start) {
          return start == no_index ? start : start + static_cast<std::uint32_t>(index);
        };
        mesh.corners.push_back({at(first.position), at(first.uv), at(first.normal)});
      }
      mesh.face_sizes.push_back(3);
    }
  }

  void add_primitive(const GltfValue& primitive, const Binding& binding, bool skinned) {
    const GltfValue attributes = primitive["attributes"];
    if (primitive.whole("mode", 4) < 4 || !attributes.find("POSITION")) return;  // Points and lines have no surface.
    if (primitive.whole("mode", 4) > 6) primitive.fail("has a mode that glTF does not know");
    Mesh& mesh = out_.mesh;
    const std::vector<double> positions = file_.read(attributes["POSITION"], 3);
    const std::size_t count = positions.size() / 3;
    if (mesh.positions.size() + count > Mesh::max_vertices)
      primitive.fail("takes the mesh past the limit of 16,777,216 vertices");
    const std::vector<double> uvs = attribute(attributes, "TEXCOORD_0", 2, count);
    const std::vector<double> normals = attribute(attributes, "NORMAL", 3, count);
    const auto next = [](const auto& array, bool used) {
      return used ? static_cast<std::uint32_t>(array.size()) : no_index;
    };
    const Transform& to_scene = binding.to_scene;
    const bool mirrored = to_scene.determinant() < 0;
    add_triangles(primitive,
                  {next(mesh.positions, true), next(mesh.uvs, !uvs.empty()), next(mesh.normals, !normals.empty())},
                  count, mirrored);
    const auto [x, y, z] = std::array{widen(to_scene.axes[0]), widen(to_scene.axes[1]), widen(to_scene.axes[2])};
    for (std::size_t i = 0; i < count; ++i) {
      if (!is_finite(mesh.positions.emplace_back(to_scene.point(vector_at(positions, 3 * i)))))
        primitive.fail("is scaled past any number");
      // V goes down in glTF, and up here.
      if (!uvs.empty()) mesh.uvs.push_back({static_cast<float>(uvs[2 * i]), static_cast<float>(1 - uvs[2 * i + 1])});
      if (normals.empty()) continue;
      const DVec3 normal =
          cross(y, z) * normals[3 * i] + cross(z, x) * normals[3 * i + 1] + cross(x, y) * normals[3 * i + 2];
      mesh.normals.push_back(narrow(normalized(mirrored ? -normal : normal)));
    }
    if (jointed_) add_influences(attributes, binding, skinned, count);
  }

  void add_mesh(std::size_t index) {
    const GltfValue node = file_.item("nodes", index);
    const bool skinned = node.find("skin").has_value();
    Binding rigid = {globals_[numbers_[index]]};
    if (!skinned && rigid.to_scene.determinant() == 0) return;  // Scaling to nothing is a way to hide a part.
    if (!skinned && jointed_) rigid.joints = {joint_for(index, rigid.to_scene.inverse())};
    for (const GltfValue& primitive : file_.follow("meshes", node["mesh"]).items("primitives")) {
      if (++primitives_ > 1'000'000) node.fail("takes the scene past the limit of 1,000,000 primitives");
      add_primitive(primitive, skinned ? bind_skin(index) : rigid, skinned);
    }
  }

  Animation::Channel read_channel(const GltfValue& sampler, Animation::Target target) {
    constexpr std::array<std::string_view, 3> kinds = {"STEP", "LINEAR", "CUBICSPLINE"};
    const auto kind = std::ranges::find(kinds, sampler.text("interpolation", "LINEAR")) - kinds.begin();
    if (kind == 3) sampler.fail("has an interpolation that glTF does not know");
    Animation::Channel channel = {0, target, static_cast<Animation::Interpolation>(kind)};
    for (const double time : file_.read(sampler["input"], 1)) channel.times.push_back(static_cast<float>(time));
    if (channel.times.empty() || !std::ranges::is_sorted(channel.times)) sampler.fail("needs times that rise");
    const std::size_t width = target == Animation::Target::rotation ? 4 : 3;
    const std::vector<double> values = file_.read(sampler["output"], width);
    if (values.size() != channel.times.size() * width * (kind == 2 ? 3 : 1))
      sampler.fail("does not have a value for each of its times");
    for (std::size_t i = 0; i < values.size(); i += width) {
      const Vec3 v = vector_at(values, i);
      channel.values.push_back({v.x, v.y, v.z, width == 4 ? static_cast<float>(values[i + 3]) : 0});
      if (width == 4 && kind != 2 && dot(v, v) + std::abs(channel.values.back()[3]) < 1e-6F)
        sampler.fail("has a rotation that is zero");
    }
    return channel;
  }

  void add_animation(const GltfValue& value) {
    constexpr std::array<std::string_view, 3> paths = {"translation", "rotation", "scale"};
    Animation animation = {value.text("name", fmt::format("animation{}", out_.animations.size() + 1))};
    const std::vector<GltfValue> samplers = value.items("samplers");
    for (const GltfValue& channel : value.items("channels")) {
      const auto path = std::ranges::find(paths, channel["target"]["path"].text()) - paths.begin();
      if (path == 3 || !channel["target"].find("node")) continue;  // Morph targets are left at rest.
      if (channel["sampler"].whole() >= samplers.size())
        channel.fail("names a sampler that its animation does not have");
      Animation::Channel& added = animation.channels.emplace_back(
          read_channel(samplers[channel["sampler"].whole()], static_cast<Animation::Target>(path)));
      added.node = numbers_[file_.index_in("nodes", channel["target"]["node"])];
      const bool first = animation.channels.size() == 1;
      animation.start = first ? added.times.front() : std::min(animation.start, added.times.front());
      animation.end = first ? added.times.back() : std::max(animation.end, added.times.back());
    }
    out_.animations.push_back(std::move(animation));
  }

  GltfFile& file_;
  bool for_character_;
  bool jointed_ = false;
  std::vector<std::uint32_t> numbers_;  // For each of the file's nodes, its place in the skeleton.
  std::vector<std::size_t> order_;      // The reverse.
  std::vector<std::size_t> shown_;
  std::vector<Transform> globals_;
  std::map<std::size_t, Binding> skins_;
  std::map<std::size_t, std::vector<std::uint32_t>> joints_at_;
  std::size_t primitives_ = 0;
  Character out_;
};

}  // namespace

Character read_gltf(GltfFile& file, std::string_view part, bool for_character) {
  return GltfReader(file, for_character).read(part);
}

}  // namespace supple
