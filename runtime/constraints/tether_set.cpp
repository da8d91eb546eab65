#include "tether_set.h"

#include <algorithm>

#include "geodesic.h"

namespace supple {

TetherSet measure_tethers(std::span<const Vec3> rest, std::span<const Triangle> triangles,
                          std::span<const std::uint32_t> anchors) {
  constexpr float never_taut = 1e15F;
  TetherSet set;
  if (anchors.empty()) return set;
  set.anchors.assign(anchors.begin(), anchors.end());
  const auto nearest = nearest_sources(rest, triangles, anchors);
  for (std::size_t rank = 0; rank < 2; ++rank) {
    if (std::all_of(nearest.begin(), nearest.end(), [&](const auto& n) { return n[rank].source == no_index; })) break;
    TetherSet::Layer& layer = set.layers.emplace_back();
    layer.anchor_offsets.reserve(rest.size());
    layer.lengths.reserve(rest.size());
    for (const auto& sources : nearest) {
      const auto [source, distance] = sources[rank];
      layer.anchor_offsets.push_back(source == no_index ? 0 : offset_of(source));
      layer.lengths.push_back(source == no_index ? never_taut : distance);
    }
  }
  return set;
}

}  // namespace supple
