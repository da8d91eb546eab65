#include "supple/files/text_encoding.h"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <utility>

#include "validation.h"

namespace supple {
namespace {

// Other systems' line ends, and what comes along unseen when text is pasted from a web page.
constexpr auto lookalikes = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"\r\n", "\n"}, {"\r", "\n"}, {"\xc2\xa0", " "}, {"\xef\xbb\xbf", ""}, {"\xe2\x80\x8b", ""}});

// `to` is no longer than `from`.
void replace_each(std::string& text, std::string_view from, std::string_view to) {
  std::size_t kept = text.find(from);
  if (kept == std::string::npos) return;
  for (std::size_t at = kept; at < text.size();) {
    kept += to.copy(&text[kept], to.size());
    const std::size_t start = at + from.size();
    at = std::min(text.find(from, start), text.size());
    std::char_traits<char>::move(&text[kept], &text[start], at - start);
    kept += at - start;
  }
  text.resize(kept);
}

}  // namespace

Result<std::string> decode_text(std::string bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const auto size = static_cast<std::int32_t>(bytes.size());
  const char* encoding = ucnv_detectUnicodeSignature(bytes.data(), size, nullptr, &status);
  if (encoding != nullptr && encoding != std::string_view("UTF-8")) {
    std::string text(bytes.size() / 2 * 3 + 4, '\0');
    const auto room = static_cast<std::int32_t>(text.size());
    text.resize(
        static_cast<std::size_t>(ucnv_convert("UTF-8", encoding, text.data(), room, bytes.data(), size, &status)));
    bytes = std::move(text);
  }
  for (const auto& [from, to] : lookalikes) replace_each(bytes, from, to);
  while (bytes.ends_with('\0') || bytes.ends_with('\x1a')) bytes.pop_back();  // Padding, and DOS's end-of-file mark.
  if (status > U_ZERO_ERROR || bytes.find('\0') != std::string::npos)
    return invalid(fmt::format("it is binary or compressed, not text; if it is text, {}", save_as_utf8));
  return bytes;
}

bool is_utf8(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<std::int32_t>(text.size()), &status);
  return status != U_INVALID_CHAR_FOUND;
}

}  // namespace supple
