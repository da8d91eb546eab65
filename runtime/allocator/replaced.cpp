// On Windows each DLL or program has an `operator new` of its own, so the standard's replacements do.
#include <malloc.h>

#include <cstdlib>

#include "routing.h"

using supple::plugin::from_host_heap;
using supple::plugin::HostHeap;

namespace {

void* or_out_of_memory(void* block) {
  if (block != nullptr) return block;
#ifdef __cpp_exceptions
  throw std::bad_alloc();
#else
  std::abort();
#endif
}

}  // namespace

void* operator new(std::size_t size) {
  void* block = from_host_heap(size, supple::plugin::usual_alignment);
  return block != nullptr ? block : or_out_of_memory(std::malloc(size == 0 ? 1 : size));
}
void* operator new(std::size_t size, const std::nothrow_t& tag) noexcept {
  void* block = from_host_heap(size, tag);
  return block != nullptr ? block : std::malloc(size == 0 ? 1 : size);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
  const auto bytes = static_cast<std::size_t>(alignment);
  void* block = from_host_heap(size, bytes);
  return block != nullptr ? block : or_out_of_memory(_aligned_malloc(size == 0 ? 1 : size, bytes));
}

void operator delete(void* block) noexcept {
  if (!HostHeap::release(block)) std::free(block);
}
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
  if (!HostHeap::release(block)) _aligned_free(block);
}
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
void operator delete(void* block, std::size_t /*size*/, std::align_val_t alignment) noexcept {
  operator delete(block, alignment);
}
