// The files that a command writes. They are checked before its work starts.
#pragma once

#include <cstdio>
#include <filesystem>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "supple/result.h"

namespace supple::cli {

struct Output {
  std::string flag;  ///< That named it.
  std::filesystem::path file;
  bool may_be_a_stream = false;
};

/// Through links of either kind. Neither need exist.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);
/// Standard output or error, if that has been sent to this file. Otherwise null.
std::FILE* standard_stream(const std::filesystem::path& file);
/// One of those, a pipe or a device.
bool is_stream(const std::filesystem::path& file);

/// Fails for one that is among the inputs, two that are one file, and one that cannot be written.
Status check_outputs(std::span<const Output> outputs, const std::set<std::filesystem::path>& inputs);
inline Status check_output(std::string flag, std::filesystem::path file,
                           const std::set<std::filesystem::path>& inputs) {
  const Output output = {std::move(flag), std::move(file)};
  return check_outputs({&output, 1}, inputs);
}

/// As `save_file`. An interrupt waits for it.
Status write_output(const std::filesystem::path& file, std::string_view bytes);
Status write_output(const std::filesystem::path& file, std::span<const std::byte> bytes);

}  // namespace supple::cli
