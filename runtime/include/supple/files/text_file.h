// Finding and reading the files that people name, and the numbers that they type.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "supple/files/text_encoding.h"

namespace supple {

inline constexpr std::uintmax_t most_yaml_megabytes = 16;

/// An error's message completes "cannot read FILE: ", here and below.
Result<std::string> read_bytes(const std::filesystem::path& file, std::uintmax_t most_megabytes);
/// Up to 32 of them. None if it is not an ordinary file.
std::string first_bytes(const std::filesystem::path& file);

/// As `decode_text` gives it.
Result<std::string> read_text(const std::filesystem::path& file, std::uintmax_t most_megabytes);

/// A path typed in `holder`, with either kind of slash. As on Windows, case is ignored if nothing matches exactly.
/// One that is not `on_disk` keeps its case, and loses each `..` that it can.
std::filesystem::path resolve_path(const std::filesystem::path& holder, std::string typed, bool on_disk = true);

/// The whole of `text` as a decimal number, whatever the locale.
std::optional<double> parse_number(std::string_view text);

/// Says why `text` is not a number, after "x is ".
std::string not_a_number(std::string_view text);

/// With ASCII capitals made small.
std::string lower_case(std::string_view text);

}  // namespace supple
