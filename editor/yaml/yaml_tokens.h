// LibYAML's tokens, with their places as offsets into the text.
#pragma once

#include <yaml.h>

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace supple::editor {

struct NotEditable {};
/// What looked like a long list of numbers is needed after all.
struct SkippedTooMuch {};

class YamlTokens {
 public:
  /// A painted map would be a hundred thousand tokens. With `skips_numbers`, such a list looks empty.
  YamlTokens(std::string_view text, bool skips_numbers);
  YamlTokens(const YamlTokens&) = delete;
  YamlTokens& operator=(const YamlTokens&) = delete;
  ~YamlTokens();

  bool is(yaml_token_type_t type) const { return token_.type == type; }
  bool is_any(std::initializer_list<yaml_token_type_t> types) const;
  std::size_t start() const { return offsets_.at(token_.start_mark.index); }
  /// For an opening bracket.
  bool skips_a_list() const;
  /// Of a scalar, an alias or an anchor.
  std::string word() const;

  /// Both go on to the next token, and return where this one ends.
  std::size_t next();
  std::size_t expect(yaml_token_type_t type);

 private:
  std::string scanned_;
  std::vector<std::size_t> offsets_;  // For each of its characters, which LibYAML counts, and for its end.
  std::vector<std::size_t> skips_;    // The characters that open the lists that are left out.
  yaml_parser_t parser_{};
  yaml_token_t token_{};
};

}  // namespace supple::editor
