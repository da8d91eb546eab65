#include "interrupts.h"

#include <atomic>
#include <csignal>
#include <cstdio>

namespace supple::cli {
namespace {

// A handler may run on any thread. It notes its signal and then looks for a delay, and a delay is counted before it
// looks for a signal, so one of the two always sees the other.
std::atomic<int> pending_signal = 0;
std::atomic<int> delays = 0;
std::atomic<const char*> doomed_file = nullptr;

// The program dies of the signal, so that a script that runs it stops too.
void die_if_interrupted() {
  const int signal = pending_signal;
  if (signal == 0) return;
  if (const char* file = doomed_file) std::remove(file);
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

void on_interrupt(int signal) {
  pending_signal = signal;
  if (delays == 0) die_if_interrupted();
}

void watch_for(int signal) {
  if (std::signal(signal, on_interrupt) == SIG_IGN) std::signal(signal, SIG_IGN);  // As under nohup.
}

}  // namespace

void watch_for_interrupts() {
  watch_for(SIGINT);
  watch_for(SIGTERM);
#ifdef SIGHUP
  watch_for(SIGHUP);
  watch_for(SIGPIPE);
  std::signal(SIGXFSZ, SIG_IGN);  // The write then fails, as on a full disk.
#endif
}

InterruptDelay::InterruptDelay() {
  if (++delays == 1) die_if_interrupted();
}

InterruptDelay::~InterruptDelay() {
  if (--delays == 0) die_if_interrupted();
}

RemovalOnInterrupt::RemovalOnInterrupt(const std::filesystem::path& file) : file_(file.string()) {
  doomed_file = file_.c_str();
}

RemovalOnInterrupt::~RemovalOnInterrupt() {
  const InterruptDelay delay;
  doomed_file = nullptr;
}

}  // namespace supple::cli
