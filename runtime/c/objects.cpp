#include "objects.h"

supple_module::Slot* supple_module::slot_of(std::uint64_t id) {
  const auto index = static_cast<std::uint32_t>(id);
  return index < slots_.size() && slots_[index].object && slots_[index].generation == id >> 32 ? &slots_[index]
                                                                                               : nullptr;
}

supple_object supple_module::keep(supple::c::Object object) {
  const std::lock_guard lock(mutex_);
  if (first_free_ == supple::no_index) {
    slots_.emplace_back();
    first_free_ = static_cast<std::uint32_t>(slots_.size() - 1);
  }
  const std::uint32_t index = std::exchange(first_free_, slots_[first_free_].next_free);
  slots_[index].object = std::move(object);
  return {this, std::uint64_t{slots_[index].generation} << 32 | index};
}

bool supple_module::release(std::uint64_t id) {
  std::optional<supple::c::Object> dropped;  // After the lock, since a world waits for its tick.
  const std::lock_guard lock(mutex_);
  Slot* slot = slot_of(id);
  if (slot == nullptr) return false;
  dropped.swap(slot->object);
  if (++slot->generation != 0) slot->next_free = std::exchange(first_free_, static_cast<std::uint32_t>(id));
  return true;
}
