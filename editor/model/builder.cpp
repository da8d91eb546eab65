#include "builder.h"

namespace supple::editor {

Builder::~Builder() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
    running_ = false;
  }
  changed_.notify_all();
  thread_.join();
}

void Builder::request(const Document& document) {
  {
    const std::scoped_lock lock(mutex_);
    wanted_ = document.without_history();
  }
  changed_.notify_all();
}

void Builder::cancel() {
  const std::scoped_lock lock(mutex_);
  wanted_.reset();
  made_.reset();
  running_ = false;
}

std::shared_ptr<const Build> Builder::take() {
  const std::scoped_lock lock(mutex_);
  return std::exchange(made_, nullptr);
}

void Builder::wait() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return !running_ && !wanted_; });
}

std::optional<Builder::Progress> Builder::progress() const {
  const std::scoped_lock lock(mutex_);
  if (!running_) return wanted_ || made_ ? std::optional(Progress{"Waiting", made_ ? 1.0F : 0.0F}) : std::nullopt;
  return Progress{doing_, static_cast<float>(stage_) / static_cast<float>(std::max(stages_, stage_) + 1)};
}

void Builder::work() {
  Kitchen kitchen;
  const auto report = [&](std::string_view doing) {
    const std::scoped_lock lock(mutex_);
    doing_ = doing;
    ++stage_;
    return running_;
  };
  std::unique_lock lock(mutex_);
  while (true) {
    changed_.wait(lock, [&] { return stopping_ || wanted_; });
    if (stopping_) return;
    const Document document = *std::exchange(wanted_, std::nullopt);
    running_ = true;
    stage_ = 0;
    lock.unlock();
    std::shared_ptr<const Build> build;
    try {
      build = std::make_shared<const Build>(kitchen.build(document, report));
    } catch (const std::bad_alloc&) {
      build = std::make_shared<const Build>(
          Build{document.revision(), {{.message = "there is not enough memory to cook this"}}});
    }
    lock.lock();
    if (std::exchange(running_, false)) {
      made_ = std::move(build);
      stages_ = stage_;
    }
    changed_.notify_all();
  }
}

}  // namespace supple::editor
