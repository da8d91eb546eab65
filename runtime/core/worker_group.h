// Fine-grained parallel loops on top of a coarse job system.
#pragma once

#include <atomic>
#include <cstdint>
#include <thread>
#include <vector>

#include "deferred_exception.h"
#include "supple/jobs.h"
#include "thread_pool.h"

namespace supple {

/// The threads that share a step. A step has dozens of loops of a few microseconds each, too short for a job apiece,
/// so helpers are started once and poll for work until they are dismissed.
class WorkerGroup {
 public:
  /// Dismisses the workers as it goes out of scope, so that no helper outlives a step that ends in an exception.
  class Shift {
   public:
    explicit Shift(WorkerGroup& workers) : team_(workers) {}
    Shift(const Shift&) = delete;
    Shift& operator=(const Shift&) = delete;
    ~Shift() { team_.dismiss(); }

   private:
    WorkerGroup& team_;
  };

  /// An empty `jobs` means the built-in pool.
  WorkerGroup(int threads, JobSystem jobs);

  int size() const { return static_cast<int>(members_.size()); }

  /// Calls `body(item, member)` for each item below `count`, in any order and on any member, and returns when all are
  /// done. The same count gives a member the same items each time, unless it falls behind, so they stay in its cache.
  /// If `body` throws on any member, items not yet begun are skipped, and this throws once the others are done.
  template <class Body>
  void for_each(std::uint32_t count, const Body& body, bool worth_sharing = true) {
    if (!worth_sharing || count < 2 || size() == 1) {
      for (std::uint32_t item = 0; item < count; ++item) body(item, 0);
    } else {
      run(
          count,
          [](const void* context, std::uint32_t item, std::size_t member) {
            (*static_cast<const Body*>(context))(item, member);
          },
          &body);
    }
  }

  /// Whether the helpers are at work already, so that even a short loop is worth sharing.
  bool is_assembled() const { return assembled_.load(); }
  /// Lets the helpers go, and waits for them. The next loop that is shared starts them again.
  void dismiss();

 private:
  using Task = void (*)(const void* context, std::uint32_t item, std::size_t member);

  struct alignas(64) Member {
    /// The unclaimed items: the first in the low half, the end in the high half.
    std::atomic<std::uint64_t> range = 0;
    WorkerGroup* workers = nullptr;
    void* ticket = nullptr;
  };

  void run(std::uint32_t count, Task task, const void* context);
  /// Works until no item is left to claim. Returns whether it found any.
  bool drain(std::size_t member);
  static void help(void* member);

  ThreadPool pool_;
  JobSystem jobs_;
  std::vector<Member> members_;
  std::thread::id leader_;
  Task task_ = nullptr;
  const void* context_ = nullptr;
  std::atomic<bool> assembled_ = false;
  std::atomic<std::uint32_t> unfinished_ = 0;
  std::size_t helpers_ = 0;  // Those that hold a ticket.
  DeferredException failure_;
};

/// Calls `body(item)` for each item below `count`: on the workers if there are any, and otherwise on this thread.
template <class Body>
void share_out(WorkerGroup* workers, std::size_t count, const Body& body) {
  const auto items = static_cast<std::uint32_t>(count);
  if (workers != nullptr)
    return workers->for_each(items, [&](std::uint32_t item, std::size_t /*member*/) { body(item); });
  for (std::uint32_t item = 0; item < items; ++item) body(item);
}

}  // namespace supple
