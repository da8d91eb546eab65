// A skinned, animated figure as a plain value, for games and tools that have no animation system of their own.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "supple/mesh.h"
#include "supple/result.h"

namespace supple {

struct Skeleton {
  struct Node {
    std::uint32_t parent = no_index;  ///< It comes earlier in the list.
    Vec3 translation;
    Quat rotation;
    Vec3 scale = {1, 1, 1};
    std::optional<Transform> matrix;  ///< If set, takes the place of those three.
  };
  struct Joint {
    std::uint32_t node = 0;
    Transform inverse_bind;  ///< From the space of the mesh to that of the node.
  };

  std::vector<Node> nodes;
  std::vector<Joint> joints;  ///< In the order of `Mesh::joints`.
};

struct Animation {
  enum class Target { translation, rotation, scale };
  enum class Interpolation { step, linear, cubic };
  struct Channel {
    std::uint32_t node = 0;
    Target target = Target::translation;
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times;  ///< Seconds, rising.
    /// For each time x, y, z and w, or if `cubic` three such: the slope before, the value and the slope after.
    std::vector<std::array<float, 4>> values;
  };

  std::string name;
  float start = 0;  ///< Where it loops back to, s. A channel holds its first value until its first key.
  float end = 0;
  std::vector<Channel> channels;
};

struct Character {
  Mesh mesh;  ///< In the pose in which it was bound.
  Skeleton skeleton;
  std::vector<Animation> animations;
};

/// The same character, `scale` times as large.
Character scaled(Character character, float scale);

/// The matrices that skin a mesh `time` seconds into an animation, which loops. With none, they leave it as it is.
/// It allocates nothing once `joints` has been filled before, and gives the same bits on every CPU.
Status animate(const Skeleton& skeleton, const Animation* animation, double time, std::vector<Transform>& joints);

/// Where the matrices take each of the mesh's positions.
Status skin_mesh(const Mesh& mesh, std::span<const Transform> joints, std::vector<Vec3>& positions);

/// A capsule that follows a joint. Its ends are the centres of its caps, in the space of the mesh.
struct JointCapsule {
  std::uint32_t joint = 0;
  Vec3 a;
  Vec3 b;
  float radius = 0;
};

/// One for each of the `most` joints that move the most skin, at the mean distance of that skin from its axis.
Result<std::vector<JointCapsule>> fit_capsules(const Mesh& mesh, std::uint32_t most = 16);

}  // namespace supple
