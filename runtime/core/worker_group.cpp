#include "worker_group.h"

#include <optional>

#include "backoff.h"
#include "float_mode.h"

namespace supple {
namespace {

// An owner takes from the front of its range and others from the back.
std::optional<std::uint32_t> claim(std::atomic<std::uint64_t>& range, bool own) {
  std::uint64_t seen = range.load(std::memory_order_relaxed);
  while (true) {
    const auto first = static_cast<std::uint32_t>(seen);
    const auto end = static_cast<std::uint32_t>(seen >> 32);
    if (first == end) return std::nullopt;
    const std::uint64_t rest = own ? seen + 1 : seen - (std::uint64_t{1} << 32);
    if (range.compare_exchange_weak(seen, rest, std::memory_order_acquire)) return own ? first : end - 1;
  }
}

}  // namespace

WorkerGroup::WorkerGroup(int threads, JobSystem jobs)
    : jobs_(jobs.start != nullptr ? jobs : pool_.job_system()), members_(static_cast<std::size_t>(threads)) {
  for (Member& member : members_) member.workers = this;
}

void WorkerGroup::run(std::uint32_t count, Task task, const void* context) {
  if (!assembled_.load(std::memory_order_relaxed)) {
    leader_ = std::this_thread::get_id();
    assembled_.store(true);
    for (; helpers_ + 1 < members_.size(); ++helpers_) {
      Member& helper = members_[helpers_ + 1];
      helper.ticket = jobs_.start(help, &helper, jobs_.user);
    }
  }
  task_ = task;
  context_ = context;
  unfinished_.store(count, std::memory_order_relaxed);
  for (std::size_t i = 0; i < members_.size(); ++i) {
    const std::uint64_t first = count * std::uint64_t{i} / members_.size();
    const std::uint64_t end = count * std::uint64_t{i + 1} / members_.size();
    members_[i].range.store(first | end << 32, std::memory_order_release);
  }
  drain(0);
  for (Backoff backoff; unfinished_.load(std::memory_order_acquire) != 0;) backoff.wait();
  failure_.rethrow();
}

bool WorkerGroup::drain(std::size_t member) {
  std::uint32_t done = 0;
  for (std::size_t offset = 0; offset < members_.size(); ++offset) {
    auto& range = members_[(member + offset) % members_.size()].range;
    while (const auto item = claim(range, offset == 0)) {
      if (!failure_.is_pending()) failure_.guard([&] { task_(context_, *item, member); });
      ++done;
    }
  }
  if (done != 0) unfinished_.fetch_sub(done, std::memory_order_release);
  return done != 0;
}

void WorkerGroup::help(void* member) {
  WorkerGroup& workers = *static_cast<Member*>(member)->workers;
  // A job system that runs jobs inline would otherwise wait here for ever.
  if (std::this_thread::get_id() == workers.leader_) return;
  const FloatMode mode;
  const auto index = static_cast<std::size_t>(static_cast<Member*>(member) - workers.members_.data());
  for (Backoff backoff; workers.assembled_.load(); backoff.wait()) {
    if (workers.drain(index)) backoff = {};
  }
}

void WorkerGroup::dismiss() {
  if (!assembled_.exchange(false)) return;
  for (std::size_t i = 1; i <= helpers_; ++i) jobs_.wait(members_[i].ticket, jobs_.user);
  helpers_ = 0;
}

}  // namespace supple
