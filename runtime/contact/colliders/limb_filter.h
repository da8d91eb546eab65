// Spares a skinned actor's particles the work of meeting the spheres and capsules that they are not near.
#pragma once

#include "actor.h"
#include "limb_culling.h"

namespace supple {

/// For one tile in one substep. It changes no result, and does nothing unless there are several such colliders.
class LimbFilter {
 public:
  /// `moved` is the furthest that a particle has moved in the substep.
  LimbFilter(const StepContext& context, const Actor& actor, std::uint32_t tile, int substep, float moved);

  /// Calls `visit(range)` for the runs of slots that may touch the tile's near part of this number.
  template <class Visit>
  void for_each_run(std::size_t part, Visit&& visit) const {
    const std::uint32_t bit = bit_of(part);
    if (bit == 0) return visit(range_);
    for (std::uint32_t first = 0, end = 0; first < runs_; first = end + 1) {
      for (end = first; end < runs_ && (masks_[end] & bit) != 0;) ++end;
      if (end > first)
        visit(SlotRange{range_.first + first * block_lanes, std::min(range_.first + end * block_lanes, range_.end)});
    }
  }
  bool may_touch(std::size_t part) const { return bit_of(part) == 0 || (bit_of(part) & any_) != 0; }

 private:
  static constexpr std::uint32_t most_runs = 256;

  std::uint32_t bit_of(std::size_t part) const {
    return part < LimbCulling::most_limbs && runs_ != 0 ? bits_[part] : 0;
  }

  SlotRange range_;
  std::uint32_t runs_ = 0;
  std::uint32_t any_ = 0;
  std::array<std::uint32_t, LimbCulling::most_limbs> bits_;
  std::array<std::uint32_t, most_runs> masks_;
};

/// Call when the tile's near parts have been found.
void track_limbs(const StepContext& context, Actor& actor, std::uint32_t tile);

}  // namespace supple
