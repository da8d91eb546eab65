#include "zone_index.h"

namespace supple {

void ZoneIndex::update(const SlotMap<ZoneId, ForceZone>& zones) {
  list_.clear();
  zones.for_each([&](ZoneId /*id*/, const ForceZone& zone) { list_.push_back(zone); });
  const std::size_t count = is_indexed() ? list_.size() : 0;
  for (; boxes_.size() > count; boxes_.pop_back()) grid_.remove(static_cast<std::uint32_t>(boxes_.size() - 1));
  for (std::uint32_t index = 0; index < count; ++index) {
    const WorldBox box = bounds_of(list_[index]);
    if (index == boxes_.size()) {
      grid_.insert(index, boxes_.emplace_back(box), false);
    } else if (box.min != boxes_[index].min || box.max != boxes_[index].max) {
      grid_.move(index, boxes_[index] = box, false);
    }
  }
  grid_.update(nullptr);
}

}  // namespace supple
