// The job system that a solver uses when the host gives none.
#pragma once

#include <memory>
#include <vector>

#include "supple/jobs.h"

namespace supple {

/// Runs one job at a time on each thread. Threads start when first needed and sleep between jobs.
class ThreadPool {
 public:
  ThreadPool();
  ~ThreadPool();

  JobSystem job_system();

 private:
  class Worker;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace supple
