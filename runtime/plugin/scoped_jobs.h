// A world's jobs: the host's, or threads of its own, each run under the host's allocator.
#pragma once

#include <array>

#include "supple/module.h"
#include "thread_pool.h"

namespace supple::plugin {

/// One thread at a time starts and waits for them.
class ScopedJobs {
 public:
  explicit ScopedJobs(const Hooks& hooks)
      : allocator_(hooks.allocator), inner_(hooks.jobs.start != nullptr ? hooks.jobs : pool_.job_system()) {}

  JobSystem job_system() { return {start, wait, this}; }

 private:
  struct Job {
    void (*run)(void*) = nullptr;
    void* context = nullptr;
    void* ticket = nullptr;
    const Allocator* allocator = nullptr;
    bool refused = false;
  };

  static void* start(void (*run)(void*), void* context, void* user);
  static void wait(void* ticket, void* user);

  Allocator allocator_;
  ThreadPool pool_;
  JobSystem inner_;
  std::array<Job, 256> jobs_;
};

}  // namespace supple::plugin
