#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <random>

#include "problems.h"
#include "supple/io.h"

namespace supple {

Status save_file(const std::filesystem::path& file, std::string_view content) {
  namespace fs = std::filesystem;
  const auto cannot = [&](const std::string& why) {
    return Error{ErrorCode::cannot_write, fmt::format("{}: cannot write: {}", path_text(file), why), {}};
  };
  std::error_code failure;
  const fs::file_status old = fs::status(file, failure);
  if (fs::exists(old) && !fs::is_regular_file(old)) return cannot("it is not an ordinary file");
  const fs::path target = fs::exists(old) ? fs::canonical(file, failure) : file;  // Through a link, not over it.
  const fs::path draft = target.parent_path() / fmt::format(".supple-{:08x}.tmp", std::random_device()());

  std::ofstream out(draft, std::ios::binary);
  out.write(content.data(), static_cast<std::streamsize>(content.size()));
  out.close();
  failure = out ? std::error_code() : std::error_code(errno != 0 ? errno : EIO, std::generic_category());
  if (!failure && fs::exists(old)) fs::permissions(draft, old.permissions(), failure);
  if (!failure) fs::rename(draft, target, failure);
  if (!failure) return {};
  const std::string why = failure.message();
  fs::remove(draft, failure);
  return cannot(why);
}

}  // namespace supple
