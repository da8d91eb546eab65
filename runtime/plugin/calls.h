// Calls into a host's hooks. Each leaves the host's allocator out of what the hook itself allocates.
#pragma once

#include <utility>

#include "host_heap.h"

namespace supple::plugin {

template <class Hook, class... Arguments>
void call_hook(const Hook& hook, Arguments&&... arguments) {
  if (!hook) return;
  const ProcessHeapScope scope;
  hook(std::forward<Arguments>(arguments)...);
}

/// Sets a flag for as long as it lives.
class CallbackScope {
 public:
  explicit CallbackScope(bool& flag) : flag_(flag), before_(std::exchange(flag, true)) {}
  CallbackScope(const CallbackScope&) = delete;
  CallbackScope& operator=(const CallbackScope&) = delete;
  ~CallbackScope() { flag_ = before_; }

 private:
  bool& flag_;
  bool before_;
};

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
