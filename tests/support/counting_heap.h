// A host's allocator that counts, and that can refuse.
#pragma once

#include <atomic>
#include <cstdlib>

struct CountingHeap {
  std::atomic<long> asked = 0;
  std::atomic<long> held = 0;  ///< Bytes.
  long refuse_at = -1;         ///< The request, counted from 0, that fails.

  static void* allocate(std::size_t size, std::size_t alignment, void* user) {
    auto& heap = *static_cast<CountingHeap*>(user);
    if (heap.asked++ == heap.refuse_at) return nullptr;
    heap.held += static_cast<long>(size);
    // Not the start of a block, so that freeing it anywhere else stops the program.
    auto* raw = static_cast<char*>(std::aligned_alloc(margin, (size + alignment + 2 * margin) / margin * margin));
    return raw + margin;
  }

  static void release(void* block, std::size_t size, void* user) {
    static_cast<CountingHeap*>(user)->held -= static_cast<long>(size);
    std::free(static_cast<char*>(block) - margin);
  }

  static constexpr std::size_t margin = 128;
};
