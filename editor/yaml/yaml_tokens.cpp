#include "yaml_tokens.h"

#include <algorithm>
#include <new>

namespace supple::editor {
namespace {

constexpr std::size_t shortest_numbers = 200;

// From an opening bracket: how far there are only numbers and brackets, and whether it is closed there.
std::pair<std::size_t, bool> numbers_from(std::string_view text, std::size_t at) {
  for (int open = 0; at < text.size(); ++at) {
    const char c = text[at];
    if ((c >= '+' && c <= '9') || c == ' ' || c == '\n' || c == 'e') continue;
    if (c != '[' && c != ']') break;
    open += c == '[' ? 1 : -1;
    if (open == 0) return {at, true};
  }
  return {at, false};
}

// A comment may hold any bytes, and LibYAML takes only printable UTF-8. So each byte that is not printable ASCII goes
// to it as a private-use character, U+10F000 plus the byte, and comes back from there.
constexpr std::string_view stand_in = "\xf4\x8f";

void append(std::string& scanned, char c) {
  const auto byte = static_cast<unsigned char>(c);
  if ((byte >= ' ' && byte <= '~') || c == '\n' || c == '\t')
    scanned += c;
  else
    scanned += {stand_in[0], stand_in[1], static_cast<char>(0x80 | byte >> 6), static_cast<char>(0x80 | (byte & 0x3f))};
}

std::string bytes_of(std::string_view scanned) {
  std::string bytes;
  for (std::size_t at = 0; at < scanned.size();) {
    const bool stands_in = scanned.substr(at).starts_with(stand_in) && (scanned[at + 2] & 0x3c) == 0;
    bytes += stands_in ? static_cast<char>((scanned[at + 2] & 3) << 6 | (scanned[at + 3] & 0x3f)) : scanned[at];
    at += stands_in ? 4 : 1;
  }
  return bytes;
}

}  // namespace

YamlTokens::YamlTokens(std::string_view text, bool skips_numbers) {
  bool indents = true;
  for (std::size_t at = 0, searched = 0; at < text.size(); ++at) {
    const char c = text[at];
    indents = c == '\n' || (indents && (c == ' ' || c == '\t'));
    append(scanned_, indents && c == '\t' ? ' ' : c);  // The readers take a tab before a comment, and LibYAML does not.
    offsets_.push_back(at);
    if (!skips_numbers || c != '[' || at < searched) continue;
    const auto [end, is_closed] = numbers_from(text, at);
    searched = end;
    if (!is_closed || end - at < shortest_numbers) continue;
    skips_.push_back(offsets_.size() - 1);
    at = end - 1;
  }
  offsets_.push_back(text.size());
  if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
  yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
  yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(scanned_.data()), scanned_.size());
  token_.type = YAML_STREAM_START_TOKEN;
}

YamlTokens::~YamlTokens() {
  yaml_token_delete(&token_);
  yaml_parser_delete(&parser_);
}

bool YamlTokens::is_any(std::initializer_list<yaml_token_type_t> types) const {
  return std::ranges::find(types, token_.type) != types.end();
}

bool YamlTokens::skips_a_list() const { return std::ranges::binary_search(skips_, token_.start_mark.index); }

std::string YamlTokens::word() const {
  const auto skip = std::ranges::lower_bound(skips_, token_.start_mark.index);
  if (skip != skips_.end() && *skip < token_.end_mark.index) throw SkippedTooMuch{};
  if (is(YAML_SCALAR_TOKEN))
    return bytes_of({reinterpret_cast<const char*>(token_.data.scalar.value), token_.data.scalar.length});
  if (!is_any({YAML_ALIAS_TOKEN, YAML_ANCHOR_TOKEN})) throw NotEditable{};
  return reinterpret_cast<const char*>(is(YAML_ALIAS_TOKEN) ? token_.data.alias.value : token_.data.anchor.value);
}

std::size_t YamlTokens::next() {
  const std::size_t end = offsets_.at(token_.end_mark.index);
  yaml_token_delete(&token_);
  if (yaml_parser_scan(&parser_, &token_) == 0) throw NotEditable{};
  return end;
}

std::size_t YamlTokens::expect(yaml_token_type_t type) {
  if (!is(type)) throw NotEditable{};
  return next();
}

}  // namespace supple::editor
