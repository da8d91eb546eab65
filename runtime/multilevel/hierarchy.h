// A cloth's coarse levels, as the kernels take them. They follow from its data, and from which particles are held.
#pragma once

#include <span>

#include "coarse.h"
#include "patches.h"

namespace supple::multilevel {

/// Every level keeps its arrays in one of `Float4`, each padded to whole blocks. Its first block stays zero.
struct Level {
  enum Array : std::uint32_t { means, moves, stresses_u, stresses_v };

  std::uint32_t block_count() const { return restriction.block_count(); }
  std::uint32_t start_of(Array array) const { return first_node + array * block_count() * block_lanes; }

  std::uint32_t first_node = 0;
  std::uint32_t first_law = 0;
  SparseRows<1> restriction;  ///< Gives the means, from those of the level below, or from the particles.
  SparseRows<1> prediction;   ///< Gives the means again, once the level above has moved.
  SparseRows<2> gradients;
  SparseRows<1> response;  ///< Gives the moves, from those of the level above and from the stresses.
  std::vector<Patch> patches;
};

struct Hierarchy {
  Hierarchy(const CookedData& data, std::span<const std::uint32_t> holds);

  /// The finest first. That one only lumps a few particles together, and has no patches.
  std::vector<Level> levels;
  std::vector<std::uint32_t> move_offsets;  ///< By slot.
  std::uint32_t node_count = block_lanes;
  std::uint32_t law_count = 0;
};

}  // namespace supple::multilevel
