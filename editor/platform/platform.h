// What the programs need of an operating system beyond standard C++. Each kind of system has a file of its own.
#pragma once

#include <filesystem>
#include <memory>

namespace supple::platform {

bool stderr_is_terminal();

/// Empty if the system does not say.
std::filesystem::path program_path();

/// Holds the lock until its last copy goes, or the process ends, however that happens.
using FileLock = std::shared_ptr<void>;
/// Makes the file if need be. Null if another holds its lock, or it cannot be made.
FileLock try_lock(const std::filesystem::path& file);

}  // namespace supple::platform
