// Calls into a host's hooks. Each leaves the host's allocator out of what the hook itself allocates.
#pragma once

#include "host_heap.h"

namespace supple::plugin {

template <class Hook, class... Arguments>
void call_hook(const Hook& hook, Arguments&&... arguments) {
  if (!hook) return;
  const ProcessHeapScope scope;
  hook(std::forward<Arguments>(arguments)...);
}

class ProfileZone {
 public:
  ProfileZone(const Hooks& hooks, const char* name) : hooks_(hooks), name_(name) { call_hook(hooks.begin_zone, name); }
  ProfileZone(const ProfileZone&) = delete;
  ProfileZone& operator=(const ProfileZone&) = delete;
  ~ProfileZone() { call_hook(hooks_.end_zone, name_); }

 private:
  const Hooks& hooks_;
  const char* name_;
};

}  // namespace supple::plugin
