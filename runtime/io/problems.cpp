#include "supple/files/problems.h"

#include <fmt/format.h>

namespace supple {

void Problems::add(const std::filesystem::path& file, Place place, std::string_view message) {
  if (full()) return;
  if (++count_ > 1) text_ += '\n';
  text_ += fmt::format("{}:{}:{}: {}", path_text(file), place.line, place.column,
                       full() ? "there are more problems from here on; fix these first" : message);
}

std::string path_text(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

std::filesystem::path utf8_path(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

}  // namespace supple
