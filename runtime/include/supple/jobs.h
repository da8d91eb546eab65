// The hook by which a solver runs on the host's job system.
#pragma once

namespace supple {

/// For each step a solver starts up to `threads - 1` jobs, works alongside them, and then waits for each. A job
/// helps until the step ends. The step finishes even if no job starts before `wait`, so a busy or inline job
/// system costs speed and nothing else. Both callbacks are called on the stepping thread. A job never throws,
/// and a step that does has waited for each of its jobs.
struct JobSystem {
  /// Arranges for `job(context)` to be called once, on any thread. Returns a ticket for `wait`.
  void* (*start)(void (*job)(void* context), void* context, void* user) = nullptr;
  /// Returns once that job has returned, or will never be called.
  void (*wait)(void* ticket, void* user) = nullptr;
  void* user = nullptr;
};

}  // namespace supple
