// Pixels in memory.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace supple::view {

struct Picture {
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgb;  ///< Rows from the top.
};

/// The bytes of a PNG file.
std::string encode_png(const Picture& picture);
/// Reads a PNG, JPEG, TGA or BMP file of up to 8,192 pixels a side.
std::optional<Picture> load_picture(const std::filesystem::path& file);

}  // namespace supple::view
