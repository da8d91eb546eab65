// `delete` is told nothing but an address, on any thread, so the owners of blocks are the runtime's one global.
#include "host_heap.h"

#include <atomic>
#include <cstdlib>
#include <mutex>
#include <new>
#include <optional>
#include <utility>

namespace supple::plugin {
namespace {

struct HostBlock {
  void* address;
  std::size_t size;
  void (*release)(void*, std::size_t, void*);
  void* user;
};

// Open addressing, in memory from `calloc`, which it gives back whenever it is empty.
class BlockTable {
 public:
  bool insert(const HostBlock& block) {
    const std::lock_guard lock(mutex_);
    if (2 * (count_ + 1) > capacity_ && !grow()) return false;
    slots_[place_of(block.address)] = block;
    ++count_;
    return true;
  }

  std::optional<HostBlock> take(void* address) {
    if (count_ == 0 || address == nullptr) return std::nullopt;
    const std::lock_guard lock(mutex_);
    if (count_ == 0) return std::nullopt;
    const std::size_t place = place_of(address);
    const HostBlock found = std::exchange(slots_[place], {});
    if (found.address == nullptr) return std::nullopt;
    for (std::size_t next = after(place); slots_[next].address != nullptr; next = after(next)) {
      const HostBlock moved = std::exchange(slots_[next], {});
      slots_[place_of(moved.address)] = moved;
    }
    if (--count_ == 0) {
      std::free(std::exchange(slots_, nullptr));
      capacity_ = 0;
    }
    return found;
  }

 private:
  std::size_t after(std::size_t place) const { return (place + 1) & (capacity_ - 1); }

  std::size_t place_of(void* address) const {
    const std::uint64_t mixed = std::uint64_t{reinterpret_cast<std::uintptr_t>(address)} * 0x9e3779b97f4a7c15ULL;
    std::size_t place = static_cast<std::size_t>(mixed >> 32) & (capacity_ - 1);
    while (slots_[place].address != nullptr && slots_[place].address != address) place = after(place);
    return place;
  }

  bool grow() {
    const std::size_t wanted = capacity_ == 0 ? 256 : 2 * capacity_;
    auto* larger = static_cast<HostBlock*>(std::calloc(wanted, sizeof(HostBlock)));
    if (larger == nullptr) return false;
    HostBlock* old = std::exchange(slots_, larger);
    for (std::size_t i = std::exchange(capacity_, wanted); i-- > 0;) {
      if (old[i].address != nullptr) slots_[place_of(old[i].address)] = old[i];
    }
    std::free(old);
    return true;
  }

  std::mutex mutex_;
  HostBlock* slots_ = nullptr;
  std::size_t capacity_ = 0;
  std::atomic<std::size_t> count_ = 0;
};

// It is never destroyed, since other globals may free blocks as the program ends.
BlockTable& host_blocks() {
  alignas(BlockTable) static std::byte storage[sizeof(BlockTable)];
  static auto* const table = new (storage) BlockTable;
  return *table;
}

thread_local AllocationScope* innermost_scope = nullptr;

}  // namespace

AllocationScope::AllocationScope(const Allocator& allocator, OnRefusal rule)
    : allocator_(allocator), rule_(rule), outer_(std::exchange(innermost_scope, this)) {
  if (outer_ != nullptr && outer_->allocator_.allocate == allocator.allocate &&
      outer_->allocator_.user == allocator.user)
    rule_ = outer_->rule_;
}

AllocationScope::~AllocationScope() {
  innermost_scope = outer_;
  if (refused_) HostHeap::note_refusal();
}

void HostHeap::note_refusal() {
  if (innermost_scope != nullptr) innermost_scope->refused_ = true;
}

void* HostHeap::allocate(std::size_t size, std::size_t alignment, bool& unwind) {
  AllocationScope* scope = innermost_scope;
  if (scope == nullptr || scope->allocator_.allocate == nullptr) return nullptr;
  const ProcessHeapScope for_the_hook;
  const auto& [allocate, release, user] = scope->allocator_;
  size += size == 0 ? 1 : 0;
  if (void* block = allocate(size, alignment, user)) {
    if (host_blocks().insert({block, size, release, user})) return block;
    release(block, size, user);
  }
  scope->refused_ = true;
  unwind = scope->rule_ == AllocationScope::OnRefusal::unwind;
  return nullptr;
}

bool HostHeap::release(void* block) {
  const std::optional<HostBlock> found = host_blocks().take(block);
  if (!found) return false;
  const ProcessHeapScope for_the_hook;
  found->release(block, found->size, found->user);
  return true;
}

bool HostHeap::is_linked() {
  bool asked = false;
  const auto refuse = [](std::size_t /*size*/, std::size_t /*alignment*/, void* user) -> void* {
    *static_cast<bool*>(user) = true;
    return nullptr;
  };
  AllocationScope scope({refuse, nullptr, &asked});
  void* volatile probe = ::operator new(1);
  ::operator delete(probe);
  scope.refused_ = false;
  return asked;
}

}  // namespace supple::plugin
