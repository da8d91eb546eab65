// Words for error messages.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace supple {

/// `text` in quotes, cut short if it is long, with control characters replaced so that it stays on one line.
std::string in_quotes(std::string_view text);

/// What to write instead of `wrong`: "did you mean 'x'?" for a near miss, and otherwise the list of choices.
std::string suggest(std::string_view wrong, std::span<const std::string_view> choices);

/// The shortest text that reads back as the same float, whatever the locale.
std::string number_text(double value);

/// "1 face" or "3 faces".
std::string counted(std::size_t count, std::string_view one, std::string_view many);

}  // namespace supple
