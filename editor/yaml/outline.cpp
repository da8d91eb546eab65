#include "outline.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "text_file.h"

namespace supple::editor {
namespace {

using Kind = Node::Kind;

struct NotEditable {};

class Outliner {
 public:
  explicit Outliner(std::string_view text) : text_(text) {}

  Node read() {
    skip_blank();
    while (peek() == '%' || (is_marker() && peek() == '-')) {
      at_ = peek() == '%' ? line_end() : at_ + 3;
      skip_blank();
    }
    Node root;
    root.start = at_;
    block_value(root, -1, false);
    skip_blank();
    if (at_ < text_.size() && !is_marker()) throw NotEditable{};
    return root;
  }

 private:
  static constexpr int deepest = 40;
  static constexpr std::size_t shortest_numbers = 200;

  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\n'; }
  static bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n'; }
  static bool ends_flow_word(char c) { return c == ',' || c == ']' || c == '}'; }
  std::size_t line_end() const { return std::min(text_.find('\n', at_), text_.size()); }
  int column() const { return at_ == 0 ? 0 : static_cast<int>(at_ - (text_.rfind('\n', at_ - 1) + 1)); }
  bool is_dash() const { return peek() == '-' && is_space(peek(1)); }
  bool is_marker() const {
    return (text_.substr(at_, 3) == "---" || text_.substr(at_, 3) == "...") && is_space(peek(3)) && column() == 0;
  }
  bool is_over() const { return at_ >= text_.size() || is_marker(); }

  void skip_spaces() {
    while (peek() == ' ' || peek() == '\t') ++at_;
  }

  void skip_blank() {
    while (at_ < text_.size() && (is_space(peek()) || peek() == '#')) at_ = peek() == '#' ? line_end() : at_ + 1;
  }

  std::string name() {
    const std::size_t first = ++at_;
    while (!is_space(peek()) && !ends_flow_word(peek())) ++at_;
    return std::string(text_.substr(first, at_ - first));
  }

  // Leaves an empty value after the anchor, in case nothing follows.
  void properties(Node& node) {
    node.lead = node.begin = node.end = at_;
    for (skip_spaces(); peek() == '&' || peek() == '!'; skip_spaces()) {
      const bool is_anchor = peek() == '&';
      const std::string word = name();
      if (is_anchor) node.anchor = word;
      node.begin = node.end = at_;
    }
  }

  void escape(std::string& word) {
    const char kind = peek();
    ++at_;
    const std::size_t digits = kind == 'x' ? 2 : kind == 'u' ? 4 : 0;
    if (digits == 0 || at_ + digits > text_.size())
      return word.push_back(kind == 'n' ? '\n' : kind == 't' ? '\t' : kind);
    unsigned code = 0;
    std::from_chars(&text_[at_], &text_[at_] + digits, code, 16);
    at_ += digits;
    if (code >= 0x800) word += {static_cast<char>(0xe0 | code >> 12), static_cast<char>(0x80 | (code >> 6 & 0x3f))};
    if (code >= 0x80 && code < 0x800) word += static_cast<char>(0xc0 | code >> 6);
    word += static_cast<char>(code < 0x80 ? code : 0x80 | (code & 0x3f));
  }

  std::string quoted() {
    const char quote = text_[at_++];
    std::string word;
    while (at_ < text_.size()) {
      const char c = text_[at_++];
      if (c == quote && (quote == '"' || peek() != quote)) return word;
      if (c == '\\' && quote == '"') {
        escape(word);
      } else {
        at_ += c == quote ? 1 : 0;
        word += c;
      }
    }
    throw NotEditable{};
  }

  std::string scalar(bool in_flow) {
    if (peek() == '"' || peek() == '\'') return quoted();
    const std::size_t first = at_;
    std::size_t last = at_;
    for (; peek() != '\n'; ++at_) {
      const bool colon = peek() == ':' && (is_space(peek(1)) || (in_flow && ends_flow_word(peek(1))));
      if (colon || (in_flow && ends_flow_word(peek())) || (peek() == '#' && last != at_)) break;
      if (!is_space(peek())) last = at_ + 1;
    }
    at_ = last;
    return std::string(text_.substr(first, last - first));
  }

  // Reads up to and past the colon, or says that there is none.
  bool key(Node& node, bool in_flow) {
    node.start = at_;
    node.key = scalar(in_flow);
    node.key_end = at_;
    skip_spaces();
    if (peek() != ':') return false;
    ++at_;
    return true;
  }

  bool numbers(Node& node) {
    if (node.key == "path") return false;
    int open = 0;
    for (std::size_t i = at_; i < text_.size(); ++i) {
      const char c = text_[i];
      if ((c >= '+' && c <= '9') || c == ' ' || c == '\n' || c == 'e') continue;
      if (c != '[' && c != ']') return false;
      open += c == '[' ? 1 : -1;
      if (open != 0) continue;
      if (i - at_ < shortest_numbers) return false;
      node.kind = Kind::numbers;
      at_ = i + 1;
      return true;
    }
    return false;
  }

