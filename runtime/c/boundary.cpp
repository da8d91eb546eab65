#include "boundary.h"

#include <algorithm>
#include <cstring>
#include <exception>
#include <new>

namespace supple::c {
namespace {

using Rule = plugin::AllocationScope::OnRefusal;

// Fixed, so that running out of memory can be reported.
thread_local char last_error[4096];

// `interrupted` is set if the work did not return.
supple_status guarded(const plugin::Allocator& allocator, Rule rule, Needed needed,
                      Work<const plugin::AllocationScope&> work, bool& interrupted) {
  if (std::ranges::count(needed, nullptr) != 0)
    return refuse(SUPPLE_NULL_POINTER, "a pointer that this call needs is null");
  const auto run = [&] {
    const plugin::AllocationScope scope(allocator, rule);
    const Outcome outcome = work(scope);
    if (!outcome) return refuse(outcome.code, outcome.message);
    return scope.refused() ? refuse(SUPPLE_LOW_MEMORY, "the allocator refused, so this call used the process's heap")
                           : SUPPLE_OK;
  };
#ifdef __cpp_exceptions
  try {
    return run();
  } catch (const std::bad_alloc&) {
    interrupted = true;
    return refuse(SUPPLE_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& failure) {
    // Such as a list longer than any can be, or a thread that would not start.
    interrupted = true;
    return refuse(SUPPLE_OUT_OF_MEMORY, failure.what());
  }
#else
  static_cast<void>(interrupted);
  return run();
#endif
}

supple_status guarded(const plugin::Allocator& allocator, Rule rule, Needed needed, Work<> work) {
  bool interrupted = false;
  return guarded(
      allocator, rule, needed, [&](const plugin::AllocationScope& /*scope*/) { return work(); }, interrupted);
}

supple_status no_module() { return refuse(SUPPLE_NULL_POINTER, "the module is null"); }
supple_status no_world() { return refuse(SUPPLE_STALE_HANDLE, "this world was released, or never made"); }

std::shared_ptr<WorldObject> world_of(supple_world world) {
  return world.object.module != nullptr ? world.object.module->find<WorldObject>(world.object.id) : nullptr;
}

}  // namespace

supple_status refuse(supple_status code, std::string_view message) {
  std::size_t size = std::min(message.size(), sizeof last_error - 1);
  while (size < message.size() && size > 0 && (message[size] & 0xc0) == 0x80) --size;  // Not inside a character.
  last_error[message.copy(last_error, size)] = '\0';
  return code;
}

supple_status pure(const plugin::Allocator& allocator, Needed needed, Work<> work) {
  return guarded(allocator, Rule::unwind, needed, work);
}

supple_status pure(supple_module* module, Needed needed, Work<> work) {
  return module != nullptr ? pure(module->module.hooks().allocator, needed, work) : no_module();
}

supple_status to_the_end(supple_module* module, Needed needed, Work<> work) {
  return module != nullptr ? guarded(module->module.hooks().allocator, Rule::borrow, needed, work) : no_module();
}

supple_status in_space(supple_world world, Needed needed, Work<const plugin::Space&> work) {
  const std::shared_ptr<WorldObject> found = world_of(world);
  return found ? pure(world.object.module, needed, [&] { return work(found->world.space()); }) : no_world();
}

supple_status in_world(supple_world world, Needed needed, Work<const InWorld&> work) {
  const std::shared_ptr<WorldObject> found = world_of(world);
  if (!found) return no_world();
  if (found->lost)
    return refuse(SUPPLE_OUT_OF_MEMORY, "the process ran out of memory while this world was changing; release it");
  const auto run = [&](const plugin::AllocationScope& scope) {
    return work({*world.object.module, *found, found->world, found->world.space(), scope});
  };
  return guarded(world.object.module->module.hooks().allocator, Rule::borrow, needed, run, found->lost);
}

Outcome give_text(std::string_view text, char* out, std::size_t capacity, std::size_t* count) {
  return give_list(text.size() + 1, out, capacity, count,
                   [&](std::size_t i) { return i < text.size() ? text[i] : '\0'; });
}

Outcome give_bytes(std::span<const std::byte> bytes, void* out, std::size_t capacity, std::size_t* count) {
  return give_list(bytes.size(), static_cast<std::byte*>(out), capacity, count,
                   [&](std::size_t i) { return bytes[i]; });
}

}  // namespace supple::c

const char* supple_last_error(void) { return supple::c::last_error; }
