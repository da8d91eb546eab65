#include "envelope.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <limits>
#include <string>
#include <utility>

namespace supple {
namespace {

static_assert(std::endian::native == std::endian::little && std::numeric_limits<float>::is_iec559,
              "files are little-endian, and hold IEEE floats");

constexpr std::size_t checksum_place = 8;
constexpr std::size_t size_place = 16;
constexpr std::size_t format_place = 24;

std::uint64_t word_at(std::span<const std::byte> bytes, std::size_t place) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes.data() + place, sizeof word);
  return word;
}

void put_word(std::uint64_t word, std::span<std::byte> bytes, std::size_t place) {
  std::memcpy(bytes.data() + place, &word, sizeof word);
}

// Each step is a bijection of its lane, so a change within one word always shows.
std::uint64_t checksum_of(std::span<const std::byte> bytes) {
  const auto mixed = [](std::uint64_t state, std::uint64_t word) {
    return std::rotl((state ^ word) * 0x9e3779b97f4a7c15ULL, 29);
  };
  std::array<std::uint64_t, 8> lanes = {1, 2, 3, 4, 5, 6, 7, 8};
  // With no loop, so that the lanes stay in registers.
  const auto take = [&]<std::size_t... Lane>(std::span<const std::byte> row, std::index_sequence<Lane...> /*all*/) {
    ((lanes[Lane] = mixed(lanes[Lane], word_at(row, 8 * Lane))), ...);
  };
  constexpr std::make_index_sequence<std::tuple_size_v<decltype(lanes)>> all;
  std::array<std::byte, sizeof lanes> last{};
  const std::size_t whole = bytes.size() - bytes.size() % last.size();
  std::ranges::copy(bytes.subspan(whole), last.begin());
  for (std::size_t place = 0; place <= whole; place += last.size())
    take(place < whole ? bytes.subspan(place) : std::span<const std::byte>(last), all);
  std::uint64_t sum = 0;
  for (const std::uint64_t lane : lanes) sum = mixed(mixed(sum, lane), 0);
  return sum;
}

Error refusal(std::string_view name, const std::string& why) {
  return {ErrorCode::bad_file, std::string(name) + ": " + why, {}};
}

}  // namespace

void seal(std::span<std::byte> bytes) {
  put_word(bytes.size(), bytes, size_place);
  put_word(checksum_of(bytes.subspan(size_place)), bytes, checksum_place);
}

bool FileKind::begins(std::span<const std::byte> bytes) const {
  constexpr std::size_t letters = 4;
  return bytes.size() >= letters && std::memcmp(bytes.data(), magic.data(), letters) == 0;
}

void FileKind::close(std::span<std::byte> bytes) const {
  std::memcpy(bytes.data(), magic.data(), magic.size());
  put_word(format, bytes, format_place);
  seal(bytes);
}

Result<std::span<const std::byte>> FileKind::open(std::span<const std::byte> bytes, std::string_view name) const {
  const auto refuse = [&](const std::string& why) {
    return refusal(name, "this " + std::string(noun) + " " + why + "; " + std::string(remedy));
  };
  if (!begins(bytes)) {
    const FileKind* other = cooked_file.begins(bytes)     ? &cooked_file
                            : prefab_file.begins(bytes)   ? &prefab_file
                            : snapshot_file.begins(bytes) ? &snapshot_file
                                                          : nullptr;
    return refusal(name, "this is " + (other != nullptr ? "a " + std::string(other->noun) + ", " : "") + "not a " +
                             std::string(noun) + (bytes.empty() ? "; it is empty" : ""));
  }
  if (bytes.size() < header_size) return refuse("is cut short, within its header");
  if (std::memcmp(bytes.data(), magic.data(), magic.size()) != 0)
    return refuse("is damaged, as if it had been copied as text (mark it as binary in version control)");
  if (const std::uint64_t size = word_at(bytes, size_place); size != bytes.size()) {
    return refuse(std::string(size > bytes.size() ? "is cut short" : "is damaged") + ": it has " +
                  std::to_string(bytes.size()) + " bytes, and should have " + std::to_string(size));
  }
  if (word_at(bytes, checksum_place) != checksum_of(bytes.subspan(size_place)))
    return refuse("is damaged: its checksum is wrong");
  const std::uint64_t its_format = format_of(bytes);
  if (its_format == 0) return wrong(name, "it has no format");
  if (its_format <= format) return bytes.subspan(header_size);
  return refusal(name, "this " + std::string(noun) + " has format " + std::to_string(its_format) +
                           ", which is newer than this release reads, " + std::to_string(format) + "; update Supple");
}

std::uint64_t FileKind::format_of(std::span<const std::byte> bytes) { return word_at(bytes, format_place); }

Error FileKind::wrong(std::string_view name, std::string_view fault) const {
  return refusal(name,
                 "this " + std::string(noun) + " cannot be used: " + std::string(fault) + "; " + std::string(remedy));
}

}  // namespace supple
