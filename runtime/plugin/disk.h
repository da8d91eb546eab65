// The files of a host that has no hooks for them. Call these on the process's heap.
#pragma once

#include <cstdint>
#include <string>

#include "supple/result.h"

namespace supple::plugin {

Result<std::string> read_from_disk(const std::string& path);
/// Zero if there is no such file.
std::uint64_t stamp_on_disk(const std::string& path);

}  // namespace supple::plugin
