// Waiting for another thread when the wait is usually a microsecond.
#pragma once

#include <hwy/cache_control.h>

#include <thread>

namespace supple {

/// Spins at first, then gives up the core, which the awaited thread may need.
class Backoff {
 public:
  void wait() {
    if (spins_ < spin_limit) {
      ++spins_;
      hwy::Pause();
    } else {
      std::this_thread::yield();
    }
  }

 private:
  static constexpr int spin_limit = 512;
  int spins_ = 0;
};

}  // namespace supple
