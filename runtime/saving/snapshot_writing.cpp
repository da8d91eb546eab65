// A snapshot to bytes.
#include "byte_writer.h"
#include "snapshot.h"

namespace supple {

std::vector<std::byte> snapshot_bytes(const Snapshot& snapshot) {
  if (snapshot.empty()) return ByteWriter::file_of(snapshot_file, snapshot.user, false);
  return ByteWriter::file_of(snapshot_file, snapshot.user, true, snapshot.contents_->world);
}

}  // namespace supple
