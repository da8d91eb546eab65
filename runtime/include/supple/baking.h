// Bakes a simulation into an animated glTF 2.0 file, for a modelling program. Link `supple::io`.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "supple/surface.h"

namespace supple {

/// Add objects, and for each moment call `begin_sample` and then `move` or `deform` each one. It uses no extension of
/// glTF, and holds the whole file in memory. A call that fails changes nothing.
class Bake {
 public:
  /// Calls that would take the file's data past this fail with `unsupported`.
  static constexpr std::size_t most_bytes = std::size_t{1} << 30;
  /// Readers need a weight for each shape at each time, so after this many samples an object goes on in a new node.
  static constexpr std::size_t longest_take = 1024;

  /// It is copied. Its numbers must be finite.
  struct Geometry {
    std::span<const Surface::Vertex> vertices;
    std::span<const std::uint32_t> indices;
    std::span<const Vec3> tints;  ///< Empty, or an sRGB factor on the colour for each vertex.
  };
  struct Look {
    Vec3 color = {1, 1, 1};  ///< sRGB
    float opacity = 1;
  };

  Bake();
  Bake(Bake&& other) noexcept;
  Bake& operator=(Bake&& other) noexcept;
  ~Bake();

  /// A mesh that any number of rigid objects may share.
  Result<std::size_t> add_solid(const Geometry& geometry);
  Result<std::size_t> add_rigid(std::string name, const Look& look, std::size_t solid);
  Result<std::size_t> add_deforming(std::string name, const Look& look);

  /// Times are in seconds, from zero up, and must rise as floats.
  Status begin_sample(double time);
  /// A rigid object that is left out of a sample goes smoothly from the last to the next.
  Status move(std::size_t rigid, const Pose& pose);
  /// Each new shape is a morph target. When its triangles, UVs or tints change, it goes on in a new node, and the old
  /// one is scaled to zero. One that is left out of a sample, or has no triangles, is hidden then.
  Status deform(std::size_t deforming, const Geometry& geometry, const Pose& pose);

  /// Whether the name ends in `.glb` or `.gltf`, in any case.
  static bool can_save_as(const std::filesystem::path& file);
  /// Either form is one file, and is written as `save_file` does.
  Status save(const std::filesystem::path& file) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace supple
