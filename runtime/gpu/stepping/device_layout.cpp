#include "device_layout.h"

#include <unordered_set>

namespace supple::gpu {
namespace {

std::vector<Element> list_elements(std::span<const Triangle> triangles, Word slot_count) {
  std::vector<Element> elements;
  std::vector<bool> owned(slot_count);
  std::unordered_set<std::uint64_t> edges;
  for (const Triangle& corners : triangles) {
    Element& element = elements.emplace_back(Element{corners, 0});
    for (Word i = 0; i < 3; ++i) {
      const auto [low, high] = std::minmax(corners[i], corners[(i + 1) % 3]);
      if (!owned[corners[i]]) element.owned |= 1U << i;
      if (low != high && edges.insert(std::uint64_t{low} << 32 | high).second) element.owned |= 8U << i;
      owned[corners[i]] = true;
    }
  }
  for (Word slot = 0; slot < slot_count; ++slot) {
    if (!owned[slot]) elements.push_back({{slot, slot, slot}, 1});
  }
  return elements;
}

}  // namespace

Lists<Triangle> DeviceLayout::fans(Arena& arena) {
  return fans_.list_once<Triangle>(arena, cooked.data().size(), [&](const auto& put) {
    for (const Triangle& triangle : cooked.data().triangles) {
      for (const Word slot : std::span(triangle).first(cooked.data().is_strand() ? 2 : 3)) put(slot, triangle);
    }
  });
}

std::pair<Address<Element>, Word> DeviceLayout::elements(Arena& arena, bool has_surface) {
  const std::size_t which = has_surface ? 1 : 0;
  const Address<Element> sent = elements_[which].make_once(arena, [&] {
    const CookedData& data = cooked.data();
    std::vector<Element> all =
        list_elements(std::span(data.triangles).first(data.triangles.size() * which), data.size());
    element_counts_[which] = static_cast<Word>(all.size());
    return all;
  });
  return {sent, element_counts_[which]};
}

std::vector<TetherLink> links_of(const TetherSet& tethers) {
  std::vector<TetherLink> links;
  for (const TetherSet::Layer& layer : tethers.layers) {
    for (std::size_t slot = 0; slot < layer.lengths.size(); ++slot)
      links.push_back({tethers.anchors[slot_at(layer.anchor_offsets[slot])], layer.lengths[slot]});
  }
  return links;
}

}  // namespace supple::gpu
