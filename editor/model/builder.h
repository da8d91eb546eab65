// Builds on another thread, so that the window never waits for cooking.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "build.h"

namespace supple::editor {

class Builder {
 public:
  Builder() : thread_([this] { work(); }) {}
  Builder(const Builder&) = delete;
  Builder& operator=(const Builder&) = delete;
  ~Builder();

  /// Takes the place of a request that has not begun. One that has is finished first, so a long drag still shows.
  void request(const Document& document);
  /// Drops what was asked for. The thread stops at the end of the file or blueprint that it is on.
  void cancel();
  /// The latest that has finished, once.
  std::shared_ptr<const Build> take();
  void wait();

  struct Progress {
    std::string doing;
    float share = 0;  ///< Judged by the stages that the last build had.
  };
  /// Nothing when it is idle.
  std::optional<Progress> progress() const;

 private:
  void work();

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::optional<Document> wanted_;
  std::shared_ptr<const Build> made_;
  bool running_ = false;
  bool stopping_ = false;
  std::string doing_;
  int stage_ = 0;
  int stages_ = 4;
  std::thread thread_;
};

}  // namespace supple::editor
