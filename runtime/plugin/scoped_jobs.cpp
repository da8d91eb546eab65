#include "scoped_jobs.h"

#include <algorithm>

#include "host_heap.h"

namespace supple::plugin {

// A solver has fewer helpers than there are places.
void* ScopedJobs::start(void (*run)(void*), void* context, void* user) {
  auto& self = *static_cast<ScopedJobs*>(user);
  Job& job = *std::ranges::find_if(self.jobs_, [](const Job& other) { return other.run == nullptr; });
  job = {run, context, nullptr, &self.allocator_};
  const auto in_scope = [](void* its_own) {
    Job& started = *static_cast<Job*>(its_own);
    const AllocationScope scope(*started.allocator);
    started.run(started.context);
    started.refused = scope.refused();
  };
  const ProcessHeapScope for_the_hook;
  job.ticket = self.inner_.start(in_scope, &job, self.inner_.user);
  return &job;
}

void ScopedJobs::wait(void* ticket, void* user) {
  const JobSystem& inner = static_cast<ScopedJobs*>(user)->inner_;
  Job& job = *static_cast<Job*>(ticket);
  const ProcessHeapScope for_the_hook;
  inner.wait(job.ticket, inner.user);
  if (job.refused) HostHeap::note_refusal();
  job.run = nullptr;
}

}  // namespace supple::plugin
