#include "yaml_words.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "supple/files/text_file.h"

namespace supple::editor {
namespace {

void put_number(double value, int digits, std::string& out) {
  std::array<char, 40> buffer{};
  char* const end = std::to_chars(buffer.begin(), buffer.end(), value + 0.0, std::chars_format::general, digits).ptr;
  const std::string_view text(buffer.data(), end);
  // As people write it: 1e-5 and 2e9.
  const std::size_t power = text.find('e');
  out += text.substr(0, power);
  if (power == std::string_view::npos) return;
  out += text[power + 1] == '-' ? "e-" : "e";
  out += text.substr(power + (text[power + 2] == '0' ? 3 : 2));
}

template <class T, class Put>
std::string wrapped(std::span<const T> values, std::size_t to_a_line, const Put& put) {
  const bool wraps = values.size() > to_a_line;
  std::string text = "[";
  for (std::size_t i = 0; i < values.size(); ++i) {
    if (i != 0) text += ',';
    if (wraps && i % to_a_line == 0) {
      text += '\n';
    } else if (i != 0) {
      text += ' ';
    }
    put(values[i], text);
  }
  return text + "]";
}

}  // namespace

std::string yaml_number(double value) {
  const double size = std::abs(value);
  std::string text;
  put_number(value, size < 100 || value == to_digits(value, 6) ? 6 : 5 + static_cast<int>(std::log10(size)), text);
  return text;
}

std::string yaml_vector(DVec3 value) {
  return "[" + yaml_number(value.x) + ", " + yaml_number(value.y) + ", " + yaml_number(value.z) + "]";
}

std::string yaml_word(std::string_view text) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '-' && c <= '9') || c == '_';
  };
  if (!text.empty() && text[0] != '-' && std::ranges::all_of(text, is_plain) && lower_case(text) != "null")
    return std::string(text);
  std::string word = "\"";
  for (const char c : text) {
    if (c >= 0 && c < ' ') {
      word += {'\\', 'x', "01"[c / 16], "0123456789abcdef"[c % 16]};
    } else {
      word += c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
    }
  }
  return word + '"';
}

std::string yaml_list(std::span<const std::uint32_t> values) {
  return wrapped(values, 16, [](std::uint32_t value, std::string& out) { out += std::to_string(value); });
}

std::string yaml_list(std::span<const float> values) {
  // Most of a map is runs of one value.
  float last = NAN;
  std::string last_text;
  return wrapped(values, 16, [&](float value, std::string& out) {
    if (value != last) {
      last_text.clear();
      put_number(last = value, 4, last_text);
    }
    out += last_text;
  });
}

std::string yaml_list(std::span<const Vec3> values) {
  return wrapped(values, 3, [](Vec3 value, std::string& out) { out += yaml_vector(snapped(widen(value), 1e-6)); });
}

double to_digits(double value, int digits) {
  std::string text;
  put_number(value, digits, text);
  return parse_number(text).value_or(value);
}

}  // namespace supple::editor
