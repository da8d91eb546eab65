// Memory runs out in the middle of a step, on whichever thread asks next.
#include <thread>

#include "busy_world.h"
#include "heap.h"
#include "supple/world.h"
#include "test.h"

namespace {

struct CountedJobs {
  JobSystem system() {
    return {[](void (*job)(void*), void* context, void* user) -> void* {
              auto* thread = new std::thread(job, context);
              ++static_cast<CountedJobs*>(user)->running;
              return thread;
            },
            [](void* ticket, void* user) {
              static_cast<std::thread*>(ticket)->join();
              delete static_cast<std::thread*>(ticket);
              --static_cast<CountedJobs*>(user)->running;
            },
            this};
  }

  int running = 0;
};

template <class Work>
bool runs_out(std::size_t allowed, const Work& work) {
  run_out_at(allocation_count() + allowed);
  try {
    work();
  } catch (const std::bad_alloc&) {
    run_out_at(0);
    return true;
  }
  run_out_at(0);
  return false;
}

}  // namespace

TEST_CASE("A step that runs out of memory throws, and leaves no job running") {
  const bool has_own_threads = GENERATE(false, true);
  int failures = 0;
  for (std::size_t allowed = 0;; allowed += 1 + allowed / 4, ++failures) {
    CountedJobs jobs;
    Solver solver = must(Solver::create({busy_settings(false), 3, has_own_threads ? JobSystem{} : jobs.system()}));
    add_every_constraint(solver);
    const bool failed = runs_out(allowed, [&] { solver.step(); });
    REQUIRE(jobs.running == 0);
    if (!failed) break;
  }
  CHECK(failures > 10);
}

TEST_CASE("A tick that runs out of memory in the background throws from the call that waits for it") {
  using namespace supple::plugin;
  // The job starts only once it is waited for, and on a thread from which nothing may be thrown.
  static std::pair<void (*)(void*), void*> pending;
  const auto start = [](void (*job)(void*), void* context, void* /*user*/) -> void* {
    return &(pending = {job, context});
  };
  const auto wait = [](void* /*ticket*/, void* /*user*/) {
    std::thread([] {
      run_out_at(allocation_count());
      pending.first(pending.second);
      run_out_at(0);
    }).join();
  };
  Module module = must(Module::create({.jobs = {start, wait}}));
  World world = must(World::create(module, {.threads = 1, .background = true}));
  must(world.add_actor({module.adopt("sheet", must(cook(bare_sheet(8, 1))))}));
  must(world.before_physics(1.0 / 60));
  CHECK_THROWS_AS(world.after_physics(), std::bad_alloc);
}
