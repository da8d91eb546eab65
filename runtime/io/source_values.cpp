#include "source_values.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "supple/files/text_file.h"

namespace supple {
namespace {

constexpr std::size_t longest_listed_text = 80;

std::string plain_text(const YamlNode& node) {
  if (const std::optional<double> number = parse_number(node.text)) return fmt::format("{}", *number + 0.0);
  if (node.kind == YamlNode::Kind::scalar) return node.text;
  if (node.kind != YamlNode::Kind::list) return "{}";
  std::string text;
  for (const YamlNode* item : node.items) text += (text.empty() ? "" : ", ") + plain_text(*item);
  return "[" + text + "]";
}

bool holds_keys(const YamlNode& node) {
  return !node.entries.empty() ||
         std::ranges::any_of(node.items, [](const YamlNode* item) { return holds_keys(*item); });
}

void list_under(const std::string& key, const YamlNode& node, const std::filesystem::path& file,
                std::vector<SourceValue>& values) {
  if (!holds_keys(node)) {
    constexpr auto take_fixed_words =
        std::to_array<std::string_view>({"type", "shape", "preset", "mode", "effect", "collision", "sampling", "up"});
    const bool is_fixed_word =
        std::ranges::count(take_fixed_words, std::string_view(key).substr(key.rfind('.') + 1)) != 0;
    const std::string text = is_fixed_word ? lower_case(plain_text(node)) : plain_text(node);
    values.push_back({file, key, text.size() > longest_listed_text ? digest_of(text) : text, node.place.line});
    return;
  }
  for (const auto& [name, value] : node.entries)
    list_under(key + (key.empty() ? "" : ".") + lower_case(name->text), *value, file, values);
  for (std::size_t i = 0; i < node.items.size(); ++i)
    list_under(fmt::format("{}[{}]", key, i), *node.items[i], file, values);
}

}  // namespace

void list_values(const YamlNode& root, const std::filesystem::path& file, std::vector<SourceValue>& values) {
  list_under("", root, file, values);
}

// FNV-1a.
std::string digest_of(std::string_view bytes) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char c : bytes) hash = c == '\r' ? hash : (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return fmt::format("#{:016x}", hash);
}

}  // namespace supple
