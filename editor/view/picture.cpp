#include "picture.h"

#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_IMPLEMENTATION
#endif
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_MAX_DIMENSIONS 8192
#include <system_error>

#include <stb_image.h>
#include <stb_image_write.h>

namespace supple::view {

std::string encode_png(const Picture& picture) {
  std::string bytes;
  const auto append = [](void* out, void* data, int size) {
    static_cast<std::string*>(out)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
  };
  stbi_write_png_to_func(append, &bytes, picture.width, picture.height, 3, picture.rgb.data(), picture.width * 3);
  return bytes;
}

std::optional<Picture> load_picture(const std::filesystem::path& file) {
  std::error_code failure;
  if (!std::filesystem::is_regular_file(file, failure)) return std::nullopt;
  Picture picture;
  stbi_uc* pixels = stbi_load(file.string().c_str(), &picture.width, &picture.height, nullptr, 3);
  if (pixels == nullptr) return std::nullopt;
  picture.rgb.assign(pixels, pixels + std::ptrdiff_t{3} * picture.width * picture.height);
  stbi_image_free(pixels);
  return picture;
}

}  // namespace supple::view
