// Collects what is wrong with a set of files, so that one run reports it all.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "supple/result.h"

namespace supple {

/// Counted from 1.
struct Place {
  std::uint32_t line = 1;
  std::uint32_t column = 1;
};

class Problems {
 public:
  void add(const std::filesystem::path& file, Place place, std::string_view message);

  std::size_t count() const { return count_; }
  /// Readers may stop: no more will be shown.
  bool full() const { return count_ > most_shown; }
  Error error() const { return {ErrorCode::bad_file, text_, {}}; }

 private:
  static constexpr std::size_t most_shown = 50;
  std::string text_;
  std::size_t count_ = 0;
};

/// In UTF-8.
std::string path_text(const std::filesystem::path& path);
std::filesystem::path utf8_path(std::string_view utf8);

}  // namespace supple
