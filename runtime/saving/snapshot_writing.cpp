// A snapshot to bytes.
#include "byte_writer.h"
#include "snapshot.h"

namespace supple {

std::vector<std::byte> snapshot_bytes(const Snapshot& snapshot) {
  if (snapshot.empty()) return ByteWriter::file_of(snapshot_file, snapshot.user, false);
  const Snapshot::Contents& held = *snapshot.contents_;
  if (!held.has_components) return ByteWriter::file_of(snapshot_file, snapshot.user, true, held.world, false);
  return ByteWriter::file_of(snapshot_file, snapshot.user, true, held.world, true, held.components);
}

}  // namespace supple
