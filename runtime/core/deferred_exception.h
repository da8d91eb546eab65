// Carries an exception, such as std::bad_alloc, from a job to the thread that waits for it.
#pragma once

#include <atomic>
#include <exception>
#include <utility>

namespace supple {

/// It keeps the first of several. In a build with no exceptions it only calls the work.
class DeferredException {
 public:
  /// Any number of threads may call it at once.
  template <class Work>
  void guard(const Work& work) noexcept {
#ifdef __cpp_exceptions
    try {
      work();
    } catch (...) {
      if (!caught_.exchange(true)) first_ = std::current_exception();
    }
#else
    work();
#endif
  }

  bool is_pending() const { return caught_.load(std::memory_order_relaxed); }

  /// Call it once every `guard` has returned.
  void rethrow() {
    if (!is_pending()) return;
    caught_.store(false);
    std::rethrow_exception(std::exchange(first_, nullptr));
  }

 private:
  std::atomic<bool> caught_ = false;
  std::exception_ptr first_;
};

}  // namespace supple
