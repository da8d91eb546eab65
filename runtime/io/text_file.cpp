#include "supple/files/text_file.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>

#include "spelling.h"
#include "supple/files/file_kinds.h"
#include "supple/files/problems.h"
#include "validation.h"

namespace supple {
namespace {

namespace fs = std::filesystem;

fs::path ignoring_case(const fs::path& folder, const fs::path& name) {
  std::error_code failure;
  if (fs::exists(folder / name, failure)) return folder / name;
  std::vector<fs::path> matches;
  const std::string wanted = lower_case(path_text(name));
  for (fs::directory_iterator entry(folder.empty() ? "." : folder, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    if (lower_case(path_text(entry->path().filename())) == wanted) matches.push_back(entry->path().filename());
  }
  return folder / (matches.size() == 1 ? matches[0] : name);
}

}  // namespace

Result<std::string> read_bytes(const fs::path& file, std::uintmax_t most_megabytes) {
  std::error_code failure;
  const fs::file_status status = fs::status(file, failure);
  if (status.type() == fs::file_type::not_found) return invalid("there is no such file");
  if (failure) return invalid(failure.message());
  if (fs::is_directory(status)) return invalid("it is a folder; name a file in it");
  if (!fs::is_regular_file(status)) return invalid("it is not an ordinary file");
  const std::uintmax_t size = fs::file_size(file, failure);
  if (size > most_megabytes << 20) return invalid(fmt::format("it is larger than the limit of {} MB", most_megabytes));
  std::string bytes(size, '\0');
  if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(size))) {
    return invalid("it cannot be opened; check its permissions");
  }
  if (bytes.starts_with("version https://git-lfs")) return invalid("it is a Git LFS pointer; run `git lfs pull`");
  return bytes;
}

std::string first_bytes(const fs::path& file) {
  std::error_code failure;
  if (!fs::is_regular_file(file, failure)) return {};
  std::string bytes(32, '\0');
  std::ifstream in(file, std::ios::binary);
  bytes.resize(static_cast<std::size_t>(in.read(bytes.data(), static_cast<std::streamsize>(bytes.size())).gcount()));
  return bytes;
}

Result<std::string> read_text(const fs::path& file, std::uintmax_t most_megabytes) {
  SUPPLE_TRY(check_not_foreign(file, first_bytes(file)));
  Result<std::string> bytes = read_bytes(file, most_megabytes);
  SUPPLE_TRY(bytes);
  return decode_text(*std::move(bytes));
}

fs::path resolve_path(const fs::path& holder, std::string typed, bool on_disk) {
  std::replace(typed.begin(), typed.end(), '\\', '/');
  const fs::path path = utf8_path(typed);
  if (!on_disk) return (holder.parent_path() / path).lexically_normal();
  fs::path resolved = path.is_absolute() ? path.root_path() : holder.parent_path();
  for (const fs::path& part : path.relative_path()) {
    if (part != ".") resolved = ignoring_case(resolved, part);
  }
  return resolved;
}

std::optional<double> parse_number(std::string_view text) {
  constexpr std::string_view typeset_minus = "\xe2\x88\x92";
  const bool minus = text.starts_with(typeset_minus);
  if (minus || text.starts_with('+')) {
    text.remove_prefix(minus ? typeset_minus.size() : 1);
    if (text.starts_with('-')) return std::nullopt;
  }
  double value = 0;
  const auto [end, failure] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (failure != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return minus ? -value : value;
}

std::string not_a_number(std::string_view text) {
  if (!is_utf8(text)) return fmt::format("a character that is not UTF-8; {}", save_as_utf8);
  std::string with_point(text);
  std::replace(with_point.begin(), with_point.end(), ',', '.');
  return in_quotes(text) + (parse_number(with_point)
                                ? ", which has a comma; write decimals with a point, and no thousands separator"
                                : ", which is not a finite number; write one such as 0.25, with no unit");
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return lower;
}

}  // namespace supple
