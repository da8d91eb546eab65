// The blocks that hosts' allocators have given out. `supple::allocator` sends every `new` and `delete` here first.
#pragma once

#include <cstddef>

#include "supple/module.h"

namespace supple::plugin {

class HostHeap {
 public:
  /// Null if the process's heap is to serve, or, if it sets `unwind`, nothing is.
  static void* allocate(std::size_t size, std::size_t alignment, bool& unwind);
  /// False if the block is not a host's.
  static bool release(void* block);
  /// Whether `new` comes here in this program.
  static bool is_linked();
  /// Tells this thread's scope of a refusal on another.
  static void note_refusal();
};

/// For calls into the host, and into libraries that might free what they are given.
class ProcessHeapScope {
  AllocationScope scope_{Allocator{}};
};

}  // namespace supple::plugin