  void brackets(Node& node) {
    node.kind = peek() == '[' ? Kind::list : Kind::map;
    const char closer = peek() == '[' ? ']' : '}';
    ++at_;
    for (skip_blank(); peek() != closer; skip_blank()) {
      if (at_ >= text_.size() || ends_flow_word(peek())) throw NotEditable{};
      Node& child = node.children.emplace_back();
      child.start = at_;
      if (node.kind == Kind::map && !key(child, true)) throw NotEditable{};
      properties(child);
      skip_blank();
      if (!ends_flow_word(peek())) inline_value(child, true);
      skip_blank();
      if (peek() != ',' && peek() != closer) throw NotEditable{};
      at_ += peek() == ',' ? 1 : 0;
    }
    ++at_;
  }

  void inline_value(Node& node, bool in_flow) {
    if (++depth_ > deepest) throw NotEditable{};
    node.begin = at_;
    node.flow = peek() == '[' || peek() == '{';
    if (node.flow) {
      if (peek() == '{' || !numbers(node)) brackets(node);
    } else {
      node.kind = peek() == '*' ? Kind::alias : Kind::scalar;
      node.text = node.kind == Kind::alias ? name() : scalar(in_flow);
    }
    node.end = at_;
    --depth_;
  }

  bool is_key() {
    if (peek() == '[' || peek() == '{') return false;
    Node trial;
    const bool found = key(trial, false);
    at_ = trial.start;
    return found;
  }

  void block(Node& node) {
    if (++depth_ > deepest) throw NotEditable{};
    const int indent = column();
    node.kind = is_dash() ? Kind::list : Kind::map;
    node.begin = at_;
    do {
      Node& child = node.children.emplace_back();
      if (node.kind == Kind::list) child.start = at_++;
      if (node.kind == Kind::map && !key(child, false)) throw NotEditable{};
      block_value(child, indent, node.kind == Kind::map);
      node.end = child.end;
      skip_blank();
    } while (!is_over() && column() == indent && is_dash() == (node.kind == Kind::list));
    if (!is_over() && column() > indent) throw NotEditable{};
    at_ = node.end;
    --depth_;
  }

  void block_value(Node& node, int indent, bool after_key) {
    properties(node);
    const bool same_line = peek() != '\n' && peek() != '#';
    skip_blank();
    if (!same_line && (is_over() || column() < indent + (after_key && is_dash() ? 0 : 1))) {
      at_ = node.end;
    } else if (!(same_line && after_key) && (is_dash() || is_key())) {
      block(node);
    } else {
      inline_value(node, false);
    }
  }

  std::string_view text_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

void link_aliases(Node& node, std::map<std::string, const Node*>& anchors) {
  for (Node& child : node.children) link_aliases(child, anchors);
  if (node.kind == Kind::alias) {
    if (!anchors.contains(node.text)) throw NotEditable{};
    node.target = anchors[node.text];
  }
  if (!node.anchor.empty()) anchors[node.anchor] = &node.resolved();
}

bool same_key(std::string_view a, std::string_view b) {
  const auto plain = [](char c) { return c == '-' ? '_' : c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; };
  return std::ranges::equal(a, b, {}, plain, plain);
}

// `budget` keeps maps that merge each other many times over from taking for ever.
const Node* find_merged(const Node& map, std::string_view name, int& budget) {
  if (const Node* entry = map.own(name)) return &entry->resolved();
  const Node* merge = map.own("<<");
  if (merge == nullptr || --budget < 0) return nullptr;
  if (merge->resolved().kind != Kind::list) return find_merged(merge->resolved(), name, budget);
  for (const Node& source : merge->resolved().children) {
    if (const Node* found = find_merged(source.resolved(), name, budget)) return found;
  }
  return nullptr;
}

}  // namespace

const Node* Node::own(std::string_view name) const {
  if (kind != Kind::map) return nullptr;
  auto found = std::ranges::find(children, name, &Node::key);
  if (found == children.end())
    found = std::ranges::find_if(children, [&](const Node& child) { return same_key(child.key, name); });
  return found == children.end() ? nullptr : &*found;
}

const Node* Node::find(std::string_view name) const {
  int budget = 100;
  return find_merged(resolved(), name, budget);
}

std::shared_ptr<const Node> outline_of(std::string_view text) {
  try {
    auto root = std::make_shared<Node>(Outliner(text).read());
    std::map<std::string, const Node*> anchors;
    link_aliases(*root, anchors);
    return root->kind == Kind::map ? root : nullptr;
  } catch (const NotEditable&) {
    return nullptr;
  }
}

std::string word_in(const Node* node) { return node != nullptr && node->kind == Kind::scalar ? node->text : ""; }

std::optional<double> number_in(const Node* node) {
  const std::optional<double> number = parse_number(word_in(node));
  return number && std::abs(*number) < 1e30 ? number : std::nullopt;
}

std::optional<DVec3> vector_in(const Node* node) {
  if (count_in(node) != 3) return std::nullopt;
  const auto part = [&](std::size_t axis) { return number_in(&node->children[axis].resolved()); };
  if (!part(0) || !part(1) || !part(2)) return std::nullopt;
  return DVec3{*part(0), *part(1), *part(2)};
}

std::optional<bool> flag_in(const Node* node) {
  const std::string word = lower_case(word_in(node));
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  return std::nullopt;
}

std::size_t count_in(const Node* node) {
  return node != nullptr && node->kind == Kind::list ? node->children.size() : 0;
}

}  // namespace supple::editor
