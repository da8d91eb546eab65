// Ctrl-C and its like end the program at once, and leave no draft of a file behind.
#pragma once

#include <filesystem>
#include <string>

namespace supple::cli {

void watch_for_interrupts();

/// While one exists, an interrupt waits. For a call that makes a draft and commits it.
class InterruptDelay {
 public:
  InterruptDelay();
  InterruptDelay(const InterruptDelay&) = delete;
  InterruptDelay& operator=(const InterruptDelay&) = delete;
  ~InterruptDelay();
};

/// While it exists, an interrupt removes the file. There can be one at a time.
class RemovalOnInterrupt {
 public:
  explicit RemovalOnInterrupt(const std::filesystem::path& file);
  RemovalOnInterrupt(const RemovalOnInterrupt&) = delete;
  RemovalOnInterrupt& operator=(const RemovalOnInterrupt&) = delete;
  ~RemovalOnInterrupt();

 private:
  std::string file_;
};

}  // namespace supple::cli
