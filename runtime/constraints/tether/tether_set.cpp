#include "tether_set.h"

#include <algorithm>

#include "geodesic.h"

namespace supple {

namespace {

// The nearest anchor towards the start, and the nearest towards the end. A loop needs two laps.
std::vector<std::array<NearestSource, 2>> nearest_along(std::span<const Link> links,
                                                        std::span<const std::uint32_t> anchors) {
  std::vector<std::array<NearestSource, 2>> nearest(links.size());
  for (std::uint32_t i = 0; i < anchors.size(); ++i) nearest[anchors[i]].fill({i, 0});
  const auto offer = [](const NearestSource& near, float length, NearestSource& far) {
    if (near.source != no_index && (far.source == no_index || near.distance + length < far.distance))
      far = {near.source, near.distance + length};
  };
  for (int lap = 0; lap < 2; ++lap) {
    for (std::size_t slot = 0; slot < links.size(); ++slot) {
      if (links[slot].from != no_index) offer(nearest[links[slot].from][0], links[slot].length, nearest[slot][0]);
    }
    for (std::size_t slot = links.size(); slot-- > 0;) {
      if (links[slot].from != no_index) offer(nearest[slot][1], links[slot].length, nearest[links[slot].from][1]);
    }
  }
  for (auto& pair : nearest) {
    if (pair[0].source == no_index || pair[0].source == pair[1].source) pair = {pair[1], {}};
  }
  return nearest;
}

}  // namespace

TetherSet measure_tethers(const CookedData& data, std::span<const std::uint32_t> anchors) {
  constexpr float never_taut = 1e15F;
  TetherSet set;
  if (anchors.empty()) return set;
  set.anchors.assign(anchors.begin(), anchors.end());
  const auto nearest =
      data.is_strand() ? nearest_along(data.links, anchors) : nearest_sources(data.rest, data.triangles, anchors);
  // A tailored cloth may be longer than its mesh.
  const float scale = data.rest_scales.empty() ? 1 : std::max(std::ranges::max(data.rest_scales), 1.0F);
  for (std::size_t rank = 0; rank < 2; ++rank) {
    if (std::all_of(nearest.begin(), nearest.end(), [&](const auto& n) { return n[rank].source == no_index; })) break;
    TetherSet::Layer& layer = set.layers.emplace_back();
    layer.anchor_offsets.reserve(nearest.size());
    layer.lengths.reserve(nearest.size());
    for (const auto& sources : nearest) {
      const auto [source, distance] = sources[rank];
      layer.anchor_offsets.push_back(source == no_index ? 0 : offset_of(source));
      layer.lengths.push_back(source == no_index ? never_taut : distance * scale);
    }
  }
  return set;
}

}  // namespace supple
