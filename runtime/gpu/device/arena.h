// The one buffer in which a solver keeps its state on the GPU, and the lots that it is cut into.
#pragma once

#include <map>
#include <memory>

#include "device.h"
#include "supple/geometry/buckets.h"

namespace supple::gpu {

class Arena {
 public:
  explicit Arena(Device& device) : device_(device), buffer_(std::make_unique<Buffer>(device, GL_DYNAMIC_COPY)) {}

  Buffer& buffer() const { return *buffer_; }
  /// Set when something has not fitted. Whoever deals with that clears it.
  bool ran_out = false;

 private:
  friend class Lot;
  /// Zero if there is no room.
  Word take(std::size_t words);
  void give_back(Word first, Word words);
  bool grow(std::size_t words);

  Device& device_;
  std::unique_ptr<Buffer> buffer_;
  Word size_ = 0;
  std::map<Word, Word> gaps_;  // Each one's first word, and its size.
};

/// Each call gives the lot's address, or none if the arena has run out.
class Lot {
 public:
  Lot() = default;
  Lot(Lot&& other) noexcept { *this = std::move(other); }
  Lot& operator=(Lot&& other) noexcept;
  ~Lot() { clear(); }

  explicit operator bool() const { return first_ != 0; }
  Word first() const { return first_; }
  void clear();

  /// What it held is kept if it is large enough already.
  template <class T>
  Address<T> room(Arena& arena, std::size_t count) {
    reserve(arena, count * words_of<T>);
    return {first_};
  }
  template <class T>
  Address<T> send(Arena& arena, std::span<const T> items) {
    if (room<T>(arena, items.size()).word != 0) arena.buffer().write(first_, items);
    return {first_};
  }
  /// Sends what `make` returns, unless it holds something.
  template <class Make, class T = typename std::remove_cvref_t<std::invoke_result_t<Make>>::value_type>
  Address<T> make_once(Arena& arena, const Make& make) {
    return *this ? Address<T>{first_} : send<T>(arena, make());
  }
  template <class T>
  Address<T> send_once(Arena& arena, const std::vector<T>& items) {
    return *this ? Address<T>{first_} : send<T>(arena, items);
  }
  /// The same for `count` lists, which `produce` fills as it would `Buckets`.
  template <class T>
  Lists<T> list_once(Arena& arena, std::size_t count, const auto& produce) {
    if (!*this) {
      const Buckets<T> buckets(count, produce);
      std::vector<Word> starts = {0};
      for (std::size_t i = 0; i < count; ++i) starts.push_back(starts.back() + static_cast<Word>(buckets[i].size()));
      if (room<Word>(arena, starts.size() + buckets.all().size() * words_of<T>).word == 0) return {};
      arena.buffer().write<Word>(first_, starts);
      arena.buffer().write(first_ + starts.size(), buckets.all());
    }
    return {{first_}, {first_ + static_cast<Word>(count) + 1}};
  }

 private:
  void reserve(Arena& arena, std::size_t words);

  Arena* arena_ = nullptr;
  Word first_ = 0;
  Word words_ = 0;
};

}  // namespace supple::gpu
