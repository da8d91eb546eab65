// Storage behind generational handles.
#pragma once

#include <atomic>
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

/// Neighbouring tags start far apart, and each leaves room for two billion reuses of a slot.
constexpr std::uint32_t first_generation(std::uint32_t tag) { return 1 + (tag * 0x9e3779b1U & 0x7fffffffU); }

/// One that no solver or world in this process has had.
inline std::uint32_t new_handle_tag() {
  static std::atomic<std::uint32_t> next = 0;
  return next++;
}

/// Items keep their address until removed, and are visited in the order of their slots.
template <class Id, class Item>
class SlotMap {
 public:
  /// For an empty map. Those with different tags do not take each other's handles.
  void set_tag(std::uint32_t tag) { first_generation_ = first_generation(tag); }

  Id add(Item item) {
    auto held = std::make_unique<Item>(std::move(item));
    const Id id = reserve();
    slots_[id.index].item = std::move(held);
    return id;
  }

  /// A handle for something that is kept elsewhere. `find` gives null for it.
  Id reserve() {
    if (free_.empty()) {
      free_.push_back(static_cast<std::uint32_t>(slots_.size()));
      slots_.push_back({nullptr, first_generation_});
    }
    const std::uint32_t index = free_.back();
    free_.pop_back();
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
    release(id);
    return true;
  }

  /// For a handle that is in use or reserved.
  void release(Id id) {
    Slot& slot = slots_[id.index];
    slot.item.reset();
    // A slot whose generation wraps is retired, so no handle is ever given out twice.
    if (++slot.generation != 0) free_.push_back(id.index);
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
  std::uint32_t first_generation_ = 1;
};

}  // namespace supple
