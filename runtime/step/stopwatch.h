// Times a part of the step, if the step is being timed.
#pragma once

#include <chrono>

#include "supple/profile.h"

namespace supple {

/// Adds its own lifetime to a part. With no profile it never reads the clock.
class Stopwatch {
 public:
  Stopwatch(StepProfile* profile, StepPart part) : profile_(profile), part_(part) {
    if (profile_ != nullptr) start_ = Clock::now();
  }
  Stopwatch(const Stopwatch&) = delete;
  Stopwatch& operator=(const Stopwatch&) = delete;
  ~Stopwatch() {
    if (profile_ == nullptr) return;
    profile_->nanoseconds[static_cast<std::size_t>(part_)].fetch_add(
        std::chrono::duration_cast<std::chrono::nanoseconds>(Clock::now() - start_).count(), std::memory_order_relaxed);
  }

 private:
  using Clock = std::chrono::steady_clock;

  StepProfile* profile_;
  StepPart part_;
  Clock::time_point start_;
};

}  // namespace supple
