// What an asset holds from one reload to the next.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "supple/scene.h"

namespace supple::plugin {

/// Equal for equal contents, in every process, and never zero.
std::uint64_t fingerprint_of(const Cooked& cooked);
std::uint64_t fingerprint_of(const Scene& scene);

/// A blueprint or a scene. Any thread may use it.
class AssetVersion {
 public:
  explicit AssetVersion(Cooked cooked) : sizes_{{1, false, std::move(cooked), nullptr}} {}
  explicit AssetVersion(Scene scene)
      : sizes_{{1, false, {}, std::make_shared<const Scene>(std::move(scene))}}, is_scene_(true) {}

  bool is_scene() const { return is_scene_; }
  /// Instances of one size share a copy, so that they can be stepped as a bundle.
  Result<Cooked> cooked(float scale = 1, bool mirrored = false) const;
  Result<std::shared_ptr<const Scene>> scene(float scale = 1, bool mirrored = false) const;

  struct Fingerprints {
    std::uint64_t whole = 0;
    std::uint64_t layout = 0;  ///< Of a scene: all but its actors' blueprints.
  };
  /// They are worked out when they are first asked for.
  Fingerprints fingerprints() const;

 private:
  struct Size {
    float scale;
    bool mirrored;
    std::optional<Cooked> cooked;
    std::shared_ptr<const Scene> scene;
  };

  Result<Size> at(float scale, bool mirrored) const;

  mutable std::mutex mutex_;
  mutable std::vector<Size> sizes_;  // Its own, and then those that were last asked for.
  mutable std::optional<Fingerprints> fingerprints_;
  bool is_scene_ = false;
};

}  // namespace supple::plugin
