#include "spelling.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

namespace supple {
namespace {

constexpr std::size_t longest_quote = 80;
constexpr std::size_t most_choices_listed = 24;

// Edit distance in which swapping two neighbours counts as one slip.
std::size_t slips_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string in_quotes(std::string_view text) {
  std::size_t kept = std::min(text.size(), longest_quote);
  while (kept > 0 && kept < text.size() && (text[kept] & 0xc0) == 0x80) --kept;  // Not inside a UTF-8 character.
  std::string result = "'";
  for (const char c : text.substr(0, kept)) result += static_cast<unsigned char>(c) < ' ' ? '?' : c;
  return result + (kept < text.size() ? "...'" : "'");
}

std::string suggest(std::string_view wrong, std::span<const std::string_view> choices) {
  if (choices.empty()) return "there are none";
  wrong = wrong.substr(0, longest_quote);
  std::string_view nearest;
  std::size_t fewest = std::max<std::size_t>(2, wrong.size() / 2 + 1);
  for (const std::string_view choice : choices) {
    const std::size_t slips = slips_between(wrong, choice.substr(0, longest_quote));
    if (slips < fewest) {
      fewest = slips;
      nearest = choice;
    }
  }
  if (!nearest.empty()) return "did you mean " + in_quotes(nearest) + "?";
  std::string list = "write one of ";
  for (std::size_t i = 0; i < std::min(choices.size(), most_choices_listed); ++i) {
    list += (i == 0 ? "" : ", ") + in_quotes(choices[i]);
  }
  return choices.size() > most_choices_listed ? list + ", ..." : list;
}

std::string number_text(double value) {
  std::array<char, 32> text{};
  char* const last = text.data() + text.size();
  if (std::abs(value) < 1e7 && value == std::floor(value)) {
    return {text.data(), std::to_chars(text.data(), last, static_cast<int>(value)).ptr};
  }
  if (std::abs(value) > 1e38) return {text.data(), std::to_chars(text.data(), last, value).ptr};
  return {text.data(), std::to_chars(text.data(), last, static_cast<float>(value), std::chars_format::general).ptr};
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
  return std::to_string(count) + " " + std::string(count == 1 ? one : many);
}

}  // namespace supple
