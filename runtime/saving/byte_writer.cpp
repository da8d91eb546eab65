#include "byte_writer.h"

namespace supple {

void ByteWriter::put(const void* data, std::size_t size) {
  const auto* first = static_cast<const std::byte*>(data);
  out_.insert(out_.end(), first, first + size);
}

std::size_t ByteWriter::open_member(std::uint32_t tag) {
  write(tag);
  write(std::uint64_t{0});
  return out_.size();
}

}  // namespace supple
