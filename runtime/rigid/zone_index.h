// Finds the force zones that are near a place.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

#include "region_grid.h"
#include "slot_map.h"
#include "supple/handle.h"
#include "supple/settings.h"

namespace supple {

inline WorldBox bounds_of(const ForceZone& zone) { return WorldBox::around(zone.position, zone.radius); }

class ZoneIndex {
 public:
  void update(const SlotMap<ZoneId, ForceZone>& zones);
  bool empty() const { return list_.empty(); }

  /// Visits at least the zones that reach into the box. They come in the order of their handles, since their pushes
  /// are added up.
  template <class Visit>
  void for_each_near(const WorldBox& box, Visit&& visit) const {
    std::array<std::uint32_t, most_sorted> near;  // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::size_t count = 0;
    if (is_indexed()) {
      grid_.for_each_in(grown(box, margin), [&](std::uint32_t index) {
        if (count++ < near.size()) near[count - 1] = index;
      });
    }
    if (!is_indexed() || count > near.size()) {
      for (const ForceZone& zone : list_) visit(zone);
      return;
    }
    std::sort(near.begin(), near.begin() + static_cast<std::ptrdiff_t>(count));
    for (const std::uint32_t index : std::span(near).first(count)) visit(list_[index]);
  }

 private:
  static constexpr std::size_t most_unindexed = 16;
  static constexpr std::size_t most_sorted = 256;
  static constexpr float margin = 0.01F;  // m. Callers test a zone's reach in single precision.

  bool is_indexed() const { return list_.size() > most_unindexed; }

  std::vector<ForceZone> list_;
  std::vector<WorldBox> boxes_;  // Of what is in the grid, by its place in the list.
  RegionGrid grid_;
};

}  // namespace supple
