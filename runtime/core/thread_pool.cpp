#include "thread_pool.h"

#include <atomic>
#include <thread>

#include "backoff.h"

namespace supple {

class ThreadPool::Worker {
 public:
  ~Worker() {
    signal(Phase::quit);
    thread_.join();
  }

  bool idle() const { return !ticket_out_; }

  void start(void (*job)(void*), void* context) {
    job_ = job;
    context_ = context;
    ticket_out_ = true;
    signal(Phase::posted);
  }

  void wait() {
    // A job that the thread has not yet picked up is withdrawn.
    Phase expected = Phase::posted;
    if (!phase_.compare_exchange_strong(expected, Phase::idle)) {
      for (Backoff backoff; phase_.load() != Phase::idle;) backoff.wait();
    }
    ticket_out_ = false;
  }

 private:
  enum class Phase { idle, posted, running, quit };

  void signal(Phase phase) {
    phase_.store(phase);
    phase_.notify_one();
  }

  void run() {
    while (true) {
      // Steps often come back to back, and waking from sleep takes longer than this.
      Backoff backoff;
      for (int i = 0; i < 600 && phase_.load() == Phase::idle; ++i) backoff.wait();
      phase_.wait(Phase::idle);
      Phase seen = Phase::posted;
      if (phase_.compare_exchange_strong(seen, Phase::running)) {
        job_(context_);
        phase_.store(Phase::idle);
      } else if (seen == Phase::quit) {
        return;
      }
    }
  }

  std::atomic<Phase> phase_ = Phase::idle;
  void (*job_)(void*) = nullptr;
  void* context_ = nullptr;
  bool ticket_out_ = false;
  std::thread thread_{[this] { run(); }};
};

ThreadPool::ThreadPool() = default;
ThreadPool::~ThreadPool() = default;

JobSystem ThreadPool::job_system() {
  const auto start = [](void (*job)(void*), void* context, void* user) -> void* {
    auto& workers = static_cast<ThreadPool*>(user)->workers_;
    std::size_t index = 0;
    while (index < workers.size() && !workers[index]->idle()) ++index;
    if (index == workers.size()) workers.push_back(std::make_unique<Worker>());
    workers[index]->start(job, context);
    return workers[index].get();
  };
  const auto wait = [](void* ticket, void* /*user*/) { static_cast<Worker*>(ticket)->wait(); };
  return {start, wait, this};
}

}  // namespace supple
