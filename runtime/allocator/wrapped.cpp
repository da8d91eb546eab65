// On ELF systems all libraries share one `operator new`, which may be the game's own. The linker's --wrap sends just
// the calls of this link through here, and leaves that one in place. The names are those of the Itanium C++ ABI.
#include "routing.h"

using supple::plugin::from_host_heap;
using supple::plugin::HostHeap;
using supple::plugin::usual_alignment;

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

void* __real__Znwm(std::size_t size);
void* __real__Znam(std::size_t size);
void* __real__ZnwmRKSt9nothrow_t(std::size_t size, const std::nothrow_t& tag);
void* __real__ZnwmSt11align_val_t(std::size_t size, std::size_t alignment);
void __real__ZdlPv(void* block);
void __real__ZdaPv(void* block);
void __real__ZdlPvm(void* block, std::size_t size);
void __real__ZdaPvm(void* block, std::size_t size);
void __real__ZdlPvSt11align_val_t(void* block, std::size_t alignment);
void __real__ZdlPvmSt11align_val_t(void* block, std::size_t size, std::size_t alignment);

void* __wrap__Znwm(std::size_t size) {
  void* block = from_host_heap(size, usual_alignment);
  return block != nullptr ? block : __real__Znwm(size);
}
void* __wrap__Znam(std::size_t size) {
  void* block = from_host_heap(size, usual_alignment);
  return block != nullptr ? block : __real__Znam(size);
}
void* __wrap__ZnwmRKSt9nothrow_t(std::size_t size, const std::nothrow_t& tag) {
  void* block = from_host_heap(size, tag);
  return block != nullptr ? block : __real__ZnwmRKSt9nothrow_t(size, tag);
}
void* __wrap__ZnwmSt11align_val_t(std::size_t size, std::size_t alignment) {
  void* block = from_host_heap(size, alignment);
  return block != nullptr ? block : __real__ZnwmSt11align_val_t(size, alignment);
}

void __wrap__ZdlPv(void* block) {
  if (!HostHeap::release(block)) __real__ZdlPv(block);
}
void __wrap__ZdaPv(void* block) {
  if (!HostHeap::release(block)) __real__ZdaPv(block);
}
void __wrap__ZdlPvm(void* block, std::size_t size) {
  if (!HostHeap::release(block)) __real__ZdlPvm(block, size);
}
void __wrap__ZdaPvm(void* block, std::size_t size) {
  if (!HostHeap::release(block)) __real__ZdaPvm(block, size);
}
void __wrap__ZdlPvSt11align_val_t(void* block, std::size_t alignment) {
  if (!HostHeap::release(block)) __real__ZdlPvSt11align_val_t(block, alignment);
}
void __wrap__ZdlPvmSt11align_val_t(void* block, std::size_t size, std::size_t alignment) {
  if (!HostHeap::release(block)) __real__ZdlPvmSt11align_val_t(block, size, alignment);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
