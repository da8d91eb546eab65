#include "region_grid.h"

#include <utility>

#include "trim.h"

namespace supple {
namespace {

constexpr double smallest_region = 64;  // m; each tier's are sixteen times the last's.
// Fewer changes than this are quicker on one thread.
constexpr std::size_t least_shared_changes = 2000;

constexpr double region_size(std::size_t tier) {
  return smallest_region * static_cast<double>(std::uint64_t{1} << (4 * tier));
}

constexpr auto per_region_size = [] {
  std::array<double, 16> table{};
  for (std::size_t tier = 0; tier < table.size(); ++tier) table[tier] = 1 / region_size(tier);
  return table;
}();

// The world's centre is the middle of a region, so a small scene needs only one.
inline Vector3<std::int32_t> cell_at(DVec3 point, std::size_t tier) {
  const double per_size = per_region_size[tier];
  const auto along = [=](double x) {
    const double cells = std::clamp(x * per_size + 0.5, -1e9, 1e9);
    const auto whole = static_cast<std::int32_t>(cells);
    return cells < whole ? whole - 1 : whole;
  };
  return {along(point.x), along(point.y), along(point.z)};
}

}  // namespace

std::size_t RegionGrid::CellHash::operator()(Cell cell) const {
  const auto wide = [](std::int32_t x) { return std::uint64_t{static_cast<std::uint32_t>(x)}; };
  return static_cast<std::size_t>((wide(cell.x) * 0x9e3779b97f4a7c15ULL + wide(cell.y) * 0xc2b2ae3d27d4eb4fULL +
                                   wide(cell.z) * 0x165667b19e3779f9ULL) >>
                                  20);
}

std::pair<std::size_t, RegionGrid::Cell> RegionGrid::home_of(const WorldBox& box) {
  const DVec3 size = box.max - box.min;
  std::size_t tier = 0;
  while (tier + 1 < tier_count && std::max({size.x, size.y, size.z}) > region_size(tier)) ++tier;
  return {tier, cell_at((box.min + box.max) / 2, tier)};
}

// With a little to spare, since a region keeps its boxes as floats.
void RegionGrid::note_size(std::size_t tier, const WorldBox& box) {
  const DVec3 size = box.max - box.min;
  const double half = std::max({size.x, size.y, size.z}) / 2 + region_size(tier) * 1e-5;
  overhangs_[tier] = std::max(overhangs_[tier], std::min(half, region_size(tier) / 2));
}

std::pair<RegionGrid::Cell, RegionGrid::Cell> RegionGrid::cells_near(const WorldBox& box, std::size_t tier) const {
  const DVec3 overhang = DVec3{1, 1, 1} * overhangs_[tier];
  return {cell_at(box.min - overhang, tier), cell_at(box.max + overhang, tier)};
}

void RegionGrid::step(Cell& cell, Cell low, Cell high) {
  if (++cell.x <= high.x) return;
  cell.x = low.x;
  if (++cell.y <= high.y) return;
  cell.y = low.y;
  ++cell.z;
}

std::uint32_t RegionGrid::region_for(const WorldBox& box) {
  const auto [tier, cell] = home_of(box);
  const auto [entry, is_new] = tiers_[tier].try_emplace(cell);
  if (!is_new) return entry->second;
  if (free_regions_.empty()) {
    free_regions_.push_back(static_cast<std::uint32_t>(regions_.size()));
    regions_.emplace_back();
  }
  entry->second = free_regions_.back();
  free_regions_.pop_back();
  regions_[entry->second] = {tier, cell, DVec3{cell.x * 1.0, cell.y * 1.0, cell.z * 1.0} * region_size(tier)};
  return entry->second;
}

void RegionGrid::list_for_update(std::uint32_t region) {
  ++pending_work_;
  if (!std::exchange(regions_[region].listed, true)) changed_.push_back(region);
}

void RegionGrid::insert(std::uint32_t item, const WorldBox& box, bool moving) {
  const std::uint32_t home = region_for(box);
  Region& region = regions_[home];
  note_size(region.tier, box);
  std::vector<Entry>& list = moving ? region.movers : region.statics;
  if (item >= places_.size()) places_.resize(item + 1);
  places_[item] = {home, static_cast<std::uint32_t>(list.size()), moving};
  list.push_back({box.about(region.centre), item});
  if (moving) {
    resort(region, places_[item].index, list.back().box);
  } else {
    list_for_update(home);
  }
}

void RegionGrid::remove(std::uint32_t item) {
  const Place place = std::exchange(places_[item], {});
  Region& region = regions_[place.region];
  if (place.moving) {
    region.movers.erase(region.movers.begin() + place.index);
    for (std::uint32_t i = place.index; i < region.movers.size(); ++i) places_[region.movers[i].item].index = i;
  } else {
    region.statics[place.index].item = no_index;
    ++region.removed;
  }
  list_for_update(place.region);
}

void RegionGrid::move(std::uint32_t item, const WorldBox& box, bool now) {
  const Place place = places_[item];
  Region& region = regions_[place.region];
  if (!place.moving || home_of(box) != std::pair(region.tier, region.cell)) {
    remove(item);
    return insert(item, box, true);
  }
  note_size(region.tier, box);
  if (now) {
    resort(region, place.index, box.about(region.centre));
  } else {
    region.moves.push_back({box.about(region.centre), item});
    list_for_update(place.region);
  }
}

// One step of an insertion sort, which costs as much as the item has overtaken.
void RegionGrid::resort(Region& region, std::uint32_t index, Box box) {
  std::vector<Entry>& list = region.movers;
  const Entry entry = {box, list[index].item};
  const auto shift_from = [&](std::uint32_t from) {
    list[index] = list[from];
    places_[list[index].item].index = index;
    index = from;
  };
  while (index > 0 && list[index - 1].box.min.x > box.min.x) shift_from(index - 1);
  while (index + 1 < list.size() && list[index + 1].box.min.x < box.min.x) shift_from(index + 1);
  list[index] = entry;
  places_[entry.item].index = index;
  region.widest_mover = std::max(region.widest_mover, extent(box).x * 1.0001F + 1e-4F);
}

void RegionGrid::refresh(Region& region) {
  for (const Entry& entry : region.moves) resort(region, places_[entry.item].index, entry.box);
  region.moves.clear();
  // Waiting for a share of the region to change keeps the cost of each change constant.
  const std::size_t changes = region.statics.size() - region.in_tree + region.removed;
  if (changes == 0 || (changes < 4 + region.in_tree / 16 && region.removed < region.statics.size())) return;
  std::erase_if(region.statics, [](const Entry& entry) { return entry.item == no_index; });
  trim(region.statics);
  std::vector<Box> boxes;
  boxes.reserve(region.statics.size());
  for (const Entry& entry : region.statics) {
    places_[entry.item].index = static_cast<std::uint32_t>(boxes.size());
    boxes.push_back(entry.box);
  }
  region.tree = BoxTree(boxes);
  region.in_tree = static_cast<std::uint32_t>(boxes.size());
  region.removed = 0;
}

void RegionGrid::update(WorkerGroup* workers) {
  if (workers != nullptr && pending_work_ >= least_shared_changes) {
    workers->for_each(static_cast<std::uint32_t>(changed_.size()),
                      [&](std::uint32_t i, std::size_t /*member*/) { refresh(regions_[changed_[i]]); });
  } else {
    for (const std::uint32_t index : changed_) refresh(regions_[index]);
  }
  for (const std::uint32_t index : changed_) {
    Region& region = regions_[index];
    region.listed = false;
    if (!region.statics.empty() || !region.movers.empty()) continue;
    tiers_[region.tier].erase(region.cell);
    if (tiers_[region.tier].empty()) overhangs_[region.tier] = 0;
    free_regions_.push_back(index);
  }
  changed_.clear();
  pending_work_ = 0;
}

}  // namespace supple
