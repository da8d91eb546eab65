#include "gltf_writer.h"

#include <algorithm>
#include <array>
#include <bit>

namespace supple {
namespace {

constexpr int gl_unsigned_short = 5123;
constexpr int gl_unsigned_int = 5125;
constexpr int gl_float = 5126;

void put_little_endian(std::string& out, std::size_t value, int bytes = 4) {
  for (int byte = 0; byte < bytes; ++byte) out.push_back(static_cast<char>(value >> 8 * byte & 0xff));
}

void put_base64(std::string& out, std::string_view bytes) {
  constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  for (std::size_t at = 0; at < bytes.size(); at += 3) {
    const std::string_view group = bytes.substr(at, 3);
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < 3; ++i)
      bits = bits << 8 | (i < group.size() ? static_cast<std::uint8_t>(group[i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) out.push_back(i <= group.size() ? digits[bits >> (18 - 6 * i) & 63] : '=');
  }
}

}  // namespace

std::size_t GltfWriter::close(Accessor accessor) {
  accessor.offset = byte_count() - accessor.length;
  bytes_.resize((bytes_.size() + 3) / 4 * 4);
  accessors_.push_back(accessor);
  return accessor_count() - 1;
}

std::size_t GltfWriter::add(std::span<const float> values, std::size_t width, Use use) {
  Accessor accessor = {0, values.size_bytes(), values.size() / width, width, gl_float, use};
  for (std::size_t i = 0; i < values.size(); ++i) {
    float& low = accessor.low[i % width];
    float& high = accessor.high[i % width];
    low = i < width ? values[i] : std::min(low, values[i]);
    high = i < width ? values[i] : std::max(high, values[i]);
    put_little_endian(bytes_, std::bit_cast<std::uint32_t>(values[i]));
  }
  return close(accessor);
}

std::size_t GltfWriter::add(std::span<const std::uint32_t> indices, std::size_t vertex_count) {
  // The largest index of each type is kept for restarting strips.
  const int size = vertex_count <= 0xffff ? 2 : 4;
  for (const std::uint32_t index : indices) put_little_endian(bytes_, index, size);
  return close({0, indices.size() * static_cast<std::size_t>(size), indices.size(), 1,
                size == 2 ? gl_unsigned_short : gl_unsigned_int, Use::indices});
}

void GltfWriter::describe(Json& root) const {
  if (earlier_ != nullptr) earlier_->describe(root);
  for (const Accessor& accessor : accessors_) {
    Json view = {{"buffer", 0}, {"byteOffset", accessor.offset}, {"byteLength", accessor.length}};
    if (accessor.use != Use::animation) view["target"] = static_cast<int>(accessor.use);
    Json entry = {{"bufferView", root["bufferViews"].size()},
                  {"componentType", accessor.component},
                  {"count", accessor.count},
                  {"type", std::array{"SCALAR", "VEC2", "VEC3", "VEC4"}[accessor.width - 1]}};
    // Positions and times must have bounds.
    for (std::size_t i = 0; accessor.component == gl_float && accessor.width % 2 == 1 && i < accessor.width; ++i) {
      entry["min"].push_back(accessor.low[i]);
      entry["max"].push_back(accessor.high[i]);
    }
    root["bufferViews"].push_back(std::move(view));
    root["accessors"].push_back(std::move(entry));
  }
}

void GltfWriter::append_bytes(std::string& out) const {
  if (earlier_ != nullptr) earlier_->append_bytes(out);
  out += bytes_;
}

std::string GltfWriter::file(Json root, bool binary) const {
  describe(root);
  const std::size_t size = byte_count();
  std::string text = root.dump(-1, ' ', false, Json::error_handler_t::replace);
  // The buffer is added as text, so that its bytes are not copied into the tree and out again.
  if (size != 0) {
    text.back() = ',';
    text += R"("buffers":[{"byteLength":)" + std::to_string(size);
    if (!binary) {
      std::string bytes;
      append_bytes(bytes);
      text.reserve(text.size() + size / 3 * 4 + 100);
      text += R"(,"uri":"data:application/octet-stream;base64,)";
      put_base64(text, bytes);
      text += '"';
    }
    text += "}]}";
  }
  if (!binary) return text;
  text.resize((text.size() + 3) / 4 * 4, ' ');
  const std::size_t total = 20 + text.size() + (size != 0 ? 8 + size : 0);
  std::string out = "glTF";
  out.reserve(total);
  for (const std::size_t word : {std::size_t{2}, total, text.size()}) put_little_endian(out, word);
  out += "JSON" + text;
  if (size == 0) return out;
  put_little_endian(out, size);
  out.append("BIN\0", 4);
  append_bytes(out);
  return out;
}

}  // namespace supple
