#include <io.h>
#include <windows.h>

#include <cstdio>
#include <string>

#include "platform.h"

namespace supple::platform {

bool stderr_is_terminal() { return _isatty(_fileno(stderr)) != 0; }

std::filesystem::path program_path() {
  std::wstring name(32768, L'\0');
  name.resize(GetModuleFileNameW(nullptr, name.data(), static_cast<DWORD>(name.size())));
  return name;
}

// A file that is open with no sharing cannot be opened again.
FileLock try_lock(const std::filesystem::path& file) {
  HANDLE handle = CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, FILE_ATTRIBUTE_NORMAL, nullptr);
  return handle != INVALID_HANDLE_VALUE ? FileLock(handle, CloseHandle) : nullptr;
}

}  // namespace supple::platform
