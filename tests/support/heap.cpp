#include "heap.h"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> allocations = 0;
std::atomic<std::size_t> bytes = 0;
std::atomic<std::size_t> limit = 0;

void* acquire(std::size_t size, std::size_t alignment) {
  if (limit != 0 && allocations >= limit) throw std::bad_alloc();
  size = std::max<std::size_t>(size, 1);
  void* block = alignment <= alignof(std::max_align_t)
                    ? std::malloc(size)
                    : std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
  if (block == nullptr) throw std::bad_alloc();
  ++allocations;
  bytes += malloc_usable_size(block);
  return block;
}

void release(void* block) {
  bytes -= malloc_usable_size(block);
  std::free(block);
}

}  // namespace

std::size_t supple::testing::allocation_count() { return allocations; }
std::size_t supple::testing::bytes_in_use() { return bytes; }
void supple::testing::run_out_at(std::size_t count) { limit = count; }

void* operator new(std::size_t size) { return acquire(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return acquire(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { release(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { release(block); }
