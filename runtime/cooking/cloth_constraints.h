// Makes a cloth's masses and constraints from its triangles.
#pragma once

#include <span>

#include "cooked_data.h"
#include "supple/result.h"

namespace supple {

/// A blueprint's maps, by slot.
struct SlotFactors {
  std::span<const float> mass;
  std::span<const float> distance_compliance;
  std::span<const float> bend_compliance;
};

/// Needs the properties, rest positions, triangles, tiles and groups of `data`. `part_starts` are as `Tiling` gives.
Status cook_cloth_constraints(const SlotFactors& factors, std::span<const std::uint32_t> part_starts, CookedData& data);

/// For a softbody: only what its outer triangles need for contact, the air and a volume constraint.
Status cook_hull_constraints(std::span<const std::uint32_t> part_starts, CookedData& data);

}  // namespace supple
