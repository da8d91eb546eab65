// What must hold of things that have been read, so that no call on them can crash, hang or race. A file that passes
// may still describe something absurd, as a blueprint may.
#pragma once

#include <algorithm>
#include <vector>

#include "soundness.h"

namespace supple {

struct LevelData;
struct ShapeData;
class Simulation;
namespace plugin {
struct ComponentTable;
}

/// Whether an actor can be made from it. Only an actor has a strand that has changed.
inline bool is_blueprint(const CookedData& data) {
  return !data.tile_starts.empty() && !(data.source && data.is_strand());
}

/// Each checks one that has just been read, and makes what is derived.
Status admit(CookedData& data);
Status admit(const ShapeData& shape);
Status admit(LevelData& level);
Status admit(const plugin::ComponentTable& table);

/// The parts of a world, in the order in which they must be admitted.
Status admit_bodies(Simulation& world);
Status admit_actors(Simulation& world);
Status admit_fluids(Simulation& world);
Status admit_contacts(Simulation& world);

Status check_clusters(const Clusters& clusters, std::uint32_t point_count);

/// Checks that lists of pointers hold exactly what they should.
class Ledger {
 public:
  void expect(const void* list, const void* item) { expected_.emplace_back(key(list), key(item)); }
  void take(const void* list, const void* item) { found_.emplace_back(key(list), key(item)); }
  template <class List>
  void take(const List& list) {
    for (const auto* item : list) take(&list, item);
  }
  bool balances() {
    std::ranges::sort(expected_);
    std::ranges::sort(found_);
    return expected_ == found_;
  }

 private:
  static std::uintptr_t key(const void* address) { return reinterpret_cast<std::uintptr_t>(address); }

  std::vector<std::pair<std::uintptr_t, std::uintptr_t>> expected_;
  std::vector<std::pair<std::uintptr_t, std::uintptr_t>> found_;
};

/// The first failure of `check(id, item)` over a slot map.
template <class Map, class Check>
Status check_each(const Map& map, const Check& check) {
  Status status;
  map.for_each([&](auto id, auto& item) {
    if (status) status = check(id, item);
  });
  return status;
}

}  // namespace supple
