// What each form of `new` does before it turns to the process's heap.
#pragma once

#include <new>

#include "host_heap.h"

namespace supple::plugin {

inline constexpr std::size_t usual_alignment = __STDCPP_DEFAULT_NEW_ALIGNMENT__;

inline void* from_host_heap(std::size_t size, std::size_t alignment) {
  bool unwind = false;
  void* block = HostHeap::allocate(size, alignment, unwind);
#ifdef __cpp_exceptions
  if (unwind) throw std::bad_alloc();
#endif
  return block;
}

inline void* from_host_heap(std::size_t size, std::nothrow_t /*tag*/) {
  bool unwind = false;
  return HostHeap::allocate(size, usual_alignment, unwind);
}

}  // namespace supple::plugin
