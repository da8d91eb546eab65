// Bytes to text.
#pragma once

#include <string>
#include <string_view>

#include "supple/result.h"

namespace supple {

/// As UTF-8 with `\n` line ends. A byte order mark names the encoding. UTF-8's bytes stay as they are, so a
/// comment may hold anything, and survives editing. An error's message completes "cannot read FILE: ".
Result<std::string> decode_text(std::string bytes);

bool is_utf8(std::string_view text);

/// For text that is not.
inline constexpr std::string_view save_as_utf8 = "save the file as UTF-8";

}  // namespace supple
