#include "gltf_animations.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gltf_numbers.h"

namespace supple {
namespace {

Animation::Channel read_channel(GltfFile& file, const GltfValue& sampler, Animation::Target target) {
  constexpr std::array<std::string_view, 3> kinds = {"STEP", "LINEAR", "CUBICSPLINE"};
  const auto kind = std::ranges::find(kinds, sampler.text("interpolation", "LINEAR")) - kinds.begin();
  if (kind == 3) sampler.fail("has an interpolation that glTF does not know");
  Animation::Channel channel = {0, target, static_cast<Animation::Interpolation>(kind)};
  for (const double time : file.read(sampler["input"], 1)) channel.times.push_back(static_cast<float>(time));
  if (channel.times.empty() || !std::ranges::is_sorted(channel.times)) sampler.fail("needs times that rise");
  const std::size_t width = target == Animation::Target::rotation ? 4 : 3;
  const std::vector<double> values = file.read(sampler["output"], width);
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

// A clip starts at time 0, wherever its first key is.
Animation read_clip(GltfFile& file, const GltfNodes& nodes, std::size_t index) {
  constexpr std::array<std::string_view, 3> paths = {"translation", "rotation", "scale"};
  const GltfValue value = file.item("animations", index);
  Animation animation = {value.text("name", fmt::format("animation{}", index + 1))};
  const std::vector<GltfValue> samplers = value.items("samplers");
  for (const GltfValue& channel : value.items("channels")) {
    const auto path = std::ranges::find(paths, channel["target"]["path"].text()) - paths.begin();
    if (channel["sampler"].whole() >= samplers.size()) channel.fail("names a sampler that its animation does not have");
    const GltfValue& sampler = samplers[channel["sampler"].whole()];
    if (path == 3 || !channel["target"].find("node")) {
      for (const double time : file.read(sampler["input"], 1))
        animation.end = std::max(animation.end, static_cast<float>(time));
      continue;
    }
    Animation::Channel& added =
        animation.channels.emplace_back(read_channel(file, sampler, static_cast<Animation::Target>(path)));
    added.node = nodes.place_in_skeleton(file.index_in("nodes", channel["target"]["node"]));
    animation.start = std::min(animation.start, added.times.front());
    animation.end = std::max(animation.end, added.times.back());
  }
  return animation;
}

}  // namespace

std::vector<Animation> read_gltf_animations(GltfFile& file, const GltfNodes& nodes) {
  std::vector<Animation> animations;
  for (std::size_t i = 0; i < file.count("animations"); ++i) animations.push_back(read_clip(file, nodes, i));
  return animations;
}

}  // namespace supple
