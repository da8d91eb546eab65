// The broad phase: boxes sorted into regions of an unbounded world.
#pragma once

#include <array>
#include <cstdint>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "supple/geometry/box_tree.h"
#include "supple/mesh.h"
#include "worker_group.h"
#include "world_box.h"

namespace supple {

/// Regions are cubes, in tiers of growing size, and exist only where something is. An item lives in one region: the
/// one that holds its centre, in the first tier whose cubes are as large as it is.
///
/// A region keeps its static items in a tree. It keeps its moving ones sorted along X, and a search sweeps that list.
/// Nothing costs anything until it moves, or something asks about its region.
class RegionGrid {
 public:
  /// Items are small numbers chosen by the caller.
  void insert(std::uint32_t item, const WorldBox& box, bool moving);
  void remove(std::uint32_t item);
  /// Makes it a moving item, if it was not. Searches are wrong until `update`, unless `now`.
  void move(std::uint32_t item, const WorldBox& box, bool now);
  /// Sorts what has moved, and builds trees where enough has changed. Regions are shared among the workers, if any.
  void update(WorkerGroup* workers);

  template <class Visit>
  void for_each_in(const WorldBox& box, Visit&& visit) const {
    for (std::size_t tier = 0; tier < tier_count; ++tier) {
      if (tiers_[tier].empty()) continue;
      Cell low;
      Cell high;
      if (tiers_[tier].size() > 2) std::tie(low, high) = cells_near(box, tier);
      const double cells = (high.x - low.x + 1.0) * (high.y - low.y + 1.0) * (high.z - low.z + 1.0);
      if (std::max(cells, 2.0) >= static_cast<double>(tiers_[tier].size())) {
        for (const auto& [cell, region] : tiers_[tier]) search(regions_[region], box, visit);
        continue;
      }
      for (Cell cell = low; cell.z <= high.z; step(cell, low, high)) {
        if (const auto found = tiers_[tier].find(cell); found != tiers_[tier].end())
          search(regions_[found->second], box, visit);
      }
    }
  }

 private:
  static constexpr std::size_t tier_count = 10;
  using Cell = Vector3<std::int32_t>;
  struct CellHash {
    std::size_t operator()(Cell cell) const;
  };

  struct Entry {
    Box box;             // About the region's centre.
    std::uint32_t item;  // `no_index` for a static one that was removed.
  };

  struct Region {
    std::size_t tier = 0;
    Cell cell;
    DVec3 centre;
    std::vector<Entry> statics;
    BoxTree tree;
    std::uint32_t in_tree = 0;  // Statics past these are searched one by one.
    std::uint32_t removed = 0;
    std::vector<Entry> movers;
    float widest_mover = 0;
    std::vector<Entry> moves;
    bool listed = false;
  };

  struct Place {
    std::uint32_t region = no_index;
    std::uint32_t index = 0;
    bool moving = false;
  };

  static std::pair<std::size_t, Cell> home_of(const WorldBox& box);
  std::pair<Cell, Cell> cells_near(const WorldBox& box, std::size_t tier) const;
  void note_size(std::size_t tier, const WorldBox& box);
  static void step(Cell& cell, Cell low, Cell high);
  std::uint32_t region_for(const WorldBox& box);
  void list_for_update(std::uint32_t region);
  void resort(Region& region, std::uint32_t index, Box box);
  void refresh(Region& region);

  template <class Visit>
  static void search(const Region& region, const WorldBox& world_box, Visit& visit) {
    const Box box = world_box.about(region.centre);
    const auto try_one = [&](const Entry& entry) {
      if (overlap(entry.box, box) && entry.item != no_index) visit(entry.item);
    };
    region.tree.for_each_near(box, [&](std::uint32_t index) { try_one(region.statics[index]); });
    for (std::size_t index = region.in_tree; index < region.statics.size(); ++index) try_one(region.statics[index]);
    auto entry = std::partition_point(region.movers.begin(), region.movers.end(),
                                      [&](const Entry& e) { return e.box.min.x + region.widest_mover < box.min.x; });
    for (; entry != region.movers.end() && entry->box.min.x <= box.max.x; ++entry) {
      // One branch, which is nearly always the same, in place of six that are not.
      const Vec3 apart = upper(entry->box.min - box.max, box.min - entry->box.max);
      if (std::max({apart.x, apart.y, apart.z}) <= 0) visit(entry->item);
    }
  }

  std::array<std::unordered_map<Cell, std::uint32_t, CellHash>, tier_count> tiers_;
  // Half the size of the largest item that each tier has had since it was last empty.
  std::array<double, tier_count> overhangs_{};
  std::vector<Region> regions_;
  std::vector<std::uint32_t> free_regions_;
  std::vector<std::uint32_t> changed_;
  std::size_t pending_work_ = 0;
  std::vector<Place> places_;
};

}  // namespace supple
