// The containers of a glTF file that is being written: its one buffer, the accessors into it, and the file's bytes.
#pragma once

#include <array>
#include <cstdint>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <vector>

namespace supple {

class GltfWriter {
 public:
  using Json = nlohmann::json;
  enum class Use { animation = 0, vertices = 34962, indices = 34963 };

  /// Its accessors are numbered after those of `earlier`, which must outlive it and stay as it is.
  explicit GltfWriter(const GltfWriter* earlier = nullptr) : earlier_(earlier) {}

  /// Each returns the number of an accessor. `width` is from 1 to 4.
  std::size_t add(std::span<const float> values, std::size_t width, Use use);
  std::size_t add(std::span<const std::uint32_t> indices, std::size_t vertex_count);
  std::size_t byte_count() const { return bytes_.size() + (earlier_ != nullptr ? earlier_->byte_count() : 0); }

  /// `root` is everything but the accessors, the buffer and its views.
  std::string file(Json root, bool binary) const;

 private:
  struct Accessor {
    std::size_t offset = 0;
    std::size_t length = 0;
    std::size_t count = 0;
    std::size_t width = 1;
    int component = 0;
    Use use = Use::animation;
    std::array<float, 4> low{};
    std::array<float, 4> high{};
  };

  std::size_t accessor_count() const {
    return accessors_.size() + (earlier_ != nullptr ? earlier_->accessor_count() : 0);
  }
  std::size_t close(Accessor accessor);
  void describe(Json& root) const;
  void append_bytes(std::string& out) const;

  const GltfWriter* earlier_;
  std::string bytes_;
  std::vector<Accessor> accessors_;
};

}  // namespace supple
