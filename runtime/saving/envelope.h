// The header that cooked files, cooked scenes and snapshots share. Its layout never changes.
//
//    0  8 bytes that say what kind of file it is
//    8  a checksum of all that follows
//   16  the size of the whole file
//   24  the number of its format
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "supple/result.h"

namespace supple {

struct FileKind {
  static constexpr std::size_t header_size = 32;

  bool begins(std::span<const std::byte> bytes) const;
  /// Writes the header into the room that has been left for it.
  void close(std::span<std::byte> bytes) const;
  /// What follows the header.
  Result<std::span<const std::byte>> open(std::span<const std::byte> bytes, std::string_view name) const;
  /// Of a file that opens.
  static std::uint64_t format_of(std::span<const std::byte> bytes);
  /// For a file that is whole, and makes no sense.
  Error wrong(std::string_view name, std::string_view fault) const;

  std::string_view magic;
  std::string_view noun;
  std::string_view remedy;
  /// The one that this release writes. It rises when a member is dropped or changes its meaning.
  std::uint64_t format;
};

// As in PNG, these show a file that has been treated as text.
inline constexpr FileKind cooked_file = {"\x89SPC\r\n\x1a\n", "cooked blueprint", "cook it again", 1};
inline constexpr FileKind prefab_file = {"\x89SPP\r\n\x1a\n", "cooked scene", "cook it again", 1};
inline constexpr FileKind snapshot_file = {"\x89SPS\r\n\x1a\n", "snapshot", "use another copy", 2};

/// Sets the size and the checksum to suit the rest. There must be room for a header.
void seal(std::span<std::byte> bytes);

}  // namespace supple
