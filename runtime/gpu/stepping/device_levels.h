// One actor's coarse levels on the GPU.
#pragma once

#include "arena.h"
#include "multilevel.h"
#include "table.h"

namespace supple::gpu {

class DeviceLevels {
 public:
  /// Sends what has changed, and gives `row` its addresses. Returns each task's row in the table, with its range.
  std::vector<Work> describe(const multilevel::Plan& plan, Arena& arena, Table& table, ActorRow& row);

 private:
  std::uint32_t revision_ = 0;
  Lot nodes_;
  Lot laws_;
  Lot move_offsets_;
  std::vector<std::array<Lot, 2>> matrices_;  // By task.
};

}  // namespace supple::gpu
