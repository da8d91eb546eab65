// The tree of a glTF file's nodes, and where they and their skins stand at rest.
#pragma once

#include <map>
#include <vector>

#include "gltf_file.h"
#include "supple/character.h"

namespace supple {

bool nearly_equal(const Transform& a, const Transform& b);

/// Nodes are named by their indices in the file.
class GltfNodes {
 public:
  struct Skin {
    std::vector<std::size_t> joints;
    std::vector<Transform> inverse_binds;
    /// How the bind pose lies in the scene. The node of a skinned mesh has no say in that.
    Transform to_scene;
  };

  explicit GltfNodes(GltfFile& file);

  /// Parents come first.
  const std::vector<Skeleton::Node>& skeleton() const { return skeleton_; }
  std::uint32_t place_in_skeleton(std::size_t node) const { return numbers_[node]; }
  /// Those of the file's scene.
  const std::vector<std::size_t>& shown() const { return shown_; }
  /// For a node that is shown and has one.
  const Skin& skin_of(std::size_t node) const;

  /// With every skin in its bind pose, and what hangs from its joints in step with that.
  const Transform& at_rest(std::size_t node) const { return rest_[numbers_[node]]; }
  /// The same, with 1 in place of each scale that is zero.
  const Transform& at_full_size(std::size_t node) const { return full_size_[numbers_[node]]; }
  /// For each place in the skeleton, whether it or a node above it has that name.
  std::vector<bool> under(std::string_view name) const;
  /// For each place in the skeleton, whether an animation scales it or a node above it.
  std::vector<bool> scaled_by(const std::vector<Animation>& animations) const;

 private:
  void add_node(std::size_t index, std::uint32_t parent);
  void read_tree();
  std::vector<bool> passed_down(std::vector<bool> marks) const;
  void place_nodes(const std::map<std::uint32_t, Transform>& fixed);
  void read_skin(std::size_t index, std::map<std::uint32_t, Transform>& bind_pose);
  Transform find_bind_space(const Skin& skin, std::size_t root) const;

  GltfFile& file_;
  std::vector<Skeleton::Node> skeleton_;
  std::vector<std::uint32_t> numbers_;  // For each of the file's nodes, its place in the skeleton.
  std::vector<std::size_t> order_;      // The reverse.
  std::vector<std::size_t> shown_;
  std::vector<Transform> rest_;
  std::vector<Transform> full_size_;
  std::map<std::size_t, Skin> skins_;
};

}  // namespace supple
