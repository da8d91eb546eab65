#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <array>
#include <cstdint>
#include <system_error>

#include "platform.h"

namespace supple::platform {
namespace {

struct Descriptor {
  explicit Descriptor(int opened) : number(opened) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number >= 0) close(number);
  }

  int number;
};

}  // namespace

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

std::filesystem::path program_path() {
  std::error_code failure;
#ifdef __APPLE__
  std::array<char, 4096> name{};
  auto size = static_cast<std::uint32_t>(name.size());
  return _NSGetExecutablePath(name.data(), &size) == 0 ? std::filesystem::canonical(name.data(), failure) : "";
#else
  return std::filesystem::read_symlink("/proc/self/exe", failure);
#endif
}

FileLock try_lock(const std::filesystem::path& file) {
  const auto held = std::make_shared<Descriptor>(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  return held->number >= 0 && flock(held->number, LOCK_EX | LOCK_NB) == 0 ? held : nullptr;
}

}  // namespace supple::platform
