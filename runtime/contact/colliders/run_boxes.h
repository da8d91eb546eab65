// Narrows a tile to the particles that are near a place, for when many colliders each touch a few of them.
#pragma once

#include <array>

#include "actor.h"
#include "supple/geometry/bounds.h"

namespace supple {

/// With more parts near than this, a tile is crowded.
inline constexpr std::size_t most_uncrowded = 32;

/// Boxes round runs of a tile's slots, where they started the substep. A tile that is not crowded is left whole.
class RunBoxes {
 public:
  RunBoxes(const Actor& actor, std::uint32_t tile) : range_(actor.data().tile(tile)) {
    if (actor.contacts[tile].near.size() <= most_uncrowded) return;
    length_ = (range_.end - range_.first + most_runs - 1) / most_runs;
    for (std::uint32_t first = range_.first; first < range_.end; first += length_) {
      Box& box = boxes_[count_++] = empty_box;
      for (std::uint32_t slot = first; slot < std::min(first + length_, range_.end); ++slot)
        box = merged(box, actor.previous[slot].xyz());
    }
  }

  /// It holds every particle that started within `radius` of the point, and the next after those. It may be empty.
  SlotRange near(Vec3 point, float radius) const {
    if (count_ == 0) return range_;
    SlotRange found = {range_.end, range_.end};
    for (std::uint32_t run = 0; run < count_; ++run) {
      if (squared_distance(boxes_[run], point) > radius * radius) continue;
      const std::uint32_t first = range_.first + run * length_;
      found = {std::min(found.first, first), std::min(first + length_ + 1, range_.end)};
    }
    return found;
  }

 private:
  static constexpr std::uint32_t most_runs = 32;

  SlotRange range_;
  std::uint32_t length_ = 0;
  std::uint32_t count_ = 0;
  std::array<Box, most_runs> boxes_;
};

}  // namespace supple
