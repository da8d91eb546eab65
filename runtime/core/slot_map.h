// Storage behind generational handles.
#pragma once

#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

namespace supple {

template <class Item>
struct MapSlot {
  std::unique_ptr<Item> item;
  std::uint32_t generation = 1;
};

/// Items keep their address until removed, and are visited in the order of their slots.
template <class Id, class Item>
class SlotMap {
 public:
  Id add(Item item) {
    if (free_.empty()) {
      free_.push_back(static_cast<std::uint32_t>(slots_.size()));
      slots_.emplace_back();
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
    slots_[index].item = std::make_unique<Item>(std::move(item));
    return {index, slots_[index].generation};
  }

  /// Null for a stale handle.
  Item* find(Id id) const {
    const bool live = id.index < slots_.size() && slots_[id.index].generation == id.generation;
    return live ? slots_[id.index].item.get() : nullptr;
  }

  /// Whether it names something now, or once did.
  bool has_given_out(Id id) const {
    return id && id.index < slots_.size() && (find(id) != nullptr || id.generation <= slots_[id.index].generation - 1);
  }

  /// The slot must be in use.
  Item& at(std::uint32_t index) const { return *slots_[index].item; }
  Id id_at(std::uint32_t index) const { return {index, slots_[index].generation}; }

  bool remove(Id id) {
    if (find(id) == nullptr) return false;
    Slot& slot = slots_[id.index];
    slot.item.reset();
    // A slot whose generation wraps is retired, so no handle is ever given out twice.
    if (++slot.generation != 0) free_.push_back(id.index);
    return true;
  }

  /// Calls `visit(id, item)`, which may remove that item.
  template <class Visit>
  void for_each(Visit&& visit) const {
    for (std::uint32_t index = 0; index < slots_.size(); ++index) {
      if (slots_[index].item) visit(Id{index, slots_[index].generation}, *slots_[index].item);
    }
  }

  std::uint32_t slot_count() const { return static_cast<std::uint32_t>(slots_.size()); }

 private:
  friend struct Saved;
  using Slot = MapSlot<Item>;
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> free_;
};

}  // namespace supple
