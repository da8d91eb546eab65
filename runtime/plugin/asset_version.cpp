#include "asset_version.h"

#include <cstring>

#include "supple/saving.h"
#include "validation.h"

namespace supple::plugin {
namespace {

constexpr std::size_t most_sizes_kept = 16;

// docs/saving.md gives its place in the header.
std::uint64_t checksum_in(const std::vector<std::byte>& file) {
  std::uint64_t checksum = 0;
  std::memcpy(&checksum, &file[8], sizeof checksum);
  return checksum | 1;
}

std::uint64_t layout_of(Scene scene) {
  const Result<Cooked> blank = cook({.type = ActorType::fluid, .properties = usual_properties(ActorType::fluid)});
  for (Scene::Actor& actor : scene.actors) actor.cooked = *blank;
  return fingerprint_of(scene);
}

}  // namespace

std::uint64_t fingerprint_of(const Cooked& cooked) { return checksum_in(cooked_bytes(cooked)); }
std::uint64_t fingerprint_of(const Scene& scene) { return checksum_in(prefab_bytes(scene)); }

Result<AssetVersion::Size> AssetVersion::at(float scale, bool mirrored) const {
  const std::lock_guard lock(mutex_);
  for (const Size& size : sizes_) {
    if (size.scale == scale && size.mirrored == mirrored) return size;
  }
  Size size = {scale, mirrored};
  if (is_scene_) {
    Result<Scene> resized = scaled(*sizes_[0].scene, scale, mirrored);
    SUPPLE_TRY(resized);
    size.scene = std::make_shared<const Scene>(*std::move(resized));
  } else {
    const Result<Cooked> resized = sizes_[0].cooked->scaled(scale, mirrored);
    SUPPLE_TRY(resized);
    size.cooked = *resized;
  }
  if (sizes_.size() > most_sizes_kept) sizes_.erase(sizes_.begin() + 1);
  return sizes_.emplace_back(size);
}

Result<Cooked> AssetVersion::cooked(float scale, bool mirrored) const {
  const Result<Size> size = at(scale, mirrored);
  SUPPLE_TRY(size);
  return *size->cooked;
}

Result<std::shared_ptr<const Scene>> AssetVersion::scene(float scale, bool mirrored) const {
  const Result<Size> size = at(scale, mirrored);
  SUPPLE_TRY(size);
  return size->scene;
}

AssetVersion::Fingerprints AssetVersion::fingerprints() const {
  const std::lock_guard lock(mutex_);
  const Size& own = sizes_[0];
  if (!fingerprints_)
    fingerprints_ = is_scene_ ? Fingerprints{fingerprint_of(*own.scene), layout_of(*own.scene)}
                              : Fingerprints{fingerprint_of(*own.cooked)};
  return *fingerprints_;
}

}  // namespace supple::plugin
